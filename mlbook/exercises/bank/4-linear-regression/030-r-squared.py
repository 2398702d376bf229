import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="R² for any predictions",
    level="core",
    points=2,
    minutes=8,
    lesson="simple-linear-regression",
    statement="""
    Write `r_squared(y_true, y_pred)`, which returns R²: one minus the ratio of the predictions'
    squared error to the squared error of always guessing the mean of `y_true`.

    The arguments are non-empty 1-D numpy arrays of the same length, and hold integers or floats, of
    any sign and size. The predictions can come from any model, so they may be worse than the mean.
    If every value of `y_true` is the same, the baseline makes no error and R² is undefined: return
    `np.nan`. Test the values themselves for that, since rounding can give equal values a variance
    just above zero.

    For example:

    ```python
    y_true = np.array([1, 2, 3])
    y_pred = np.array([2, 3, 4])
    r_squared(y_true, y_pred)  # returns -0.5
    ```
    """,
    hints=[
        "You need two sums of squares: of `y_true - y_pred`, and of `y_true` less its own mean.",
        "Test for the undefined case before you divide. All the values are the same when the "
        "smallest equals the largest.",
    ],
    explanation="""
    The ratio is the share of the baseline's squared error that the model still makes, and R² is
    the rest. Nothing stops the ratio from exceeding 1, so R² has no lower limit.

    For a least-squares line on its own training data, R² equals the squared correlation of the
    target and the prediction, which is where the name comes from. In general it does not. The
    predictions in the example are perfectly correlated with the target, and every one is too high.
    """,
    forbid=["r2_score"],
)


@exercise.solution
def r_squared(y_true: Array, y_pred: Array) -> Value:
    """Return the share of the baseline's squared error that the predictions remove."""
    y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
    if y_true.min() == y_true.max():
        return np.nan
    model_error = np.sum((y_true - y_pred) ** 2)
    baseline_error = np.sum((y_true - y_true.mean()) ** 2)
    return 1 - model_error / baseline_error


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    y = np.array([1.0, 2.0, 3.0])
    for y_pred in ([2.0, 3.0, 4.0], [1.0, 2.0, 3.0], [2.0, 2.0, 2.0], [1.0, 2.0, 4.0]):
        yield y, np.array(y_pred)
    yield np.full(3, 2.0), y
    yield np.full(3, 2.0), np.full(3, 2.0)
    for n in (4, 6, 10, 30):
        for noise in (1, 6):
            y = rng.normal(10, 4, n).round(1)
            yield y, (y + rng.normal(0.5, noise, n)).round(1)
    yield np.full(3, 0.1), np.array([1.0, 2.0, 3.0])  # the computed variance is not exactly 0
    yield np.array([0, 0, 0]), np.array([1, 0, 2])
    yield np.array([1, 3, 1]), np.array([2.5, 2.5, 0.0])
    for scale, offset in [(1, 0), (1e-9, 0), (-1e9, 0), (1.0, 1e6)]:
        yield np.array([3, -2, 0, 3]) * scale + offset, np.array([1, -1, 0, 4]) * scale + offset


@exercise.mistake
def squares_correlation(y_true: Array, y_pred: Array) -> Value:
    """This is the squared correlation, which does not notice predictions that are all too high or
    too low. Compare the two sums of squared errors."""
    return np.corrcoef(y_true, y_pred)[0, 1] ** 2


@exercise.mistake
def returns_unexplained_fraction(y_true: Array, y_pred: Array) -> Value:
    """This is the share of the squared error that remains. R² is the share removed: subtract it
    from 1."""
    return 1 - r_squared(y_true, y_pred)


@exercise.mistake
def clips_at_zero(y_true: Array, y_pred: Array) -> Value:
    """You stopped at 0. Predictions that are worse than the mean have a negative R²."""
    return np.maximum(r_squared(y_true, y_pred), 0)


@exercise.mistake
def divides_by_zero(y_true: Array, y_pred: Array) -> Value:
    """When every target is the same you divide by zero. Return np.nan for that case."""
    return 1 - np.mean((y_true - y_pred) ** 2) / y_true.var()


@exercise.mistake
def uses_mean_of_predictions(y_true: Array, y_pred: Array) -> Value:
    """Your baseline guesses the mean of the predictions. It should guess the mean of y_true."""
    if y_true.min() == y_true.max():
        return np.nan
    return 1 - np.sum((y_true - y_pred) ** 2) / np.sum((y_true - y_pred.mean()) ** 2)


@exercise.mistake
def returns_zero_if_undefined(y_true: Array, y_pred: Array) -> Value:
    """When every target is the same, R² is undefined. Return NaN: 0 would say that the model is as
    good as the baseline."""
    return np.nan_to_num(r_squared(y_true, y_pred))


@exercise.mistake
def compares_variance_with_zero(y_true: Array, y_pred: Array) -> Value:
    """You test whether a sum of squares is zero, but the mean of three 0.1s rounds to a little more
    than 0.1, so it is not. Test whether the smallest target equals the largest."""
    return 1 - np.mean((y_true - y_pred) ** 2) / y_true.var() if y_true.var() else np.nan
