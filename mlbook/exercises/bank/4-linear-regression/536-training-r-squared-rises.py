from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Thirty more features",
    level="core",
    points=1,
    minutes=2,
    lesson="multiple-regression",
    statement="""
    A colleague adds 30 features to a least-squares model of 100 customers. Its R² on those
    customers rises from 0.60 to 0.72. What does that show about the new features?
    """,
    options=[
        right(
            "Very little: random columns would give a similar rise.",
            "Each extra column lets least squares fit some of the noise, and 30 random ones would "
            "remove nearly a third of the remaining squared error here. Compare the two models on "
            "held-out customers.",
        ),
        wrong(
            "They help, since useless features would have lowered R².",
            "The training R² cannot fall when a column is added, because the fit could give it a "
            "coefficient of zero.",
        ),
        wrong(
            "At least one of them helps, though we cannot say which.",
            "Columns of random numbers raise the training R² too, and none of them helps.",
        ),
        wrong(
            "They are harmful, since a rise in R² means overfitting.",
            "Useful features also raise it. Only held-out data can tell the two cases apart.",
        ),
    ],
)
