from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A cost that will not settle",
    level="core",
    points=1,
    minutes=2,
    lesson="sgd",
    statement="""
    You fit a line by SGD at a fixed learning rate. The training cost fell quickly, and for the
    last 30 epochs it has jumped up and down a little above its lowest possible value. What will
    bring it closer?
    """,
    options=[
        right(
            "Lowering the learning rate as training goes on.",
            "Single examples keep pushing the coefficients about, even at the minimum. Shorter "
            "steps lower that noise floor. A larger batch would help too.",
        ),
        wrong(
            "Running 300 more epochs with the same settings.",
            "The noise floor is set by the rate and the batch size. More epochs only bring "
            "more fluctuations of the same size.",
        ),
        wrong(
            "Raising the learning rate, to get it moving again.",
            "It is already moving too much. Longer steps raise the noise floor.",
        ),
        wrong(
            "Turning off the shuffle, to remove the randomness.",
            "The cost would jump less from epoch to epoch, but only because each epoch would end "
            "with the same last rows pulling the line their way.",
        ),
    ],
)
