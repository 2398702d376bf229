from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Double every coefficient",
    level="core",
    points=1,
    minutes=2,
    lesson="logistic-regression",
    statement="""
    You double the intercept and every coefficient of a logistic regression, and keep the threshold
    at 0.5. What happens?
    """,
    options=[
        wrong(
            "Every probability doubles, up to a limit of 1.",
            "The log-odds double. Negative log-odds become more negative, so those probabilities "
            "fall.",
        ),
        wrong(
            "The boundary becomes twice as steep, so some predictions change.",
            "The sigmoid gets steeper, but the boundary is where the sum is zero, and twice zero "
            "is zero.",
        ),
        wrong(
            "Nothing changes, neither the predictions nor the log loss.",
            "The predictions stay, but the model is surer of each one. The right ones have a "
            "lower loss and the wrong ones a higher loss.",
        ),
        right(
            "The boundary stays, and the probabilities move away from 0.5.",
            "No log-odds change sign, so no prediction changes. The direction of the "
            "coefficients places the boundary, and their size sets the model's confidence.",
        ),
    ],
)
