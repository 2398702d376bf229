from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Below the noise",
    level="core",
    points=1,
    minutes=2,
    lesson="overfitting",
    statement="""
    In a simulation, the noise added to each target has a variance of 4. A model reaches a training
    MSE of 1. What can you say about its expected MSE on new examples?
    """,
    options=[
        right(
            "It is at least 4.",
            "The expected error is squared bias plus variance plus noise, and none of those is "
            "negative. The model got below 4 in training by fitting the noise.",
        ),
        wrong(
            "It is about 1.",
            "The noise in new examples is independent of the training set, so no model can "
            "predict it.",
        ),
        wrong(
            "It is between 1 and 4.",
            "The noise is a lower limit on the error for new examples, and not an upper one.",
        ),
        wrong(
            "It is exactly 5.",
            "The three terms are squared bias, variance and noise. The training error is not "
            "one of them.",
        ),
    ],
)
