import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="An imputer",
    level="core",
    points=2,
    minutes=12,
    lesson="real-tables",
    statement="""
    Write `impute_rows(X_train, X_new)`, which prepares new rows as the lesson's imputer does. Both
    arguments are 2-D numpy arrays with the same columns, in which `np.nan` marks a missing value.
    Every column has at least one known training value.

    Return `X_new` with each missing value replaced by the training median of its column. On the
    right, add a 0/1 missing indicator for each column that has a missing value in `X_train`, in the
    order of the columns. Leave the arguments unchanged.

    ```python
    X_train = np.array([[100, 1], [120, 2], [np.nan, 3], [200, 10]])
    X_new = np.array([[np.nan, 5], [300, np.nan]])
    impute_rows(X_train, X_new)  # returns [[120, 5, 1], [300, 2.5, 0]]
    ```
    """,
    hints=[
        "`np.nanmedian` ignores missing values, and `np.isnan` finds them.",
        "`np.isnan(X_train).any(axis=0)` says which columns get an indicator. The values of the "
        "indicators come from `X_new`.",
    ],
    explanation="""
    The training rows decide both the fill values and which indicators exist, so any batch of new
    rows gets the same columns. An indicator for a column that is complete in training would be 0 in
    every training row, and the model could learn nothing about it.
    """,
    forbid=["SimpleImputer"],
)


@exercise.solution
def impute_rows(X_train: Array, X_new: Array) -> Value:
    """Return the imputed new rows, followed by their missing indicators."""
    is_missing = np.isnan(X_new)
    filled = np.where(is_missing, np.nanmedian(X_train, axis=0), X_new)
    return np.column_stack([filled, is_missing[:, np.isnan(X_train).any(axis=0)]])


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([[100], [120], [np.nan], [200]]), np.array([[np.nan], [300]])
    yield np.array([[1, 0], [2, -3]]), np.array([[np.nan, 0], [4, 1]])
    yield np.array([[1, np.nan], [2, 5]]), np.array([[3, 0]])
    for column_count in (2, 3, 4):
        for scale in (0.001, 1, 1000):
            X = scale * rng.normal(0, 5, (9, column_count)).round(1)
            X[1:-1][rng.random((7, column_count)) < 0.25] = np.nan
            yield X[:5], X[5:]


@exercise.mistake
def uses_new_medians(X_train: Array, X_new: Array) -> Value:
    """You imputed the medians of the new rows. Learn them from X_train."""
    result = impute_rows(X_train, X_new)
    result[:, : X_new.shape[1]] = np.where(np.isnan(X_new), np.nanmedian(X_new, axis=0), X_new)
    return result


@exercise.mistake
def uses_training_means(X_train: Array, X_new: Array) -> Value:
    """You imputed means. Use medians."""
    return impute_rows(np.where(np.isnan(X_train), np.nan, np.nanmean(X_train, axis=0)), X_new)


@exercise.mistake
def selects_indicators_from_new_rows(X_train: Array, X_new: Array) -> Value:
    """You added indicators for the columns with missing values in X_new. The model needs the same
    columns as in training, so X_train decides."""
    is_missing = np.isnan(X_new)
    filled = impute_rows(X_train, X_new)[:, : X_new.shape[1]]
    return np.column_stack([filled, is_missing[:, is_missing.any(axis=0)]])
