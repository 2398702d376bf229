from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A narrower interval",
    level="core",
    points=1,
    minutes=2,
    lesson="comparing-models",
    statement="""
    A validation set has 100 positives and 9,900 negatives. The bootstrap interval for recall, from
    2,000 resamples, is 0.60 to 0.80. What would make it about half as wide?
    """,
    options=[
        wrong(
            "Using 8,000 resamples.",
            "More resamples locate the ends of the same interval more exactly. They add no "
            "information about the model.",
        ),
        wrong(
            "Collecting four times as many negatives.",
            "Recall is computed from the positives alone, so more negatives do not help it.",
        ),
        right(
            "Collecting four times as many positives.",
            "Recall rests on the positives, and the width shrinks with the square root of their "
            "number.",
        ),
        wrong(
            "Collecting twice as many examples of both classes.",
            "That divides the width by the square root of 2, which leaves about 70% of it.",
        ),
    ],
)
