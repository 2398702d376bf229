from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="The score of the winner",
    level="core",
    points=1,
    minutes=2,
    lesson="cross-validation",
    statement="""
    You cross-validate 300 candidate models on 400 rows. The best has a mean AUC of 0.84. What
    should you expect of it on new data from the same source?
    """,
    options=[
        wrong(
            "0.84, because every row was held out.",
            "That would be fair for one candidate named in advance. The maximum of 300 noisy "
            "scores includes good luck.",
        ),
        wrong(
            "Well above 0.84, because it is refitted to all the rows.",
            "Refitting adds a few rows, which helps a little. It cannot be relied on to make up "
            "for choosing the luckiest of 300.",
        ),
        wrong(
            "About 0.5, because the folds have been used up.",
            "The score is optimistic, but that does not make the model worthless.",
        ),
        right(
            "Probably less than 0.84.",
            "The winner is partly the luckiest. An unused test set, or nested cross-validation, "
            "gives an estimate without this selection bias.",
        ),
    ],
)
