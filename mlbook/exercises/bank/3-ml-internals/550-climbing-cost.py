from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A cost that climbs",
    level="core",
    points=1,
    minutes=2,
    lesson="gradient-descent",
    statement="""
    You fit a line by gradient descent on the MSE, and you are sure that the gradient is
    right. The first costs are 24, 61, 158 and 410. What should you try next?
    """,
    options=[
        wrong(
            "More steps, so that it has time to settle.",
            "Each step lands higher on the other side, where the gradient is larger still. "
            "More steps make it worse.",
        ),
        right(
            "A smaller learning rate.",
            "The direction is right and the step is too long, so it overshoots and ends "
            "higher. With a right gradient, a small enough rate lowers the cost.",
        ),
        wrong(
            "A random start in place of zero.",
            "The largest safe rate depends on the curvature, which for the MSE of a line is the "
            "same everywhere. The descent would diverge from the new start too.",
        ),
        wrong(
            "A larger tolerance.",
            "The tolerance decides only when the loop stops. It has no effect on where the steps "
            "go.",
        ),
    ],
)
