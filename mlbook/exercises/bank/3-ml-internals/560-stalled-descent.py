from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Has it arrived?",
    level="core",
    points=1,
    minutes=2,
    lesson="gradient-descent-many-features",
    statement="""
    A descent on the MSE of a linear model with 20 features stops because its last step changed the
    cost by less than a millionth. Which finding would be the best evidence that its coefficients
    are near those of the minimum?
    """,
    options=[
        wrong(
            "With a rate ten times smaller, the cost changes even less than it did before.",
            "A smaller rate makes the cost change less wherever you are, so this says nothing "
            "about the minimum.",
        ),
        wrong(
            "The cost fell at every step, and is a hundred times lower than at the start.",
            "That shows that the rate was not too large, and perhaps that the start was bad. A "
            "slow descent also falls at every step.",
        ),
        wrong(
            "The gradient is almost zero, and every one of the features is standardised.",
            "Standardising removes the effect of units. If some features are strongly correlated, "
            "the cost is still nearly level in some direction, and a small gradient can be far "
            "from the minimum.",
        ),
        right(
            "The gradient is almost zero, and the standardised features are uncorrelated.",
            "With standardised, uncorrelated features the MSE has a curvature of 2 in every "
            "direction. The distance to the minimum is then half the length of the gradient.",
        ),
    ],
)
