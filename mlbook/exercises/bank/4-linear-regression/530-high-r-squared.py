from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A high R² and a bend",
    level="core",
    points=1,
    minutes=2,
    lesson="simple-linear-regression",
    statement="""
    A least-squares line has an R² of 0.95. Its residuals are positive for the smallest and the
    largest predictions, and negative in between. What should you conclude?
    """,
    options=[
        right(
            "A curve would fit these data better.",
            "The residuals form a U, so the points bend and the line cannot follow. R² says only "
            "that the line is much better than guessing the mean.",
        ),
        wrong(
            "The fit went wrong, since the best line leaves no pattern.",
            "The best line leaves no straight trend. A U can sum to zero and be uncorrelated with "
            "x, as the arch of Anscombe's series II is.",
        ),
        wrong(
            "The model is right for 95% of the examples.",
            "R² is a share of squared error, and counts no examples. A line can have an R² of 0.95 "
            "and miss every point.",
        ),
        wrong(
            "The pattern is noise, since R² is so close to 1.",
            "A high R² does not rule out a wrong shape. These errors are predictable, and they are "
            "likely to grow quickly beyond the range of the data.",
        ),
    ],
)
