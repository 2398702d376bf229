from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="An odds ratio of 3",
    level="core",
    points=1,
    minutes=2,
    lesson="odds-ratios",
    statement="""
    In a made-up model of late flights, snow has an odds ratio of 3. Without snow, a certain flight
    has a probability of 0.25 of being late. What is its probability with snow, if the other
    features stay the same?
    """,
    options=[
        wrong(
            "0.75",
            "This triples the probability. The ratio triples the odds, which start at 0.25 / 0.75.",
        ),
        right(
            "0.5",
            "The odds go from 1/3 to 1, which is an even chance. Tripling the odds has only "
            "doubled the probability.",
        ),
        wrong(
            "0.87",
            r"This adds 3 to the log-odds, as if 3 were the coefficient. The coefficient is $\ln "
            "3$.",
        ),
        wrong(
            "1",
            "The new odds are 1, which means one to one. As a probability that is 1 / (1 + 1).",
        ),
    ],
)
