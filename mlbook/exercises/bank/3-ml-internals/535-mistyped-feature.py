from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A floor area with two extra zeros",
    level="core",
    points=1,
    minutes=2,
    lesson="loss-and-cost",
    statement="""
    You fit a line that predicts rent from floor area to 15 flats of 40 to 120 square metres. One
    area is mistyped as 9,000, and its rent is right. You use the absolute loss. What should you
    expect?
    """,
    options=[
        wrong(
            "The line ignores that flat, as the absolute loss resists outliers.",
            "It resists outliers in the target. This outlier is in the feature, and an example's "
            "pull on the slope is multiplied by its feature value.",
        ),
        wrong(
            "The line becomes much steeper, to reach that flat.",
            "The flat has a huge area and an ordinary rent, so a line that comes near it must be "
            "nearly level.",
        ),
        right(
            "The line becomes nearly level.",
            "The flat has high leverage. Its area lies so far out that its pull on the slope "
            "outweighs that of all the others together, so the line tilts to pass through it.",
        ),
        wrong(
            "Only the intercept changes.",
            "The intercept does change, but mainly because the slope does. The slope is where an "
            "extreme feature value has its effect.",
        ),
    ],
)
