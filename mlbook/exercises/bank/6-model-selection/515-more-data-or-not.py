from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Would more data help?",
    level="core",
    points=1,
    minutes=2,
    lesson="overfitting",
    statement="""
    On a learning curve, the training and validation RMSE have both been level at about 12 since
    2,000 examples. You have 10,000 examples and need an RMSE of 8. What is most worth trying?
    """,
    options=[
        wrong(
            "Collect 100,000 examples for the same model.",
            "More data close the gap between the curves, and that gap has already closed.",
        ),
        wrong(
            "Remove some of the features, to reduce overfitting.",
            "The two errors agree, so there is hardly any variance to remove. A simpler model "
            "can only add bias.",
        ),
        wrong(
            "Enlarge the validation set.",
            "That measures the error more precisely, and does not lower it.",
        ),
        right(
            "Add new features, or flexibility.",
            "The remaining error is bias or noise. Flexibility can reduce bias, and a new "
            "feature can explain some of what now counts as noise.",
        ),
    ],
)
