from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="The residuals sum to zero",
    level="core",
    points=1,
    minutes=2,
    lesson="simple-linear-regression",
    statement="""
    A colleague has drawn a line through some points, and shows you that its residuals sum to zero.
    What does that establish?
    """,
    options=[
        wrong(
            "It is the least-squares line.",
            "That takes a second condition: the residuals must also be uncorrelated with x. A flat "
            "line at the mean of y has residuals that sum to zero, whatever the trend.",
        ),
        right(
            "No line with the same slope has a lower MSE.",
            "The sum is zero exactly when moving the line up or down cannot help. The line passes "
            "through the means of x and y, but it may still have the wrong tilt.",
        ),
        wrong(
            "As many points lie above the line as below it.",
            "The sum weighs each residual by its size. One point far above the line can balance "
            "many that lie just below it.",
        ),
        wrong(
            "No line with the same intercept has a lower MSE.",
            "That is a claim about the slope, whose condition is that the residuals times x "
            "sum to zero. The plain sum is the condition for the intercept.",
        ),
    ],
)
