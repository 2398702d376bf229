from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Swap the axes",
    level="core",
    points=1,
    minutes=2,
    lesson="simple-linear-regression",
    statement="""
    The least-squares line that predicts y from x has slope 2, and the points are scattered around
    it. You now fit the least-squares line that predicts x from y. What is its slope?
    """,
    options=[
        wrong(
            "Exactly 0.5, since it is the same line read the other way.",
            "It would be the same line if least squares measured distances at right angles to the "
            "line. But the first fit measures errors in y and the second errors in x, so they "
            "differ.",
        ),
        wrong(
            "Exactly 2, since the points have not changed.",
            "The numerator of the slope stays the same, but its denominator is the spread of y, "
            "where it was the spread of x.",
        ),
        wrong(
            "More than 0.5, since scatter makes a line steeper.",
            "Scatter makes y a less reliable guide to x, so the best prediction stays nearer the "
            "mean of x. That makes the line flatter.",
        ),
        right(
            "Less than 0.5, since it minimises different residuals.",
            "The second fit measures its errors along x, and finds another line. For the lesson's "
            "five points its slope is 20 / 50 = 0.4. It would be 0.5 only with no scatter at all.",
        ),
    ],
)
