import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="One step by hand",
    level="warm-up",
    points=1,
    minutes=6,
    lesson="gradient-descent",
    statement=r"""
    You are fitting the line $\hat y = kx + b$ to the three points in `x` and `y`, with the MSE as
    the cost. The slope and the intercept now have the values `k` and `b`. Take one step of
    gradient descent with the given `learning_rate`. What is the new slope?
    """,
    decimals=3,
    hints=[
        r"Work out the three residuals, $r_i = y_i - (k x_i + b)$.",
        r"The derivative of the MSE with respect to the slope is $-\frac{2}{n} \sum_i r_i x_i$. "
        "Subtract the learning rate times that from the slope.",
    ],
    explanation="""
    The line lies below the points, so the residuals are positive and the derivative is negative.
    Subtracting a negative number raises the slope, which moves the line towards the points.

    Each residual is weighted by its `x`, because a change of slope moves the prediction most for
    the points that are furthest from zero.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "x": np.array([1, 2, rng.integers(3, 6)]),
        "y": np.array([rng.integers(5, 8), rng.integers(8, 12), rng.integers(12, 20)]),
        "k": 1,
        "b": rng.integers(1, 4),
        "learning_rate": 0.03,
    }


@exercise.solution
def compute_answer(x: Array, y: Array, k: float, b: float, learning_rate: float) -> float:
    residuals = y - (k * x + b)
    derivative = -2 * np.mean(residuals * x)
    return float(k - learning_rate * derivative)


@exercise.mistake
def ascends_gradient(x: Array, y: Array, k: float, b: float, learning_rate: float) -> float:
    """You stepped uphill. The derivative is negative here, and descent subtracts it."""
    return compute_answer(x, y, k, b, -learning_rate)


@exercise.mistake
def sums_gradient(x: Array, y: Array, k: float, b: float, learning_rate: float) -> float:
    """The step is three times too long. The cost is a mean, so divide the sum by n."""
    return compute_answer(x, y, k, b, learning_rate * len(y))


@exercise.mistake
def omits_factor_two(x: Array, y: Array, k: float, b: float, learning_rate: float) -> float:
    """The step is half as long as it should be. Differentiating a square brings down a 2."""
    return compute_answer(x, y, k, b, learning_rate / 2)


@exercise.mistake
def omits_feature_factor(x: Array, y: Array, k: float, b: float, learning_rate: float) -> float:
    """You used the derivative for the intercept. For the slope, multiply each residual by its
    x."""
    return float(k + 2 * learning_rate * np.mean(y - (k * x + b)))
