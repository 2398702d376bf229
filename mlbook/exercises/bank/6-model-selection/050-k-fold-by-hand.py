import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Cross-validate a line",
    level="core",
    points=2,
    minutes=12,
    lesson="cross-validation",
    statement="""
    Write `cross_validate_line(x, y, k)`, which returns the `k` validation MSEs of a least-squares
    line, one for each fold in order.

    `x` and `y` are 1-D numpy arrays, and `k` is from 2 to their length. Do not shuffle. The folds
    are consecutive blocks of rows, and if they cannot be equal, the first ones have one row more,
    as `np.array_split` makes them. Every training set has at least two distinct values of `x`.

    `np.polyfit(x, y, 1)` returns the slope and the intercept of a line.

    ```python
    x, y = np.array([0, 1, 2, 3]), np.array([0, 1, 2, 5])
    cross_validate_line(x, y, 2)  # returns [10, 2]
    ```
    """,
    hints=[
        "Split the row indices, `np.arange(len(y))`, and loop over the folds.",
        "`np.delete(x, fold)` is `x` without the rows of that fold. Fit a new line in every pass.",
    ],
    explanation="""
    Each row is predicted once, by a line that was fitted without it. The mean of the results is the
    cross-validated MSE. With `k` equal to the number of rows, this is leave-one-out
    cross-validation.
    """,
    forbid=["cross_val_score", "cross_validate", "cross_val_predict"],
)


@exercise.solution
def cross_validate_line(x: Array, y: Array, k: int) -> Value:
    """Return the validation MSE of a least-squares line on each of k consecutive folds."""
    errors = []
    for fold in np.array_split(np.arange(len(y)), k):
        slope, intercept = np.polyfit(np.delete(x, fold), np.delete(y, fold), 1)
        errors.append(np.mean((y[fold] - slope * x[fold] - intercept) ** 2))
    return np.array(errors)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0, 1, 2, 3]), np.array([0, 1, 2, 5]), 2
    yield np.array([1, -2, 1, 0, 4]), np.array([3, 0, -1, 3, 2]), 5
    for row_count, k in [(5, 2), (6, 3), (8, 3), (14, 5), (20, 4)]:
        for scale in (1, 1000):
            x = rng.permutation(row_count) / 2 - 2
            yield x, scale * (x + rng.normal(size=row_count)).round(1), k


@exercise.mistake
def fits_all_rows(x: Array, y: Array, k: int) -> Value:
    """You fitted the line to all the rows, so no fold was held out. Fit it again for each fold,
    without that fold."""
    squares = (y - np.polyval(np.polyfit(x, y, 1), x)) ** 2
    return [fold.mean() for fold in np.array_split(squares, k)]


@exercise.mistake
def returns_mean_error(x: Array, y: Array, k: int) -> Value:
    """This is the mean over the folds. Return the error of each fold."""
    return np.mean(cross_validate_line(x, y, k))
