from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Two thermometers",
    level="core",
    points=1,
    minutes=2,
    lesson="regularisation",
    statement="""
    A model predicts a building's use of electricity from two thermometers that hang side by side.
    On standardised features, their coefficients are +90 and −70. You fit again with a small ridge
    penalty, enough to steady them. What should you expect?
    """,
    options=[
        wrong(
            "About +81 and −63, since both shrink by the same share.",
            "Ridge shrinks most where the MSE changes least. Bringing these two together hardly "
            "changes a prediction, so their difference shrinks far faster than their sum.",
        ),
        wrong(
            "About +20 and exactly 0, since one thermometer is enough.",
            "The predictions would be much the same, but the squares add up to 400. An even split "
            "has half that penalty, so ridge keeps both features.",
        ),
        right(
            "About +10 each, with a slightly higher training MSE.",
            "The data settle the sum, about 20, and the even split has the smallest squares. The "
            "training MSE rises a little, since least squares already had the lowest possible.",
        ),
        wrong(
            "About +10 each, with a slightly lower training MSE.",
            "The coefficients are right, but nothing can beat least squares on the training MSE. "
            "Ridge gives up a little there in the hope of doing better on new data.",
        ),
    ],
)
