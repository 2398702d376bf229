from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="From metres to kilometres",
    level="core",
    points=1,
    minutes=2,
    lesson="interpreting-coefficients",
    statement="""
    In an ordinary least-squares model, a distance in metres has the coefficient 0.02, the
    smallest in the model. You convert the distance to kilometres and fit again. What happens?
    """,
    options=[
        wrong(
            "The coefficient becomes 20, and distance has more influence on the predictions.",
            "The coefficient is 1,000 times larger and the feature 1,000 times smaller, so their "
            "product is as it was. A change of units cannot give a feature more influence.",
        ),
        right(
            "The coefficient becomes 20, and the predictions stay the same.",
            "0.02 for each metre is 20 for each kilometre. The model is the same, which is why raw "
            "coefficients cannot rank features. The standardised coefficient does not change.",
        ),
        wrong(
            "The coefficient becomes 0.00002, and the predictions stay the same.",
            "The feature's values shrink by a factor of 1,000, so the coefficient has to grow by "
            "that factor to give the same predictions.",
        ),
        wrong(
            "The coefficient stays at 0.02, and the other coefficients adjust.",
            "The distance's own coefficient can absorb the whole change, and the fit is then as "
            "good as before. The others have no reason to move.",
        ),
    ],
)
