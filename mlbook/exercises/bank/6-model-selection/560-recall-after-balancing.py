from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Recall after balancing",
    level="core",
    points=1,
    minutes=2,
    lesson="imbalanced-classes",
    statement="""
    With balanced class weights, the recall of a logistic regression at a threshold of 0.5 rises
    from 0.05 to 0.70. Its ROC curve is unchanged. What has happened?
    """,
    options=[
        wrong(
            "The model has learned to tell the classes apart better.",
            "Then its ROC curve would have risen.",
        ),
        right(
            "The same curve is now cut at another point.",
            "The weights raised every probability, which acts like a lower threshold. The "
            "original model could reach the same recall, with the same false alarms.",
        ),
        wrong(
            "The probabilities have become better calibrated.",
            "They have become too high: the odds are multiplied by the weight.",
        ),
        wrong(
            "It now catches more positives with no more false alarms.",
            "On an unchanged ROC curve, so large a gain in recall comes with more false alarms.",
        ),
    ],
)
