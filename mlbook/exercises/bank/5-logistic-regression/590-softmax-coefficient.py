from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A positive softmax coefficient",
    level="challenge",
    points=1,
    minutes=2,
    lesson="softmax",
    statement="""
    In a softmax model of how people travel to work, the coefficients of distance are −0.9 for
    walking, 0.2 for the bus and 0.7 for the train. What must happen as the distance grows, with the
    other features fixed?
    """,
    options=[
        wrong(
            "The probability of the bus rises, since its coefficient is positive.",
            "It may rise at first, as walking drops out. But the train's score grows faster, and "
            "in the end takes probability from the bus.",
        ),
        wrong(
            "The odds of the bus against walking grow by a factor of $e^{0.2}$ for each unit.",
            "Odds between two classes depend on the difference of their coefficients, which is "
            "0.2 + 0.9 = 1.1.",
        ),
        wrong(
            "The probabilities of the bus and the train rise in the ratio 2 to 7.",
            "The coefficients act on the scores. The probabilities are not linear in them.",
        ),
        right(
            "The odds of the bus against the train fall.",
            "Their logarithm changes by 0.2 − 0.7 = −0.5 for each unit of distance. A softmax "
            "coefficient has a meaning only beside that of another class.",
        ),
    ],
)
