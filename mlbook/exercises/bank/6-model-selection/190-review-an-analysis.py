from mlbook.exercises.authoring import WrittenExercise

exercise = WrittenExercise(
    format=1,
    title="Review an analysis",
    level="challenge",
    points=6,
    minutes=20,
    lesson="real-tables",
    statement="""
    A telephone company wants to predict which customers will cancel next month, so that it can
    offer them a discount. Its table has a row for each customer in each of 24 months, and 3% of the
    rows end in a cancellation. A colleague reports:

    1. I used every column: tariff, minutes used, complaints, and the score from the exit survey.
    2. I replaced the missing values by each column's median, and standardised the table.
    3. I copied the cancellations until the classes were equal.
    4. I held out a random 20% of the rows as a test set.
    5. I tried 30 penalty strengths, and the best had a test accuracy of 97%.

    In at most 250 words, name each fault, say why it makes the result misleading, and say what you
    would do instead.
    """,
    rubric=[
        (
            1,
            "Says that the exit survey is recorded after the outcome, and removes it.",
        ),
        (
            1,
            "Says that random rows put the same customers, and later months, in the training "
            "set, and splits by time.",
        ),
        (
            1,
            "Says that imputation and scaling saw the test rows, and moves them into a pipeline "
            "that is fitted in each fold.",
        ),
        (
            1,
            "Says that oversampling first puts copies on both sides and changes the test "
            "prevalence, and drops it or confines it to the training rows.",
        ),
        (
            1,
            "Says that the strength was chosen on the test set, and chooses it by "
            "cross-validation.",
        ),
        (
            1,
            "Replaces accuracy by a measure tied to the decision, against a baseline, at the "
            "real prevalence.",
        ),
    ],
    explanation="""
    The exit survey is filled in by those who have already cancelled, so it gives away the target.
    Remove it.

    The model will predict a later month, but a random split trains on the future, including later
    rows of the same customers. Test on the last months, and use time-ordered folds on the rest.

    The medians and scales were learned from the test rows too. Put those steps in a pipeline, so
    that each fold fits its own.

    Oversampling before the split puts copies of training rows in the test set, and raises its
    prevalence from 3% to 50%. Leave the rows as they are, and set the threshold from the cost of a
    discount and of a lost customer.

    The best of 30 test scores is optimistic. Choose the strength by cross-validation, and use the
    test set once.

    Accuracy does not answer the company's question: on real rows, predicting that nobody cancels
    also scores 97%. Report the saving over a simple baseline, with an interval.
    """,
)
