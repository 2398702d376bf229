from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A VIF of 100",
    level="core",
    points=1,
    minutes=2,
    lesson="interpreting-coefficients",
    statement="""
    A model predicts a building's use of electricity from two thermometers that hang side by side,
    and from a dummy variable for weekends. Each thermometer has a VIF of 100, and the weekend has a
    VIF of 1. Which result deserves the least trust?
    """,
    options=[
        wrong(
            "The predictions for ordinary days.",
            "While the thermometers agree, the predictions depend on the sum of their "
            "coefficients, which the data fix well.",
        ),
        wrong(
            "The coefficient of the weekend.",
            "Its VIF of 1 says that the other features do not predict it. Multicollinearity harms "
            "only the features involved.",
        ),
        right(
            "The coefficient of the first thermometer.",
            "It rests on the small differences between the two readings. Its standard deviation "
            "is 10 times what an uncorrelated feature would give, and even its sign may be "
            "chance.",
        ),
        wrong(
            "The sum of the two thermometers' coefficients.",
            "When chance raises one coefficient it lowers the other, so the sum is steady.",
        ),
    ],
)
