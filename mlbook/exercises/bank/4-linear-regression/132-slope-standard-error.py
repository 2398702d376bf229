import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The standard error of a slope",
    level="core",
    points=2,
    minutes=10,
    lesson="standard-errors",
    statement="""
    Write `estimate_slope(x, y)`. It fits the least-squares line, with an intercept, and returns the
    pair `(slope, std_error)`, with the usual standard error of the slope.

    `x` and `y` are 1-D numpy arrays with at least three points, and `x` holds at least two
    different values.

    ```python
    x = np.array([1, 2, 3, 4, 5])
    y = np.array([4, 3, 7, 11, 10])
    estimate_slope(x, y)  # returns about (2.0, 0.577)
    ```
    """,
    hints=[
        "Centre `x` and `y`. The residuals are then `y_centred - slope * x_centred`.",
        "Estimate the noise from the sum of squared residuals, divided by the degrees of freedom.",
    ],
    explanation="""
    The standard error is the size of the noise, $s$, divided by the square root of the sum of
    squared deviations of $x$. That sum grows with the number of points and with their spread, so
    both make the slope more certain.
    """,
    forbid=["LinearRegression", "scipy.stats.linregress"],
)


@exercise.solution
def estimate_slope(x: Array, y: Array) -> Value:
    """Return the least-squares slope and its standard error."""
    x_centred, y_centred = x - x.mean(), y - y.mean()
    slope = np.sum(x_centred * y_centred) / np.sum(x_centred**2)
    residuals = y_centred - slope * x_centred
    noise_variance = np.sum(residuals**2) / (len(x) - 2)
    return slope, np.sqrt(noise_variance / np.sum(x_centred**2))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([1, 2, 3, 4, 5]), np.array([4, 3, 7, 11, 10])
    yield np.array([2, 0, 0]), np.array([-6, 1, 3])
    yield np.array([-1, 0, 1]), np.array([0, 3, 0])
    for row_count in range(4, 20):
        x = rng.normal(5, 4, row_count).round(1)
        y = (rng.normal() * x + rng.normal(10, 3, row_count)).round(1)
        yield x * [1, 100, 0.01][row_count % 3], y


@exercise.mistake
def divides_by_n(x: Array, y: Array) -> Value:
    """You divided the squared residuals by n. A line leaves n - 2 degrees of freedom."""
    slope, std_error = estimate_slope(x, y)
    return slope, std_error * np.sqrt((len(x) - 2) / len(x))


@exercise.mistake
def divides_by_n_minus_one(x: Array, y: Array) -> Value:
    """You divided by n - 1. The line fits two numbers, which leaves n - 2 degrees of freedom."""
    slope, std_error = estimate_slope(x, y)
    return slope, std_error * np.sqrt((len(x) - 2) / (len(x) - 1))


@exercise.mistake
def returns_noise_estimate(x: Array, y: Array) -> Value:
    """This is s, the size of the noise. Divide it by the square root of the sum of squared
    deviations of x."""
    slope, std_error = estimate_slope(x, y)
    return slope, std_error * np.sqrt(len(x) * x.var())


@exercise.mistake
def returns_variance(x: Array, y: Array) -> Value:
    """This is the variance of the slope. The standard error is its square root."""
    slope, std_error = estimate_slope(x, y)
    return slope, std_error**2
