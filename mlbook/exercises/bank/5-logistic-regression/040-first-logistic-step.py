import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng, Value

exercise = NumberExercise(
    format=1,
    title="The first step, on paper",
    level="core",
    points=2,
    minutes=6,
    lesson="logistic-regression",
    statement=r"""
    A logistic regression with one feature, $p = \sigma(b + wx)$, starts from $b = 0$ and $w = 0$.
    The training examples have the feature values `x` and the labels `y`.

    It takes one step of batch gradient descent on the mean log loss, with the given
    `learning_rate`. What is $w$ after that step?
    """,
    decimals=3,
    hints=[
        "With both coefficients at zero, every example has the same probability. What is it?",
        "The derivative for $w$ is the mean of $(p - y)x$. The step goes against it.",
    ],
    explanation="""
    Every example starts at $p = 0.5$, so $p - y$ is $-0.5$ for a positive and $+0.5$ for a
    negative. The step therefore adds the positives' feature values and takes away the negatives'.
    The coefficient moves towards making the positives score higher, which is what you would do by
    hand.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    x = np.concatenate([rng.integers(1, 5, 2), rng.integers(5, 13, 3)])
    return {"x": x, "y": np.array([0, 0, 1, 1, 1]), "learning_rate": rng.integers(1, 6) / 10}


@exercise.solution
def compute_answer(x: Array, y: Array, learning_rate: float) -> Value:
    derivative = np.mean((0.5 - y) * x)
    return 0 - learning_rate * derivative


@exercise.mistake
def ascends_gradient(x: Array, y: Array, learning_rate: float) -> Value:
    """You stepped uphill. The step subtracts the derivative, the mean of (p - y) times x."""
    return -compute_answer(x, y, learning_rate)


@exercise.mistake
def sums_gradient(x: Array, y: Array, learning_rate: float) -> Value:
    """You added up the examples' derivatives. The cost is a mean, so divide by their number."""
    return len(y) * compute_answer(x, y, learning_rate)


@exercise.mistake
def omits_sigmoid(x: Array, y: Array, learning_rate: float) -> Value:
    """You took the first prediction to be 0. The log-odds are 0, which makes the probability
    0.5."""
    return learning_rate * np.mean(y * x)
