from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Two results for one model",
    level="core",
    points=1,
    minutes=2,
    lesson="confusion-matrix",
    statement="""
    At one fixed threshold, a model catches 95% of the late flights in its training set and 30% of
    those in a large held-out test set. What should you expect on new flights of the same kind?
    """,
    options=[
        wrong(
            "About 95%, because the training set has more flights.",
            "More examples do not make it a fair test. The model has seen these labels, and a "
            "model that learns them by heart would catch them all.",
        ),
        right(
            "About 30%, because the test flights were new to it too.",
            "The test set stands in for new examples. The gap says that much of what the "
            "model learned was peculiar to its training flights.",
        ),
        wrong(
            "About 62%, halfway between the two measurements.",
            "They are not two measurements of one thing. Only the test set measures what happens "
            "on unseen flights, and averaging brings the overfitting back in.",
        ),
    ],
)
