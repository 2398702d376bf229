from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Every probability halved",
    level="core",
    points=1,
    minutes=2,
    lesson="thresholds-and-calibration",
    statement="""
    A model's probabilities are calibrated, and the desk warns at the threshold that the cost
    formula gives. After a software fault, every probability is halved. What happens?
    """,
    options=[
        wrong(
            "The AUC falls, and the desk sends fewer warnings.",
            "Halving keeps the order of the scores, and AUC depends on nothing else. A dashboard "
            "that shows only AUC would miss this fault.",
        ),
        wrong(
            "The AUC and the warnings both stay the same.",
            "The order is the same, but the threshold is compared with the values. A flight now "
            "needs twice the risk to reach it.",
        ),
        wrong(
            "The AUC stays the same, and the desk sends more warnings.",
            "The probabilities have fallen and the threshold has not, so flights can only lose "
            "their warnings.",
        ),
        right(
            "The AUC stays the same, and the desk sends fewer warnings.",
            "The ranking is intact and the calibration is not. A calibration curve would show "
            "twice as many late flights as predicted.",
        ),
    ],
)
