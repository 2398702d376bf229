import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Fit a line",
    level="warm-up",
    points=1,
    minutes=6,
    lesson="simple-linear-regression",
    statement=r"""
    Write `fit_line(x, y)`, which returns the pair `(k, b)`: the slope and the intercept of the
    least-squares line $\hat y = kx + b$. Work from the formula, without a library's fit.

    `x` and `y` are 1-D numpy arrays of the same length, and `x` holds at least two different
    values. They hold integers or floats, of any sign and size, and a point may be repeated. Leave
    both unchanged.

    For example:

    ```python
    x = np.array([0, 1, 2])
    y = np.array([1, 2, 6])
    fit_line(x, y)  # returns (2.5, 0.5)
    ```
    """,
    hints=[
        r"The best line passes through the means $(\bar x, \bar y)$. Find the slope first, and the "
        "intercept follows.",
        "Subtract its mean from each of `x` and `y`. The slope is the sum of their products, "
        "divided by the sum of the squares of the centred `x`.",
    ],
    explanation=r"""
    Centring moves the origin to $(\bar x, \bar y)$, a point that the best line must pass through.
    That leaves only the slope to find. The residuals have to be uncorrelated with $x$, and solving
    that condition for $k$ gives the ratio of the two sums.

    The intercept then takes us back to the original origin: start at $\bar y$ and follow the line
    from $\bar x$ to zero.
    """,
    forbid=[
        "LinearRegression",
        "polyfit",
        "scipy.stats.linregress",
        "scipy.optimize.curve_fit",
        "statistics.linear_regression",
        "statsmodels.api.OLS",
    ],
    equivalent_mutants={
        "y - y.mean() -> y + y.mean()": (
            "The centred x sums to zero, so a constant added to y has no effect."
        ),
        "y.mean() -> y.sum()": (
            "The centred x sums to zero, so a constant added to y has no effect."
        ),
    },
)


@exercise.solution
def fit_line(x: Array, y: Array) -> Value:
    """Return the slope and the intercept of the least-squares line."""
    x, y = np.asarray(x), np.asarray(y)
    x_centred, y_centred = x - x.mean(), y - y.mean()
    k = np.sum(x_centred * y_centred) / np.sum(x_centred**2)
    return k, y.mean() - k * x.mean()


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0.0, 1.0, 2.0]), np.array([1.0, 2.0, 6.0])
    yield np.array([1.0, 3.0]), np.array([8.0, 2.0])
    yield np.array([1.0, 2.0, 4.0]), np.array([5.0, 5.0, 5.0])
    for n in (3, 4, 5, 6, 8, 12, 20, 50):
        x = rng.permutation(2 * n)[:n].astype(float)
        yield x, (rng.normal() * x + rng.normal(5, 3, n)).round(1)
    x, y = np.array([3, -2, 0, 3, -2, 7]), np.array([1, 4, 0, 1, 6, -5])  # with a repeated point
    for scale in (1, -1e-9, 1e9):  # 1 keeps the integer dtype
        yield x * scale, y * scale
    yield x + 2000, y / 4
    yield x * 1e4, y


@exercise.mistake
def swaps_slope_and_intercept(x: Array, y: Array) -> Value:
    """The two numbers are right, in the wrong order. Return the slope first."""
    return fit_line(x, y)[::-1]


@exercise.mistake
def skips_centring(x: Array, y: Array) -> Value:
    """This slope belongs to a line through the origin. Subtract the means from x and y before you
    multiply."""
    k = x @ y / (x @ x)
    return k, y.mean() - k * x.mean()


@exercise.mistake
def uses_mean_as_intercept(x: Array, y: Array) -> Value:
    """The slope is right, but the mean of y is the line's height at the mean of x. The intercept
    is its height at x = 0."""
    return fit_line(x, y)[0], y.mean()


@exercise.mistake
def mixes_divisors(x: Array, y: Array) -> Value:
    """The slope is too steep by a factor of n / (n - 1). np.cov divides by n - 1 and np.var by n:
    use the same divisor in both, or plain sums."""
    k = np.cov(x, y)[0, 1] / np.var(x)
    return k, y.mean() - k * x.mean()


@exercise.mistake
def adds_slope_term(x: Array, y: Array) -> Value:
    """The slope is right, but you added k times the mean of x. The intercept is the mean of y minus
    that."""
    k = fit_line(x, y)[0]
    return k, y.mean() + k * x.mean()
