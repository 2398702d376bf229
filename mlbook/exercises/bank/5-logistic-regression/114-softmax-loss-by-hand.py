import numpy as np

from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="One bird's cross-entropy",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="softmax",
    statement="""
    A softmax model gives one bird the scores `adelie_score`, `chinstrap_score` and `gentoo_score`.
    The bird is a Chinstrap. What is its cross-entropy loss?
    """,
    decimals=2,
    hints=[
        "Take the exponential of each score, and divide the Chinstrap's by the total.",
        "The loss is minus the natural logarithm of the probability of the true class.",
    ],
    explanation="""
    Only the true class's probability enters the loss, but all three scores enter that probability.
    The model favoured Adelie, so the Chinstrap's probability is below a half, and the loss is above
    0.69.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "adelie_score": rng.integers(18, 32) / 10,
        "chinstrap_score": rng.integers(3, 14) / 10,
        "gentoo_score": rng.integers(-5, 12) / 10,
    }


@exercise.solution
def compute_loss(adelie_score: float, chinstrap_score: float, gentoo_score: float) -> float:
    exponentials = np.exp([adelie_score, chinstrap_score, gentoo_score])
    return float(-np.log(exponentials[1] / exponentials.sum()))


@exercise.mistake
def returns_probability(adelie_score: float, chinstrap_score: float, gentoo_score: float) -> float:
    """This is the probability of Chinstrap. The loss is minus its natural logarithm."""
    return float(np.exp(-compute_loss(adelie_score, chinstrap_score, gentoo_score)))


@exercise.mistake
def omits_minus_sign(adelie_score: float, chinstrap_score: float, gentoo_score: float) -> float:
    """This is the logarithm of the probability. Change its sign, so that lower is better."""
    return -compute_loss(adelie_score, chinstrap_score, gentoo_score)


@exercise.mistake
def uses_predicted_class(adelie_score: float, chinstrap_score: float, gentoo_score: float) -> float:
    """You used the class with the highest score. The loss uses the true class, Chinstrap."""
    return compute_loss(chinstrap_score, adelie_score, gentoo_score)
