from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Which column is fraud?",
    level="warm-up",
    points=1,
    minutes=2,
    lesson="logistic-regression",
    statement="""
    You fit a logistic regression to the labels `"ok"` and `"fraud"`. The first training row is
    `"ok"`, as are most of the others. What does `predict_proba(X)[:, 1]` hold?
    """,
    options=[
        wrong(
            "The probability of fraud, since that class appears second in the data.",
            "The order of the rows plays no part. The columns follow `classes_`, which is sorted.",
        ),
        right(
            "The probability of ok, since that label sorts second.",
            "In `classes_`, fraud comes before ok, so fraud is column 0. Look the index up in "
            "`classes_`.",
        ),
        wrong(
            "The probability of fraud, since the rarer class is the positive one.",
            "The model does not know which class you care about. It sorts the labels.",
        ),
        wrong(
            "The probability of whichever class is predicted for that row.",
            "Each column belongs to one class, in every row. The predicted class has the larger "
            "of the two entries.",
        ),
    ],
)
