from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Known at the time",
    level="warm-up",
    points=1,
    minutes=2,
    lesson="real-tables",
    statement="""
    When a patient is admitted, a hospital wants to predict whether the stay will last more than a
    week. Which column is target leakage?
    """,
    options=[
        wrong(
            "The number of earlier admissions.",
            "It may be strongly related to the target, but it is known on admission.",
        ),
        wrong(
            "Whether the patient's weight was missing on the admission form.",
            "That is known on admission, so the missing indicator is a valid feature.",
        ),
        right(
            "The number of meals served during the stay.",
            "It is known only afterwards, and nearly states the length of the stay. It would "
            "score well on every split, and be useless on admission.",
        ),
        wrong(
            "The age of the patient.",
            "Age is known on admission.",
        ),
    ],
)
