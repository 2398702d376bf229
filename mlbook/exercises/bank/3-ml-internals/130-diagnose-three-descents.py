from mlbook.exercises.authoring import Criterion, WrittenExercise

exercise = WrittenExercise(
    format=1,
    title="Diagnose three training runs",
    level="core",
    points=4,
    minutes=15,
    lesson="sgd",
    statement="""
    Three colleagues fit the same linear model to the same table, on the MSE, with a gradient that
    has passed its check. The lowest possible cost is 2.0, and all three start at a cost of 50.

    | Run | Features | Batch size | Cost after epochs 1, 2, 3 | After epochs 98, 99, 100 |
    |---|---|---|---|---|
    | A | Standardised | All rows | 72, 104, 149 | Too large to print |
    | B | Original units | All rows | 9.1, 6.3, 6.2 | 6.1, 6.1, 6.1 |
    | C | Standardised | 1 | 2.6, 2.3, 2.7 | 2.4, 2.8, 2.3 |

    In at most 150 words, give the likeliest cause of each run's trouble and one change that would
    help. Then say whether B's colleague is right that "the cost has stopped changing, so the
    descent has converged", and what you would check if you did not know the lowest cost.
    """,
    hints=["For each run, ask whether ten times as many epochs would help, and why."],
    explanation="""
    A diverges: its learning rate is above the limit that the largest curvature sets. Lower it.

    B falls fast and then stalls, which suggests an ill-conditioned cost. Features in different
    units force a small rate, and the shallow directions hardly move. Standardise them, and choose
    the rate again.

    C has reached its noise floor: single examples keep moving the coefficients, even at the
    minimum. Decay the rate, or use larger batches.

    B has not converged. A cost also stops changing when the steps are tiny. I would standardise
    and see whether the cost falls further, and look at the gradient, remembering that with
    correlated features even a small one can mislead. For this model, the exact solution is the
    best check.
    """,
    rubric=[
        Criterion(1, "A: divergence, and a smaller learning rate."),
        Criterion(1, "B: features on different scales (ill-conditioning), and standardising."),
        Criterion(1, "C: noise from single examples, and a decaying rate or a larger batch."),
        Criterion(
            1,
            "Rejects B's claim, and names a check: the gradient, rescaling, or an exact solution.",
        ),
    ],
)
