import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="An interval for one new example",
    level="core",
    points=2,
    minutes=12,
    lesson="standard-errors",
    statement="""
    Write `compute_prediction_interval(x, y, x_new, multiplier)`. It fits the least-squares line to
    `x` and `y`, and returns `(low, high)`: the prediction interval for one new example whose
    feature is the number `x_new`. `multiplier` is $t^*$, which the caller has looked up.

    `x` and `y` are 1-D numpy arrays with at least three points, and `x` holds at least two
    different values.

    ```python
    x = np.array([1, 2, 3, 4, 5])
    y = np.array([4, 3, 7, 11, 10])
    compute_prediction_interval(x, y, 4, 3.18)  # returns about (2.38, 15.62)
    ```
    """,
    hints=[
        "You need the prediction at `x_new`, and $s$ from the residuals, with $n - 2$ degrees of "
        "freedom.",
        "Three terms stand under the square root: the new example's noise, the error in the line's "
        "height, and the error in its slope.",
    ],
    explanation="""
    The interval is narrowest at the mean of $x$, and widens to each side because an error in the
    slope matters more there. It widens only by what the formula knows of. Outside the range of the
    data the line itself may be wrong, and no term allows for that.
    """,
    forbid=["LinearRegression"],
)


@exercise.solution
def compute_prediction_interval(x: Array, y: Array, x_new: float, multiplier: float) -> Value:
    """Return the ends of the prediction interval at x_new."""
    n, x_centred, y_centred = len(x), x - x.mean(), y - y.mean()
    x_squares = np.sum(x_centred**2)
    slope = np.sum(x_centred * y_centred) / x_squares
    s = np.sqrt(np.sum((y_centred - slope * x_centred) ** 2) / (n - 2))
    distance = x_new - x.mean()
    prediction = y.mean() + slope * distance
    margin = multiplier * s * np.sqrt(1 + 1 / n + distance**2 / x_squares)
    return prediction - margin, prediction + margin


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([1, 2, 3, 4, 5]), np.array([4, 3, 7, 11, 10]), 4, 3.18
    yield np.array([2, 0, 0]), np.array([-6, 1, 3]), 0, 2
    for row_count in range(4, 20):
        x = rng.normal(5, 4, row_count).round(1)
        y = (rng.normal() * x + rng.normal(10, 3, row_count)).round(1)
        scale = [1, 1000, 0.01][row_count % 3]
        yield x, y * scale, round(rng.uniform(-10, 20), 1), round(rng.uniform(1.5, 3), 2)


def _scale_interval(interval: Value, factor: float) -> Value:
    centre = np.mean(interval)
    return tuple(centre + factor * (np.array(interval) - centre))


def _compute_leverage(x: Array, x_new: float) -> float:
    return float((1 + (x_new - x.mean()) ** 2 / x.var()) / len(x))


@exercise.mistake
def omits_noise(x: Array, y: Array, x_new: float, multiplier: float) -> Value:
    """This is the confidence interval for the mean. Add the 1 under the square root, for the new
    example's own noise."""
    leverage = _compute_leverage(x, x_new)
    interval = compute_prediction_interval(x, y, x_new, multiplier)
    return _scale_interval(interval, np.sqrt(leverage / (1 + leverage)))


@exercise.mistake
def omits_line_error(x: Array, y: Array, x_new: float, multiplier: float) -> Value:
    """Your interval allows for the noise alone. The line is an estimate too: include the other two
    terms under the square root."""
    interval = compute_prediction_interval(x, y, x_new, multiplier)
    return _scale_interval(interval, 1 / np.sqrt(1 + _compute_leverage(x, x_new)))


@exercise.mistake
def divides_by_n(x: Array, y: Array, x_new: float, multiplier: float) -> Value:
    """You used the RMSE for s. Divide the squared residuals by n - 2."""
    interval = compute_prediction_interval(x, y, x_new, multiplier)
    return _scale_interval(interval, np.sqrt((len(x) - 2) / len(x)))
