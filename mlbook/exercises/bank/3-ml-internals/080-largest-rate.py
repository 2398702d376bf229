import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="The edge of divergence",
    level="challenge",
    points=3,
    minutes=12,
    lesson="gradient-descent",
    statement=r"""
    You are fitting a line with no intercept, $\hat y = kx$, by gradient descent on the MSE. The
    values of the feature are in `feature`. Every positive learning rate below a certain limit
    converges, and every rate above it diverges unless you happen to start at the minimum. What is
    the limit? You do not need the targets.
    """,
    decimals=4,
    hints=[
        r"The derivative of the cost is $2k \cdot \text{mean}(x^2) - 2 \cdot \text{mean}(xy)$. It "
        "is zero at the best slope, $k^*$.",
        r"So the derivative equals $2 \cdot \text{mean}(x^2) \, (k - k^*)$. By what number does "
        "one step multiply the distance $k - k^*$?",
        "The distance shrinks as long as that number lies between −1 and 1.",
    ],
    explanation=r"""
    One step multiplies the distance from the best slope by $1 - 2 \eta \cdot \text{mean}(x^2)$.
    That factor reaches $-1$ when $\eta = 1 / \text{mean}(x^2)$, and beyond it each step lands
    further away than the last.

    The targets decide where the minimum is, and the feature decides how sharply the bowl curves.
    Measure the feature in units ten times smaller, and the limit falls a hundredfold. A
    standardised feature has $\text{mean}(x^2) = 1$, so its limit is always 1.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {"feature": np.append(rng.integers(1, 4, 3), rng.integers(5, 10))}


@exercise.solution
def compute_answer(feature: Array) -> float:
    return float(1 / np.mean(feature**2))


@exercise.mistake
def returns_optimal_rate(feature: Array) -> float:
    """This rate lands on the minimum in one step. Larger rates overshoot and still converge, as
    long as each step ends closer than it began."""
    return compute_answer(feature) / 2


@exercise.mistake
def omits_factor_two(feature: Array) -> float:
    """This is twice the limit. The derivative of the MSE has a factor of 2."""
    return 2 * compute_answer(feature)


@exercise.mistake
def squares_mean(feature: Array) -> float:
    """You squared the mean of the feature. The curvature depends on the mean of its squares."""
    return float(1 / np.mean(feature) ** 2)
