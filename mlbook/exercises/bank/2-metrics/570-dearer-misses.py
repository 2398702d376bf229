from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Misses get dearer",
    level="core",
    points=1,
    minutes=2,
    lesson="thresholds-and-calibration",
    statement="""
    A model's probabilities are calibrated. A false alarm costs 10 and a miss used to cost 40, so
    the threshold was 0.2. The cost of a miss now rises to 90. What should you do?
    """,
    options=[
        right(
            "Lower the threshold to 0.1.",
            "An alarm pays when 90p is at least 10(1 − p), which is when p is at least 10 / (10 + "
            "90). You accept more false alarms to avoid the dearer misses.",
        ),
        wrong(
            "Raise the threshold to 0.9.",
            "That is 90 / (10 + 90), with the wrong cost on top. A higher threshold means fewer "
            "alarms and more misses, just as misses have become dearer.",
        ),
        wrong(
            "Keep the threshold, since the model and its AUC are unchanged.",
            "The ranking is unchanged, but the best threshold depends on the costs.",
        ),
        wrong(
            "Move the threshold to 0.5, since the model is calibrated.",
            "A threshold of 0.5 gives the fewest errors. It gives the lowest total cost only "
            "when the two errors cost the same.",
        ),
    ],
)
