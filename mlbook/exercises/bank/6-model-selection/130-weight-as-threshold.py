from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="The threshold behind a weight",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="imbalanced-classes",
    statement="""
    A training set has `positive_count` positives and `negative_count` negatives. A colleague fits a
    logistic regression with balanced class weights, and raises an alarm when its probability
    reaches `threshold`.

    Suppose that the weights do no more than multiply the odds. Which threshold gives the same
    alarms with the unweighted model?
    """,
    hints=[
        "The balanced weight is the number of negatives divided by the number of positives.",
        "Turn the threshold into odds, divide by the weight, and turn the result back into a "
        "probability.",
    ],
    explanation="""
    The prior correction applies to a threshold as it does to any probability: $t / (t + c(1 - t))$
    for a weight $c$. At $t = 0.5$ this is the prevalence.
    """,
    decimals=3,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "positive_count": int(rng.integers(150, 300)),
        "negative_count": int(rng.integers(900, 1500)),
        "threshold": int(rng.integers(12, 17)) / 20,
    }


@exercise.solution
def convert_threshold(positive_count: int, negative_count: int, threshold: float) -> float:
    return threshold / (threshold + negative_count / positive_count * (1 - threshold))


@exercise.mistake
def divides_probability(positive_count: int, negative_count: int, threshold: float) -> float:
    """You divided the probability by the weight. The weight acts on the odds."""
    return threshold * positive_count / negative_count


@exercise.mistake
def multiplies_odds(positive_count: int, negative_count: int, threshold: float) -> float:
    """You multiplied the odds by the weight. The unweighted model's odds are smaller, so divide."""
    return convert_threshold(negative_count, positive_count, threshold)
