from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Folds for new patients",
    level="core",
    points=1,
    minutes=2,
    lesson="cross-validation",
    statement="""
    A table holds 2,000 scans of 100 patients, each of whom was scanned many times. The model will
    be used on patients who are not in the table. Which folds give an honest estimate?
    """,
    options=[
        wrong(
            "Shuffled folds, since the table is large.",
            "Other scans of each validation patient are in the training folds, so the model can "
            "score well by recognising the patient.",
        ),
        wrong(
            "Stratified folds, so that each has the same share of positives.",
            "That balances the classes, and still puts each patient on both sides.",
        ),
        right(
            "Folds grouped by patient.",
            "Each validation patient is then new to the model, as in real use.",
        ),
        wrong(
            "Leave-one-out, since it trains on the most data.",
            "Holding out one scan leaves every other scan of that patient in the training set.",
        ),
    ],
)
