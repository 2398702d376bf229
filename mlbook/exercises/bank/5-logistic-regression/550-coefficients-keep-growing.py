from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Coefficients that keep growing",
    level="core",
    points=1,
    minutes=2,
    lesson="odds-ratios",
    statement="""
    You train a logistic regression by gradient descent, with no penalty. The training accuracy is
    100%, and the cost falls at every step. However long you run it, the coefficients keep growing.
    What is going on?
    """,
    options=[
        wrong(
            "The learning rate is too high, and the descent is diverging.",
            "In divergence the cost rises. Here it falls at every step, and a lower rate would "
            "only follow the same path more slowly.",
        ),
        wrong(
            "The minimum is far away, and more steps will reach it.",
            "When every example is on the right side, scaling up the coefficients always lowers "
            "the cost. There is no minimum to reach.",
        ),
        right(
            "The classes are separated, so there is no best fit.",
            "Check that no feature gives the label away. Then add an L2 penalty, which gives the "
            "cost a minimum, and choose its strength on held-out data.",
        ),
        wrong(
            "The features are so good that new examples will be classified perfectly too.",
            "With enough features a boundary can separate even random labels. Only held-out "
            "examples can show how good the model is.",
        ),
    ],
)
