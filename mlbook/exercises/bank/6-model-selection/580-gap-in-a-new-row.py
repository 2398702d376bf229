from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A missing value in a new row",
    level="warm-up",
    points=1,
    minutes=2,
    lesson="real-tables",
    statement="""
    A pipeline imputes by the median. The median age is 40 in the training rows, 50 in the test rows
    and 42 in both together. Which value does it give a test row's missing age?
    """,
    options=[
        wrong(
            "50",
            "That would need fitting to the test rows. In real use, rows may arrive one at a time.",
        ),
        right(
            "40",
            "The median is learned by `fit`, from the training rows, and `transform` applies it "
            "unchanged.",
        ),
        wrong(
            "42",
            "That would let the test rows influence the model, which is a leak.",
        ),
        wrong(
            "None, since the row is dropped.",
            "The purpose of imputation is to give a prediction for every row.",
        ),
    ],
)
