import numpy as np

from mlbook.exercises.authoring import Data, NumberExercise, Rng, Value

exercise = NumberExercise(
    format=1,
    title="A rule for the laboratory wall",
    level="core",
    points=2,
    minutes=6,
    lesson="logistic-regression",
    statement="""
    A model's log-odds of malignancy are `b + w_radius * radius + w_texture * texture`, with both
    features in their original units. The laboratory marks a specimen as urgent when its probability
    is at least `threshold`, and wants the rule as a chart that needs no computer.

    For a specimen with the given `texture`, what is the smallest radius that is marked as urgent?
    """,
    decimals=2,
    hints=[
        "The threshold is a probability, and the model's sum is in log-odds. Convert the "
        "threshold first.",
        r"Set the sum equal to $\ln(t / (1 - t))$, and solve for the radius.",
    ],
    explanation="""
    The sigmoid only ever rises, so comparing the probability with the threshold is the same as
    comparing the log-odds with the threshold's log-odds. After that one conversion the rule is
    linear. Repeat it for a second texture, join the two points with a ruler, and you have drawn the
    whole decision boundary.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "b": -20.4,
        "w_radius": 1.08,
        "w_texture": 0.23,
        "texture": int(rng.integers(12, 30)),
        "threshold": rng.integers(5, 21) / 100,
    }


@exercise.solution
def compute_answer(
    b: float, w_radius: float, w_texture: float, texture: int, threshold: float
) -> Value:
    z = np.log(threshold / (1 - threshold))
    return (z - b - w_texture * texture) / w_radius


@exercise.mistake
def uses_threshold_one_half(
    b: float, w_radius: float, w_texture: float, texture: int, threshold: float
) -> Value:
    """This is where the log-odds are 0, which is the boundary for a threshold of 0.5. Use the
    laboratory's threshold."""
    return compute_answer(b, w_radius, w_texture, texture, 0.5)


@exercise.mistake
def skips_logit(
    b: float, w_radius: float, w_texture: float, texture: int, threshold: float
) -> Value:
    """You set the log-odds equal to the threshold, which is a probability. Turn it into log-odds
    first."""
    return (threshold - b - w_texture * texture) / w_radius


@exercise.mistake
def inverts_odds(
    b: float, w_radius: float, w_texture: float, texture: int, threshold: float
) -> Value:
    """Your odds are upside down. They are t / (1 - t), so a threshold below 0.5 has negative
    log-odds."""
    return compute_answer(b, w_radius, w_texture, texture, 1 - threshold)


@exercise.mistake
def takes_log_of_probability(
    b: float, w_radius: float, w_texture: float, texture: int, threshold: float
) -> Value:
    """You took the logarithm of the threshold itself. The log-odds are the logarithm of t / (1 -
    t)."""
    return (np.log(threshold) - b - w_texture * texture) / w_radius
