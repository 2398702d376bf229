from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Twenty scans of each patient",
    level="core",
    points=1,
    minutes=2,
    lesson="comparing-models",
    statement="""
    You compare two models on 2,000 scans, 20 from each of 100 patients. Scans of one patient are
    much alike. You want an interval for the difference in recall on new patients. What do you
    resample?
    """,
    options=[
        right(
            "Patients, with the same draw for both models.",
            "The patients are the independent units, so each brings all 20 scans along. Using the "
            "same draw for both models lets their shared luck cancel.",
        ),
        wrong(
            "Scans, with the same draw for both models.",
            "The pairing is right, but this treats 2,000 scans as 2,000 independent examples. The "
            "interval is likely to be too narrow.",
        ),
        wrong(
            "Patients, with a separate draw for each model.",
            "The unit is right, but separate draws lose the pairing. If the models find the same "
            "patients hard, the interval is too wide.",
        ),
        wrong(
            "Patients, without replacement, so that nobody counts twice.",
            "Drawing 100 of 100 without replacement gives the same set every time, and an "
            "interval with no width.",
        ),
    ],
)
