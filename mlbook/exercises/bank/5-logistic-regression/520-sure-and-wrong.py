from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="One confident error",
    level="core",
    points=1,
    minutes=2,
    lesson="logistic-regression",
    statement="""
    Two models are tested on ten specimens. Model A gives the true class a probability of 0.7 every
    time. Model B gives it 0.99 nine times, and 0.001 once. Which has the lower mean log loss?
    """,
    options=[
        right(
            "A, because B's one error outweighs its nine successes.",
            r"A's loss is $-\ln 0.7 = 0.36$ each time. B's one error has a loss of $-\ln 0.001 = "
            "6.9$, which alone adds 0.69 to its mean.",
        ),
        wrong(
            "B, because on average it gives the truth a higher probability.",
            "It does, 0.89 against 0.7. But the likelihood multiplies the probabilities, and one "
            "factor near zero ruins a product.",
        ),
        wrong(
            "A, because the log loss counts errors, and A makes none.",
            "A does win, but the log loss does not count errors. Had B given that specimen 0.4, it "
            "would still have made an error, and would have won easily.",
        ),
        wrong(
            "It depends on the threshold.",
            "The log loss judges the probabilities themselves. No threshold enters it.",
        ),
    ],
)
