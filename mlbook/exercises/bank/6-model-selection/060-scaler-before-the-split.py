import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Fix the analysis: scaling",
    level="core",
    points=2,
    minutes=10,
    lesson="cross-validation",
    statement="""
    A colleague prepares features for a linear model with `split_and_scale(X, train_count)`. The
    first `train_count` rows of the 2-D numpy array `X` are the training set, and the rest are the
    test set. The function returns both parts, standardised.

    She notices that correcting a typing error in a *test* row changes the fitted coefficients. Find
    the fault, and fix it.

    Both parts have at least one row. Standard deviations divide by the number of rows, as `np.std`
    does. If a column is constant in the rows that the scaling is learned from, divide it by 1. Test
    the values themselves for that, since rounding can give equal values a variance just above zero.

    ```python
    X = np.array([[1], [3], [8]])
    split_and_scale(X, 2)  # returns ([[-1], [1]], [[6]])
    ```
    """,
    hints=[
        "Which rows go into the means and the standard deviations?",
        "The test rows must be transformed with the same numbers as the training rows.",
    ],
    explanation="""
    The scaler was fitted before the split, so the test rows influenced the training features. Learn
    the means and standard deviations from the training rows, and apply them to both parts. The test
    columns then need not have a mean of 0, and that is correct: the model must see a given raw
    value as the same number wherever it occurs.
    """,
)


@exercise.stub
def scale_before_splitting(X: Array, train_count: int) -> Value:
    """Return the standardised training rows and test rows."""
    means, scales = X.mean(axis=0), X.std(axis=0)
    is_constant = X.min(axis=0) == X.max(axis=0)
    Z = (X - means) / np.where(is_constant, 1, scales)
    return Z[:train_count], Z[train_count:]


@exercise.solution
def split_and_scale(X: Array, train_count: int) -> Value:
    """Return the standardised training rows and test rows."""
    X_train = X[:train_count]
    means, scales = X_train.mean(axis=0), X_train.std(axis=0)
    is_constant = X_train.min(axis=0) == X_train.max(axis=0)
    Z = (X - means) / np.where(is_constant, 1, scales)
    return Z[:train_count], Z[train_count:]


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([[1], [3], [8]]), 2
    yield np.array([[5, 0], [5, -4], [7, 1], [2, 2]]), 2
    yield np.array([[2, 3], [4, 0]]), 1
    yield np.array([[0.1], [0.1], [0.1], [0.6]]), 3  # np.std of the training rows is about 1e-17.
    for row_count, column_count in [(6, 1), (8, 2), (12, 3)]:
        for scale in (0.001, 1, 1000):
            yield scale * rng.normal(2, 3, (row_count, column_count)).round(2), row_count - 3


@exercise.mistake
def scales_parts_separately(X: Array, train_count: int) -> Value:
    """You standardised the test rows with their own means and standard deviations. Use those of the
    training rows."""
    return tuple(split_and_scale(part, len(part))[0] for part in np.split(X, [train_count]))


@exercise.mistake
def fixes_only_means(X: Array, train_count: int) -> Value:
    """The means now come from the training rows, but the standard deviations still use every
    row."""
    scales = X.std(axis=0)
    Z = (X - X[:train_count].mean(axis=0)) / np.where(scales == 0, 1, scales)
    return Z[:train_count], Z[train_count:]


@exercise.mistake
def detects_constants_in_all_rows(X: Array, train_count: int) -> Value:
    """You looked for constant columns in all the rows. Use the training rows for that too."""
    X_train = X[:train_count]
    scales = np.where(np.ptp(X, axis=0) == 0, 1, X_train.std(axis=0))
    Z = (X - X_train.mean(axis=0)) / scales
    return Z[:train_count], Z[train_count:]


@exercise.mistake
def compares_deviation_with_zero(X: Array, train_count: int) -> Value:
    """Rounding can give a constant column a standard deviation just above 0. Compare the minimum
    of its training rows with their maximum."""
    X_train = X[:train_count]
    scales = X_train.std(axis=0)
    Z = (X - X_train.mean(axis=0)) / np.where(scales == 0, 1, scales)
    return Z[:train_count], Z[train_count:]
