from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Negative log-odds",
    level="warm-up",
    points=1,
    minutes=1,
    lesson="logistic-regression",
    statement="""
    For one specimen, the intercept plus the coefficients times the features comes to −2. What is
    the logistic regression saying about it?
    """,
    options=[
        wrong(
            "Its probability of being positive is 0, since −2 is below zero.",
            "Nothing is cut off. The sum is the log-odds, which may be any number, and the "
            "sigmoid never reaches 0.",
        ),
        wrong(
            "It is twice as likely to be negative as to be positive.",
            "That would be odds of 1/2, and log-odds of $-0.69$. Log-odds of $-2$ are odds of "
            "$e^{-2}$, about 1 to 7.",
        ),
        right(
            "Its probability of being positive is about 0.12.",
            r"The sum is the log-odds, and $\sigma(-2) = 1 / (1 + e^2) = 0.12$. Negative log-odds "
            "mean a probability below one half.",
        ),
        wrong(
            "Its probability of being positive is about 0.88.",
            r"That is $\sigma(2)$, the probability that it is negative. The exponent in the "
            "sigmoid is $-z$, which here is $+2$.",
        ),
    ],
)
