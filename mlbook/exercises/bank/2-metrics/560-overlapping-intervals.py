from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Two intervals that overlap",
    level="core",
    points=1,
    minutes=2,
    lesson="comparing-models",
    statement="""
    On one validation set, model A has an AUC of 0.81 (95% interval 0.78 to 0.84) and model B has
    0.79 (0.76 to 0.82). What can you conclude?
    """,
    options=[
        wrong(
            "A is the better model, since its AUC is the higher.",
            "It is higher on these examples. Without an interval for the gap, you cannot say "
            "whether another sample would reverse the order.",
        ),
        wrong(
            "The two are equally good, since their intervals overlap.",
            "Failing to show a difference does not show that there is none. Overlapping intervals "
            "do not even settle whether a difference can be shown.",
        ),
        wrong(
            "The gap is luck, since each AUC lies inside the other's interval.",
            "Each interval includes the luck of drawing easy or hard examples. Both models met "
            "the same examples, so much of that luck may cancel in the gap.",
        ),
        right(
            "Little, until you have an interval for the gap itself.",
            "Bootstrap the difference, scoring both models on the same rows each time. If they "
            "tend to succeed and fail on the same examples, a gap of 0.02 can be well clear of "
            "zero.",
        ),
    ],
)
