from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A narrow interval, far from the data",
    level="challenge",
    points=1,
    minutes=3,
    lesson="odds-ratios",
    statement="""
    A model of pump failures is fitted to a million made-up records, all between 10 °C and 30 °C.
    For −20 °C it gives a probability of failure of 0.020, with a 95% interval from 0.019 to 0.021.
    How far should you trust that?
    """,
    options=[
        right(
            "Very little, because the interval assumes that the model holds at −20 °C.",
            "The interval measures sampling variability, which a million records make small. "
            "It cannot allow for something that starts outside the data, such as water freezing.",
        ),
        wrong(
            "Fully, because the interval is narrow and it rests on a million records.",
            "More records between 10 °C and 30 °C narrow the interval without telling you "
            "anything new about frost.",
        ),
        wrong(
            "Fully, as long as the model is well calibrated on a held-out test set.",
            "A test set from the same records covers the same temperatures. It checks the model "
            "only there.",
        ),
        wrong(
            "Fairly well, because the sigmoid keeps extrapolated probabilities between 0 and 1.",
            "That makes the answer a possible probability. It does not make it the right one.",
        ),
    ],
)
