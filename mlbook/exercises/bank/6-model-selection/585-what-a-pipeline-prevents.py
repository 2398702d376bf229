from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="What a pipeline prevents",
    level="core",
    points=1,
    minutes=2,
    lesson="real-tables",
    statement="""
    You put the imputer, the encoder, the scaler and the model in one `Pipeline`, and cross-validate
    it with shuffled folds. Which fault does that rule out?
    """,
    options=[
        wrong(
            "The same customer being in a training fold and a validation fold.",
            "The splitter decides which rows go where. You need grouped folds.",
        ),
        wrong(
            "A feature that is recorded only after the outcome is known.",
            "The pipeline cannot know when a column was filled in. You must remove it.",
        ),
        wrong(
            "An optimistic score for the best of many settings.",
            "Selection bias remains. It takes an unused test set or nested cross-validation.",
        ),
        right(
            "A validation fold influencing the scaler's means.",
            "Every step is fitted again in each fold, to its training rows alone.",
        ),
    ],
)
