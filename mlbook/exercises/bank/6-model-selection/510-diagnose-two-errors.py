from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Two errors, one diagnosis",
    level="warm-up",
    points=1,
    minutes=2,
    lesson="overfitting",
    statement="""
    A model of house prices has a training RMSE of £8,000 and a validation RMSE of £41,000. A
    simpler model gets £27,000 and £29,000. What is the main problem of the first model?
    """,
    options=[
        wrong(
            "High bias: it cannot follow the pattern.",
            "A model that is too rigid also fits its training set badly. This one fits it very "
            "closely.",
        ),
        right(
            "High variance: it follows the noise.",
            "It fits the training set far better than new data, and a simpler model predicts "
            "better. That is overfitting.",
        ),
        wrong(
            "Irreducible noise: no model could do better.",
            "The simpler model already does better on the validation set, so the error is not "
            "all noise.",
        ),
        wrong(
            "Nothing: it has the lower training error.",
            "A more flexible model usually does. Only the validation error says how it will "
            "predict new prices.",
        ),
    ],
)
