from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Four seasons",
    level="warm-up",
    points=1,
    minutes=2,
    lesson="multiple-regression",
    statement="""
    A least-squares model of daily bicycle hires has an intercept and dummy variables for spring,
    summer and autumn, and no other features. The coefficient of summer is 900. What does it mean?
    """,
    options=[
        wrong(
            "Summer days average 900 hires.",
            "That is the intercept plus the coefficient. The coefficient alone is a difference "
            "between two seasons.",
        ),
        wrong(
            "Summer days average 900 more hires than the year as a whole.",
            "The comparison is with the days on which every dummy variable is zero. Those are the "
            "days of one season.",
        ),
        wrong(
            "Nothing yet, because the column for winter is missing.",
            "Winter is the day with three zeros. A fourth column would make the four add up to "
            "the column of ones, which is the dummy variable trap.",
        ),
        right(
            "Summer days average 900 more hires than winter days.",
            "Winter has no column, so it is the reference category. The intercept is its mean, "
            "and each coefficient is a gap from it.",
        ),
    ],
)
