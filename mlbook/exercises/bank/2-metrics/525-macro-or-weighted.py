from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A class that is never found",
    level="core",
    points=1,
    minutes=2,
    lesson="precision-recall",
    statement="""
    A model sorts support tickets into three classes, with supports of 800, 150 and 50. Its recalls
    on them are 1, 0.8 and 0. Which summary shows most clearly that it fails on one class?
    """,
    options=[
        wrong(
            "The accuracy, 0.92.",
            "Accuracy counts tickets, and only one ticket in twenty belongs to the class that is "
            "never found.",
        ),
        right(
            "The macro recall, 0.6.",
            "It is the plain mean, (1 + 0.8 + 0) / 3. The rare class counts for a third, whatever "
            "its support.",
        ),
        wrong(
            "The weighted recall, since it allows for the imbalance.",
            "It weights each class by its support, so the rare class counts least. It is 0.92, "
            "and always equals the accuracy.",
        ),
        wrong(
            "The micro recall, since it looks at the smallest class.",
            "The micro average adds up the counts of all the classes before dividing. That gives "
            "920 / 1,000, the accuracy again.",
        ),
    ],
)
