from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Which step may come first?",
    level="core",
    points=1,
    minutes=2,
    lesson="cross-validation",
    statement="""
    Which of these steps can be applied to the whole table before cross-validation, with no leak at
    all?
    """,
    options=[
        wrong(
            "Keeping the 20 features that are most correlated with the target.",
            "The validation targets take part in the choice. This can make pure noise look "
            "predictive.",
        ),
        right(
            "Replacing each income by its logarithm.",
            "Each result depends on its own row alone. Nothing is learned from the other rows, "
            "so nothing can leak.",
        ),
        wrong(
            "Subtracting the mean of each column.",
            "The mean is learned from all the rows, including the validation rows. The leak is "
            "usually small, but it is one.",
        ),
        wrong(
            "Replacing each town by the mean target in that town.",
            "Each validation row's own target goes into its feature. For a town with one row, "
            "the feature is the target.",
        ),
    ],
)
