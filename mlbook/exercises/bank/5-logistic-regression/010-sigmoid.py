import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The sigmoid",
    level="warm-up",
    points=1,
    minutes=6,
    lesson="logistic-regression",
    statement=r"""
    A linear model can give any number $z$, and a decision needs a probability. The sigmoid turns
    one into the other:

    $$\sigma(z) = \frac{1}{1 + e^{-z}}.$$

    Write `sigmoid(z)`. `z` is a numpy array of floats, with one or more dimensions. Return an array
    of the same shape with the sigmoid of each element, and leave `z` unchanged. A confident model
    can give $z = 1000$ or $z = -1000$, so the result must be finite, never NaN, for every finite
    `z`.

    For example:

    ```python
    z = np.array([-1000.0, 0.0, 1000.0])
    sigmoid(z)  # returns [0, 0.5, 1]
    ```
    """,
    hints=[
        "`np.exp` works on a whole array at once, which `math.exp` does not.",
        "`np.exp(1000)` overflows to infinity. One divided by infinity is 0, which is harmless, "
        "but infinity divided by infinity is NaN.",
        r"To avoid even the overflow, compute only $e^{-|z|}$. For negative $z$, multiply the top "
        r"and bottom of the formula by $e^{z}$.",
    ],
    explanation=r"""
    The formula as it stands, `1 / (1 + np.exp(-z))`, passes. At $z = -1000$ the exponential
    overflows to infinity, numpy warns, and the division still gives 0.

    On paper $e^z / (1 + e^z)$ is the same function, but at $z = 1000$ it computes infinity over
    infinity, which is NaN. Each form is safe on the side where its exponent is negative. The
    solution uses each on its safe side, so nothing overflows and there is no warning.
    """,
    forbid=["sigmoid", "scipy.special.expit"],
    equivalent_mutants={
        "z >= 0 -> z > 0": "Both forms give 0.5 when z is 0.",
    },
)


@exercise.solution
def sigmoid(z: Array) -> Value:
    """Return 1 / (1 + exp(-z)) for each element of z."""
    z = np.asarray(z)
    exponential = np.exp(-np.abs(z))  # between 0 and 1, so it cannot overflow
    return np.where(z >= 0, 1 / (1 + exponential), exponential / (1 + exponential))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0.0])
    yield np.array([2.0])
    yield np.array([-2.0])
    yield np.array([-1000.0, 0.0, 1000.0])
    yield np.array([-1e308, -40.0, 40.0, 1e308])
    yield np.array([[-1.0, 0.5], [3.0, -12.0]])
    for n in range(2, 22):
        yield rng.normal(0, 4, n).round(2)
    yield np.array([-750.0, -710.0, -17.0, -1e-5, 1e-5, 13.0, 710.0, 750.0])
    yield np.array([[3.0], [3.0], [-1.0]])
    yield rng.normal(0, 4, (2, 1, 3)).round(2)


@exercise.mistake
def reverses_sign(z: Array) -> Value:
    """This is the sigmoid of -z, which falls as z rises. The exponent needs a minus sign."""
    return sigmoid(-z)


@exercise.mistake
def overflows_numerator(z: Array) -> Value:
    """For a large z, exp(z) / (1 + exp(z)) is infinity over infinity, which is NaN. Use a form in
    which the top cannot overflow."""
    return np.exp(z) / (1 + np.exp(z))


@exercise.mistake
def omits_parentheses(z: Array) -> Value:
    """This is 1 + exp(-z): Python divides before it adds. Put the denominator in brackets."""
    return 1 + np.exp(-z)
