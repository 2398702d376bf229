import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="MSE, RMSE and MAE",
    level="warm-up",
    points=1,
    minutes=5,
    lesson="loss-and-cost",
    statement="""
    Write `three_costs(y_true, y_pred)`, which returns three numbers in this order: the mean squared
    error, the root mean squared error and the mean absolute error. The arguments are 1-D numpy
    arrays of the same length, with at least one example. They hold integers or floats, of any sign
    and size. Do not round the results.

    For example:

    ```python
    y_true = np.array([4, 2])
    y_pred = np.array([3, 9])
    three_costs(y_true, y_pred)  # returns (25, 5, 4)
    ```
    """,
    hints=[
        "All three start from the residuals, `y_true - y_pred`.",
        "Turn each residual into a loss before you take the mean. The square root comes last.",
    ],
    explanation="""
    The order of the operations is what matters. Squaring or taking the absolute value comes
    before the mean, so that errors of opposite sign cannot cancel. The square root comes after
    it, and restores the target's units.

    The RMSE is never below the MAE, and they are equal only when all the errors have the same
    size. An RMSE far above the MAE tells you that a few large errors dominate.
    """,
    forbid=["mean_squared_error", "root_mean_squared_error", "mean_absolute_error"],
    atol=0,
)


@exercise.solution
def three_costs(y_true: Array, y_pred: Array) -> Value:
    """Return the MSE, the RMSE and the MAE."""
    y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
    residuals = y_true - y_pred
    mse = np.mean(residuals**2)
    return mse, np.sqrt(mse), np.mean(np.abs(residuals))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([4.0, 2.0]), np.array([3.0, 9.0])
    yield np.array([1.0, 5.0]), np.array([1.0, 5.0])
    yield np.array([2.0]), np.array([5.0])
    for n in range(3, 15):
        yield rng.normal(10, 5, n).round(1), rng.normal(10, 5, n).round(1)
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        y_true, y_pred = np.array([3, 0, 3, 6, 1]), np.array([1, 4, 1, 6, 2])
        yield y_true * scale + offset, y_pred * scale + offset
    yield np.array([4, 0, -2]), np.array([3.5, 0.25, 1.0])


@exercise.mistake
def sums_losses(y_true: Array, y_pred: Array) -> Value:
    """You added the losses up. A cost is their mean, so divide by the number of examples."""
    residuals = y_true - y_pred
    return np.sum(residuals**2), np.sqrt(np.sum(residuals**2)), np.sum(np.abs(residuals))


@exercise.mistake
def uses_standard_deviation(y_true: Array, y_pred: Array) -> Value:
    """Your RMSE is the standard deviation of the residuals, which ignores any error that all the
    predictions share. Take the square root of the MSE."""
    mse, _, mae = three_costs(y_true, y_pred)
    return mse, np.std(y_true - y_pred), mae


@exercise.mistake
def takes_root_before_mean(y_true: Array, y_pred: Array) -> Value:
    """Your RMSE equals the MAE, because the square root undid each square before the mean was
    taken. Take the mean first."""
    mse, _, mae = three_costs(y_true, y_pred)
    return mse, mae, mae


@exercise.mistake
def takes_abs_after_mean(y_true: Array, y_pred: Array) -> Value:
    """In your MAE, errors of opposite sign cancel. Take the absolute value of each residual
    before the mean."""
    mse, rmse, _ = three_costs(y_true, y_pred)
    return mse, rmse, abs(np.mean(y_true - y_pred))
