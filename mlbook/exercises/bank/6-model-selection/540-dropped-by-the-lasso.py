from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Dropped by the lasso",
    level="core",
    points=1,
    minutes=2,
    lesson="regularisation",
    statement="""
    A lasso model of house prices keeps floor area, and gives the number of rooms a coefficient of
    exactly 0. What follows?
    """,
    options=[
        right(
            "Given the other features, rooms add too little at this strength.",
            "Floor area may carry nearly the same information. Another sample, or a weaker "
            "penalty, might keep the rooms.",
        ),
        wrong(
            "The number of rooms is uncorrelated with the price.",
            "The lasso often drops a feature that is strongly related to the target, when a "
            "similar one is in the model.",
        ),
        wrong(
            "Adding a room to a house would not change its price.",
            "A predictive model does not show what an intervention would do.",
        ),
        wrong(
            "Ridge regression would give it a coefficient of 0 as well.",
            "Ridge shrinks without reaching zero, and shares among correlated features.",
        ),
    ],
)
