from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="What the interval is about",
    level="core",
    points=1,
    minutes=2,
    lesson="standard-errors",
    statement="""
    The 95% confidence interval for the slope of mass on flipper length runs from 41 to 59 g per mm.
    If the assumptions of the model hold, which statement is right?
    """,
    options=[
        wrong(
            "95% of penguins gain between 41 and 59 g for each millimetre.",
            "The interval is about one number, the slope in the population. Single birds scatter "
            "far more, and more data would not shrink their scatter.",
        ),
        wrong(
            "95% of new samples would give a slope between 41 and 59.",
            "New slopes scatter around the true slope. This interval is centred on one sample's "
            "estimate, which may itself be off.",
        ),
        wrong(
            "With four times as many birds, about 99% of such intervals would be right.",
            "More data make the intervals narrower. The share that hold the truth stays at the "
            "level that you chose.",
        ),
        right(
            "Intervals made in this way hold the true slope in 95% of samples.",
            "The level describes the method. This interval either holds the true slope or misses "
            "it, and you cannot tell which.",
        ),
    ],
)
