from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Finished in one step",
    level="warm-up",
    points=1,
    minutes=1,
    lesson="gradient-descent",
    statement="""
    A loop stops when a step changes the cost by less than a millionth. With a learning rate of 0.1
    it stops after 90 steps. From the same start, with a rate of 0.000000001, it stops after one
    step. Why?
    """,
    options=[
        wrong(
            "The smaller rate is more precise, so it needs fewer steps.",
            "A smaller rate takes shorter steps, and needs more of them to cover the same "
            "distance.",
        ),
        right(
            "The step was too short to change the cost much.",
            "The step is the rate times the gradient, so a tiny rate passes this test wherever it "
            "stands. The coefficients are still almost at the start.",
        ),
        wrong(
            "The smaller rate made the gradient zero.",
            "The gradient depends on the coefficients and the data. It is as large as it was in "
            "the first run, which is why it makes a better test.",
        ),
        wrong(
            "The descent diverged, and the loop gave up.",
            "Divergence comes from a rate that is too large, and changes the cost by more at "
            "every step.",
        ),
    ],
)
