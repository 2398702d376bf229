from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Add 5 to every score",
    level="warm-up",
    points=1,
    minutes=2,
    lesson="softmax",
    statement="""
    A softmax model gives an example the scores 2, 1 and −1. You add 5 to all three. What happens to
    the probabilities?
    """,
    options=[
        wrong(
            "They all rise.",
            "They must still sum to 1, so they cannot all rise.",
        ),
        wrong(
            "They move closer together, since 7, 6 and 4 are more alike in ratio.",
            "The softmax depends on the differences between the scores, and those are as they "
            "were.",
        ),
        right(
            "They stay the same.",
            "Every exponential is multiplied by $e^5$, and so is their total. Only differences "
            "between scores matter.",
        ),
        wrong(
            "The largest rises, and the other two fall.",
            "That happens when you multiply the scores by 5, which widens their differences.",
        ),
    ],
)
