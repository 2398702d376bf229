from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Two starts, two answers",
    level="core",
    points=1,
    minutes=2,
    lesson="gradient-descent-many-features",
    statement="""
    You fit a linear model on the MSE twice, by gradient descent from two random starts, with a
    gradient that has passed its check. After 1,000 steps the two costs are nearly equal, and the
    coefficients are very different. What is the likeliest cause?
    """,
    options=[
        wrong(
            "One run is in a local minimum, and the other in the global one.",
            "That can happen on a cost that is not convex. The MSE of a linear model is convex, "
            "so it has no such local minima.",
        ),
        wrong(
            "The learning rate is above the limit for this cost.",
            "The costs would then grow without limit, and two runs would not end at nearly the "
            "same value.",
        ),
        right(
            "Some features are strongly correlated.",
            "Their coefficients can stand in for each other, so the cost is nearly level in some "
            "direction. Each run has hardly moved from its start in that direction.",
        ),
        wrong(
            "The two runs read the rows in different orders.",
            "Each step averages over all the rows, so their order makes no difference.",
        ),
    ],
)
