from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="The coupon that did nothing",
    level="core",
    points=1,
    minutes=2,
    lesson="interpreting-coefficients",
    statement="""
    A shop sends a coupon to a random half of its customers, who then visit more often and spend £12
    more on average. An analyst regresses spending on the coupon and the number of visits since it
    was sent. The coefficient of the coupon is near zero. What is the best estimate of its effect on
    spending?
    """,
    options=[
        wrong(
            "Zero, because the number of visits was a confounder.",
            "A confounder influences who gets the coupon. Chance alone decided that, and the "
            "visits came afterwards.",
        ),
        right(
            "About £12, because the coupon was assigned at random.",
            "The visits are a mediator. Holding them fixed hides the route by which the coupon "
            "works, and the plain comparison of the two random halves measures its whole effect.",
        ),
        wrong(
            "Zero, because the model with visits predicts spending better.",
            "A better prediction does not make a coefficient a causal effect. This one compares "
            "customers who visited equally often.",
        ),
        wrong(
            "There is none, because data can only ever show an association.",
            "Random assignment is what lets a difference be read as an effect.",
        ),
    ],
)
