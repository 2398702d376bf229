from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Metres and feet",
    level="core",
    points=1,
    minutes=2,
    lesson="gradient-descent-many-features",
    statement="""
    A table has each person's height in metres and, from a second measurement, in feet. You
    standardise both columns and fit a linear model by gradient descent. What should you expect?
    """,
    options=[
        right(
            "The cost soon levels off, while the two coefficients keep drifting.",
            "The columns are almost copies. Descent soon finds the sum of their coefficients, "
            "which sets the predictions. The cost is nearly level along their difference, so that "
            "takes very long.",
        ),
        wrong(
            "It converges in a few steps, since both columns now have the same scale.",
            "The same scale gives circular contours only when the features are uncorrelated. "
            "Standardising does not change a correlation.",
        ),
        wrong(
            "It diverges at every learning rate.",
            "The largest curvature is at most 4 here, so any rate below 0.5 is safe. It is the "
            "smallest curvature that causes the trouble.",
        ),
        wrong(
            "It gets caught in a local minimum.",
            "The MSE of a linear model is convex, whatever the features. The descent is slow, and "
            "not trapped.",
        ),
    ],
)
