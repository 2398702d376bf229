from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A class that was never in training",
    level="core",
    points=1,
    minutes=2,
    lesson="softmax",
    statement="""
    A softmax model sorts support messages into billing, delivery and returns. A job application
    arrives, and gets a probability of 0.98 for billing. What does that tell you?
    """,
    options=[
        right(
            "Only that billing scored far above the other two classes.",
            "The probabilities are shared among the classes seen in training, and must sum to 1. "
            "A separate check is needed for inputs that belong to none of them.",
        ),
        wrong(
            "The training failed, since a sound model would give each class a third.",
            "Nothing in training asks for that. Far from the training data the scores often "
            "differ widely, and the model is very confident.",
        ),
        wrong(
            "Of messages like this one, about 98% concern billing.",
            "Calibration can be expected only on messages like those in training.",
        ),
        wrong(
            "The softmax overflowed.",
            "Overflow gives NaN. A lead of about 5 over the other scores is enough for 0.98.",
        ),
    ],
)
