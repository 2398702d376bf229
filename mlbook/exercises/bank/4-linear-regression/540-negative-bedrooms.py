from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A negative coefficient for bedrooms",
    level="core",
    points=1,
    minutes=2,
    lesson="interpreting-coefficients",
    statement="""
    A model predicts the price of a house from its floor area and its number of bedrooms. Bedrooms
    are positively correlated with price, yet their coefficient is clearly negative. Which reading
    is right?
    """,
    options=[
        wrong(
            "The fit is faulty, since the two signs must agree.",
            "They must agree only when there is one feature. Here the coefficient holds floor area "
            "fixed, and the correlation does not.",
        ),
        wrong(
            "Knocking two bedrooms into one will raise the price of a house.",
            "That is a claim about a cause. The model compares different houses, which may also "
            "differ in ways that it does not see, such as their neighbourhood.",
        ),
        right(
            "Among houses of equal area, those with more bedrooms tend to cost less.",
            "A coefficient holds the other features fixed. Houses with more bedrooms still cost "
            "more overall, because they tend to be larger.",
        ),
        wrong(
            "Across all the houses, those with more bedrooms tend to cost less than the rest.",
            "Across all the houses they tend to cost more: that is what the positive correlation "
            "says. The coefficient answers a narrower question.",
        ),
    ],
)
