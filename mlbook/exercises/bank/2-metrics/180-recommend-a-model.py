from mlbook.exercises.authoring import Criterion, WrittenExercise

exercise = WrittenExercise(
    format=1,
    title="Review a recommendation",
    level="core",
    points=4,
    minutes=15,
    lesson="comparing-models",
    statement="""
    A bank's staff can check 200 payments a day, out of 100,000. About 0.1% of payments are
    fraudulent. An analyst compared the current detector with a new one on a week of payments, and
    wrote:

    > The new detector has an AUC of 0.93 (95% interval 0.91 to 0.95), and the current one has 0.91
    > (0.89 to 0.93). The intervals overlap, so the two are equally good. Either way, with an AUC
    > above 0.9, over 90% of the payments that we check will be frauds.

    Write a review of at most 150 words. Say what is wrong with each conclusion, and describe the
    comparison that you would run.
    """,
    hints=["How many frauds are there in a day, and how many payments are checked?"],
    explanation="""
    Overlapping intervals do not show that the detectors are equal. Both were judged on the same
    payments, so the interval of their difference may well exclude zero. Even if it did not, the
    question would only be open.

    AUC is the chance that a fraud outscores an honest payment, and is not a precision. There are
    about 100 frauds a day, so even a perfect detector would fill only half of the 200 checks.

    Staff see only the top of the list, so I would compare precision at 200, averaged over days.
    I would resample whole days, since payments on one day may be related, judge both detectors on
    each resample, and report the interval of the difference. Seven days are too few for that, so I
    would first collect a few months.
    """,
    rubric=[
        Criterion(1, "Says that overlap does not show equality."),
        Criterion(
            1, "Says that AUC is not precision, and uses the prevalence to show why 90% is wrong."
        ),
        Criterion(1, "Chooses a metric for the top of the list, such as precision at 200."),
        Criterion(
            1, "Describes a paired interval: both detectors on the same resamples, then subtract."
        ),
    ],
)
