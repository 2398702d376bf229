from mlbook.exercises.authoring import WrittenExercise

exercise = WrittenExercise(
    format=1,
    title="Explain an odds ratio to a manager",
    level="core",
    points=4,
    minutes=15,
    lesson="odds-ratios",
    statement="""
    A made-up logistic regression predicts whether a subscriber cancels within a year. The
    coefficient of "phoned the helpline" is 1.39, with a standard error of 0.35. A typical
    subscriber who has not phoned has a probability of 0.20 of cancelling.

    A manager writes: "Callers are four times as likely to cancel, so 80% of them will go. If we
    close the helpline, we will keep them."

    Reply in about 120 words, for a reader who is not a statistician. Give the right probability for
    such a subscriber who has phoned, say how uncertain the comparison is, and comment on the plan.
    """,
    rubric=[
        (1, "Says that the factor of 4 multiplies the odds, not the probability."),
        (1, "Finds a probability of about 0.50 for a caller."),
        (1, "Gives the interval: an odds ratio of about 2 to 8, or roughly 0.33 to 0.67."),
        (1, "Rejects the causal reading, and names a confounder such as a fault in the service."),
    ],
    explanation="""
    The factor of four applies to the odds. Among typical subscribers who have not phoned, one
    cancels for every four who stay. Among similar callers it is four for every four, so about 50%
    cancel, against 20%. That is two and a half times as likely.

    The figure is rough. The data fit any factor from about 2 to 8. Starting from 20%, that would
    put callers between a third and two thirds.

    None of this shows that phoning makes people leave. They probably phone because something has
    gone wrong, and leave for the same reason. Closing the helpline would remove the warning and
    leave the problem. We could offer extra help to a random half of the callers, and see whether
    more of them stay.
    """,
)
