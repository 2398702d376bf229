from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Fifty readings from each patient",
    level="core",
    points=1,
    minutes=2,
    lesson="standard-errors",
    statement="""
    You regress blood pressure on age, with 50 readings from each of 20 patients, all taken in one
    week. You treat them as 1,000 independent rows. What is the likely fault in the standard error
    of the slope?
    """,
    options=[
        wrong(
            "It is too large, because repeated readings add noise.",
            "The formula counts each reading as fresh evidence about age, so more rows make it "
            "smaller.",
        ),
        wrong(
            "It is too small, and `robust=True` will correct it.",
            "That option allows the noise to differ in size between rows. It still takes the rows "
            "to be independent.",
        ),
        right(
            "It is too small, and should be clustered by patient.",
            "A patient's readings share that patient's own level, so the evidence about age is "
            "nearer 20 examples than 1,000. Cluster by patient, or fit the 20 patients' means.",
        ),
        wrong(
            "There is none, because 1,000 rows are plenty.",
            "Many rows make up for noise that is not normal. They do not make up for dependence.",
        ),
    ],
)
