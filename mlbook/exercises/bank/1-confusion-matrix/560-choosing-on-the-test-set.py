from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="The best of two hundred thresholds",
    level="challenge",
    points=1,
    minutes=3,
    lesson="confusion-matrix",
    statement="""
    An analyst fits a model to the training set, tries 200 thresholds on a small test set, and
    reports the confusion matrix of the best one. What is wrong with the report?
    """,
    options=[
        wrong(
            "Nothing, since the model was fitted to the training set alone.",
            "The threshold is part of the classifier, and it was fitted to the test labels.",
        ),
        wrong(
            "The threshold should have been 0.5, which is the only neutral one.",
            "There is nothing neutral about 0.5. Choosing a threshold is right, as long as other "
            "data judge the choice.",
        ),
        wrong(
            "It is likely to be pessimistic, since most of the thresholds were poor.",
            "The poor thresholds were thrown away. Keeping only the winner pushes the result the "
            "other way.",
        ),
        right(
            "It is likely to be optimistic, since the winner was partly lucky.",
            "The best threshold suits the accidents of these particular examples, and new ones "
            "will have other accidents. Choose on a validation set, and then use the test set "
            "once.",
        ),
    ],
)
