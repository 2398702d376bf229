import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Is this the best line?",
    level="challenge",
    points=3,
    minutes=20,
    lesson="simple-linear-regression",
    statement=r"""
    Here are points, and someone drew the line $\hat y = kx + b$ through them. Write
    `is_best_line(x, y, k, b)`, which returns `True` if no other line has a lower mean squared
    error, and `False` otherwise. Try to decide from the residuals, without fitting a line.

    `x` and `y` are 1-D numpy arrays with 1 to 1,000 points, and `y` is never all zeros. Your
    function has to cope with three things.

    - **Any units.** The values of `x` and of `y` may be billions or billionths, integers or
      floats. Like timestamps, those of `x` may be far from zero and close together.
    - **Rounding.** Let $m$ be the largest absolute value in `y`. A line that should pass predicts
      within $10^{-10} m$ of a best line at every point. A line that should fail is off by at least
      $10^{-3} m$ at some point.
    - **Ties.** If every `x` is the same, many lines share the lowest error, and each of them
      counts as the best.

    For example:

    ```python
    x = np.array([0, 1, 2])
    y = np.array([1, 2, 6])
    is_best_line(x, y, 2.5, 0.5)  # returns True
    is_best_line(x, y, 2, 1)  # returns False
    ```
    """,
    hints=[
        "There are two conditions: the residuals average zero, and they have no trend with `x`.",
        "Standardise `x` before you multiply it by the residuals. Both means are then in the units "
        "of `y`, and can be compared with a tolerance such as `1e-6 * np.abs(y).max()`.",
        "If every `x` is the same, it cannot be standardised. Tilting the line about that `x` "
        "changes no prediction, so which condition is left?",
    ],
    explanation="""
    The cost is convex, so a line is the best exactly when both derivatives are zero: the residuals
    average zero and are uncorrelated with x.

    The rest is about what "zero" means on a computer. A fixed tolerance passes every line when y
    is tiny and can fail the best one when y is huge, so the tolerance has to scale with y.
    Standardising takes the units of x out of the second condition. Centring matters too: if x is
    far from zero, an uncentred sum mostly repeats the first condition, and hides the tilt.

    With a single value of x, the second sum is that value times the first, and says nothing new.
    Any line through the mean of y at that x is as good as a line can be.
    """,
    forbid=["LinearRegression"],
    equivalent_mutants={
        "abs(height) <= tolerance -> abs(height) < tolerance": (
            "The statement allows no line near the tolerance."
        ),
        "abs(tilt) <= tolerance -> abs(tilt) < tolerance": (
            "The statement allows no line near the tolerance."
        ),
        "1e-06 * np.abs(y).max() -> 2e-06 * np.abs(y).max()": (
            "The statement allows no line near the tolerance."
        ),
        "residuals.mean() -> residuals.sum()": (
            "With at most 1,000 points, a sum stays between the statement's two limits."
        ),
        "np.mean(residuals * x_standardised) -> np.sum(residuals * x_standardised)": (
            "With at most 1,000 points, a sum stays between the statement's two limits."
        ),
        "x.std() or 1 -> x.std() or 2": "The divisor applies only when every centred x is 0.",
    },
)


@exercise.solution
def is_best_line(x: Array, y: Array, k: float, b: float) -> Value:
    """Return whether no line has a lower mean squared error than k * x + b."""
    x, y = np.asarray(x), np.asarray(y)
    residuals = y - (k * x + b)
    height = residuals.mean()
    x_standardised = (x - x.mean()) / (x.std() or 1)
    tilt = np.mean(residuals * x_standardised)
    tolerance = 1e-6 * np.abs(y).max()
    return abs(height) <= tolerance and abs(tilt) <= tolerance


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    x, y = np.array([0.0, 1.0, 2.0]), np.array([1.0, 2.0, 6.0])
    for k, b in [(2.5, 0.5), (2.0, 1.0), (2.5, 1.5)]:
        yield x, y, k, b
    for k, b in [(0.0, 3.0), (0.5, 1.0), (-1.0, 7.0), (0.5, 2.0)]:
        yield np.full(3, 4.0), y, k, b
    yield np.zeros(3), y, 1.0, 3.0
    yield x, -y, -2.5, -0.5
    yield np.array([2.0]), np.array([5.0]), 1.0, 3.0
    yield x, np.full(3, 5.0), 0.0, 5.0
    yield x, np.array([0.1, 0.2, 0.3]), 0.1, 0.1
    tiny, huge = 1e-9, 1e9
    units = [(1, 1), (1, tiny), (2, tiny), (1, huge), (tiny, 1), (huge, 1), (huge, huge), (1, -1)]
    for x_unit, y_unit in units:
        x = rng.permutation(9)[:7].astype(float)
        y = (2 * x + rng.normal(5, 3, 7)).round(1)
        best_k, best_b = np.polyfit(x, y, 1)
        for intercept_error, slope_error in [(0, 0), (0.2, 0), (-0.2, 0), (0, 0.05), (0, -0.05)]:
            k, b = best_k + slope_error, best_b + intercept_error - slope_error * x.mean()
            yield x * x_unit, y * y_unit, float(k * y_unit / x_unit), float(b * y_unit)
    # Integers, with each line just inside one of the statement's two limits.
    x, y = np.array([2, 0, 1]), np.array([8, 0, 1])
    yield x, y, 4, -1
    for error in (7e-10, -7e-10, 9e-3, -9e-3):
        yield x, y, 4.0, -1 + error
        yield x, y, 4 + error, -1 - error
    yield np.full(3, 0.1), y, 10.0, 2.0
    # x is far from zero, relative to its spread.
    x, y = np.array([0.0, 1.0, 2.0]), np.array([1.0, 4.0, 1.0])
    yield x + 1e7, y, 0.0, 2 + 3e-10
    yield x + 1e7, y, 2**-7, 2 - 2**-7 * (1e7 + 1)


def compute_height_and_tilt(x: Array, y: Array, k: float, b: float) -> Array:
    residuals = y - (k * x + b)
    tilt = np.mean(residuals * (x - x.mean())) / (x.std() or 1)
    return np.array([abs(residuals.mean()), abs(tilt)])


@exercise.mistake
def checks_height_only(x: Array, y: Array, k: float, b: float) -> Value:
    """You check only that the residuals sum to zero, which is true of every line through the
    means. They must also be uncorrelated with x."""
    return compute_height_and_tilt(x, y, k, b)[0] <= 1e-6 * np.abs(y).max()


@exercise.mistake
def checks_tilt_only(x: Array, y: Array, k: float, b: float) -> Value:
    """You check only the tilt, so a line with the right slope passes at any height. The residuals
    must also sum to zero."""
    return compute_height_and_tilt(x, y, k, b)[1] <= 1e-6 * np.abs(y).max()


@exercise.mistake
def uses_fixed_tolerance(x: Array, y: Array, k: float, b: float) -> Value:
    """Your tolerance does not follow the units: when y is tiny, every line passes. Make it a
    fraction of the largest absolute value in y."""
    return compute_height_and_tilt(x, y, k, b).max() <= 1e-4


@exercise.mistake
def rejects_constant_x(x: Array, y: Array, k: float, b: float) -> Value:
    """When every x is the same you reject lines that are as good as any other, perhaps after
    dividing by zero. In that case only the height matters."""
    return x.min() < x.max() and is_best_line(x, y, k, b)


@exercise.mistake
def skips_standardising(x: Array, y: Array, k: float, b: float) -> Value:
    """Your test of the tilt depends on the units of x: when x is tiny, any tilt passes. Standardise
    x before you multiply it by the residuals."""
    height, tilt = compute_height_and_tilt(x, y, k, b)
    return max(height, tilt * x.std()) <= 1e-6 * np.abs(y).max()


@exercise.mistake
def uses_signed_scale(x: Array, y: Array, k: float, b: float) -> Value:
    """When y is negative your tolerance is negative too, and no line passes. Scale it by the
    largest absolute value in y."""
    return compute_height_and_tilt(x, y, k, b).max() <= 1e-6 * y.max()


@exercise.mistake
def compares_signed_height(x: Array, y: Array, k: float, b: float) -> Value:
    """You catch a line that is too low, and pass one that is too high. Take absolute values before
    you compare with the tolerance."""
    tolerance = 1e-6 * np.abs(y).max()
    return (
        np.mean(y - k * x - b) <= tolerance and compute_height_and_tilt(x, y, k, b)[1] <= tolerance
    )


@exercise.mistake
def skips_centring(x: Array, y: Array, k: float, b: float) -> Value:
    """You multiply the residuals by x without centring it. When x is far from zero, that mostly
    tests the height again, and a wrong tilt passes. Subtract the mean of x first."""
    residuals = y - (k * x + b)
    tilt = np.mean(residuals * x) / (np.abs(x).max() or 1)
    return max(abs(residuals.mean()), abs(tilt)) <= 1e-6 * np.abs(y).max()


@exercise.mistake
def scales_without_centring(x: Array, y: Array, k: float, b: float) -> Value:
    """You divide x by its standard deviation without centring it. When x is far from zero, that
    magnifies a rounding error in the height, and a best line fails. Subtract the mean first."""
    residuals = y - (k * x + b)
    tilt = np.mean(residuals * x) / x.std() if x.min() < x.max() else 0
    return max(abs(residuals.mean()), abs(tilt)) <= 1e-6 * np.abs(y).max()
