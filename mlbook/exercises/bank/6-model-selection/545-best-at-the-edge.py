from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="The best strength is the last",
    level="warm-up",
    points=1,
    minutes=2,
    lesson="regularisation",
    statement="""
    You cross-validate ridge regression with strengths of 0.001, 0.01 and 0.1. The errors are 52, 47
    and 41. What should you do next?
    """,
    options=[
        wrong(
            "Use 0.1, since it has the lowest error.",
            "It is the best so far, but the error is still falling at the end of the range.",
        ),
        wrong(
            "Try 0.0001, since a weaker penalty always fits better.",
            "A weaker penalty lowers the training error. Here it raises the validation error.",
        ),
        right(
            "Try 1 and 10 as well.",
            "The minimum may lie beyond the grid. Extend it until the error rises again.",
        ),
        wrong(
            "Compare the three on the test set.",
            "Choosing on the test set would make its score optimistic, and would still not look "
            "beyond the grid.",
        ),
    ],
)
