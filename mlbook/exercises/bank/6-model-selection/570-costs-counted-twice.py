from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Weights and a threshold together",
    level="challenge",
    points=1,
    minutes=2,
    lesson="imbalanced-classes",
    statement="""
    A miss costs 9 times as much as a false alarm. An analyst gives the positives a class weight of
    9, and also lowers the threshold to 0.1. Suppose that the unweighted model would be calibrated.
    What is the result?
    """,
    options=[
        right(
            "It acts as if a miss cost 81 times as much.",
            "The weight multiplies the odds by 9, and the threshold asks for odds of 1/9. So it "
            "raises an alarm at true odds of 1/81. Use the weight or the threshold.",
        ),
        wrong(
            "It makes the cheapest decisions, since both steps follow the costs.",
            "Either step alone would. Together they count the costs twice.",
        ),
        wrong(
            "The two steps cancel, and it acts like the plain model at 0.5.",
            "Both steps produce more alarms, so they cannot cancel.",
        ),
        wrong(
            "It acts as if a miss cost 18 times as much.",
            "Each step multiplies the odds, so their effects multiply.",
        ),
    ],
)
