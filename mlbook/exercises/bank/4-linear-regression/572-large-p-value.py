from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A p-value of 0.30",
    level="core",
    points=1,
    minutes=2,
    lesson="standard-errors",
    statement="""
    In a study of 20 shops, the coefficient of a new window display is +£400 a week, with a 95%
    interval from −£390 to +£1,190 and a p-value of 0.30. What should the report say?
    """,
    options=[
        right(
            "The study cannot tell a small loss from a large gain.",
            "The interval includes zero, and also gains that would matter. A large p-value means "
            "that the data are compatible with zero, among other values.",
        ),
        wrong(
            "The display makes no difference to sales.",
            "A gain of £1,000 is inside the interval too. Failing to rule out zero does not "
            "establish it.",
        ),
        wrong(
            "There is a 30% chance that the display makes no difference.",
            "The p-value is computed by assuming no difference. It is the chance of an estimate "
            "this many standard errors from zero or more, and says nothing so direct about the "
            "assumption.",
        ),
        wrong(
            "There is a 70% chance that a repeat of the study would find a gain.",
            "One minus the p-value is not the chance of any result in a new study. That depends "
            "on the true coefficient, which is unknown.",
        ),
    ],
)
