import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng, Value

exercise = NumberExercise(
    format=1,
    title="One specimen, by hand",
    level="warm-up",
    points=1,
    minutes=5,
    lesson="logistic-regression",
    statement="""
    A logistic regression has the intercept `b` and the coefficients `w`. It was trained on
    standardised features: in the training set they had the means `means` and the standard
    deviations `deviations`.

    A new specimen arrives with the measurements `measured`, in their original units. What
    probability of malignancy does the model give it? Give a number between 0 and 1.
    """,
    decimals=3,
    hints=[
        "The model knows only standardised features. Subtract each mean, and divide by each "
        "standard deviation.",
        "The intercept plus the coefficients times the features gives the log-odds. One more "
        "step gives the probability.",
    ],
    explanation="""
    There are three steps: standardise, take the linear sum, and apply the sigmoid.

    The first is the one that gets forgotten when a model is put to work. The means and standard
    deviations of the training set are as much a part of the model as its coefficients, and must be
    stored with them.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "b": -0.7,
        "w": np.array([3.7, 1.0]),
        "means": np.array([14.1, 19.3]),
        "deviations": np.array([3.4, 4.3]),
        "measured": np.array([rng.integers(148, 160) / 10, rng.integers(200, 240) / 10]),
    }


@exercise.solution
def compute_answer(b: float, w: Array, means: Array, deviations: Array, measured: Array) -> Value:
    z = b + w @ ((measured - means) / deviations)
    return 1 / (1 + np.exp(-z))


@exercise.mistake
def returns_log_odds(b: float, w: Array, means: Array, deviations: Array, measured: Array) -> Value:
    """These are the log-odds. Apply the sigmoid to get a probability."""
    return b + w @ ((measured - means) / deviations)


@exercise.mistake
def skips_standardising(
    b: float, w: Array, means: Array, deviations: Array, measured: Array
) -> Value:
    """This is what the raw measurements give. The coefficients belong to standardised features, so
    standardise the specimen first."""
    return compute_answer(b, w, np.zeros(2), np.ones(2), measured)


@exercise.mistake
def omits_intercept(b: float, w: Array, means: Array, deviations: Array, measured: Array) -> Value:
    """You left out the intercept. Add it before you apply the sigmoid."""
    return compute_answer(0, w, means, deviations, measured)
