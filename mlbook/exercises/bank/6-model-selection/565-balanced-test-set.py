from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A balanced test set",
    level="core",
    points=1,
    minutes=2,
    lesson="imbalanced-classes",
    statement="""
    One transaction in 100 is a fraud. An analyst discards legitimate transactions at random until
    the test set is half fraud, and reports a precision of 0.9 and a recall of 0.8. With the same
    model and threshold, what should you expect in real use?
    """,
    options=[
        wrong(
            "About the same precision and recall.",
            "There will be 99 times as many legitimate transactions for each fraud, and so 99 "
            "times as many false alarms.",
        ),
        wrong(
            "About the same precision, and a much lower recall.",
            "Recall is computed from the frauds alone, and they were not changed.",
        ),
        wrong(
            "Much lower precision and much lower recall.",
            "Precision does fall, but recall does not depend on the number of negatives.",
        ),
        right(
            "Much lower precision, and about the same recall.",
            "For every 9 true alarms there will be about 99 false ones instead of 1, so the "
            "precision is about 0.08.",
        ),
    ],
)
