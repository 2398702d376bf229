import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Find the feature that gives the label away",
    level="core",
    points=2,
    minutes=10,
    lesson="odds-ratios",
    statement="""
    A fit has failed with an error about separation. Before you add a penalty, you want to know
    whether any one feature is to blame.

    Say that a feature separates the classes if it is not constant, and either every positive's
    value is at least as large as every negative's, or every positive's value is at most as large as
    every negative's. The classes may touch at one value: that too leaves no best fit.

    Write `separating_features(X, y)`. `X` is a numpy array of shape $(n, d)$ that holds integers or
    floats, of any sign and size. Compare its values exactly: a column is constant only if they are
    all equal. `y` holds $n$ labels, with at least one 0 and one 1. Return a list of $d$ booleans,
    `True` for each column that separates the classes on its own.

    For example:

    ```python
    X = np.array([[1, 5, 7], [2, 9, 7], [2, 6, 7], [4, 8, 7]])
    y = np.array([0, 0, 1, 1])
    separating_features(X, y)  # returns [True, False, False]
    ```
    """,
    hints=[
        "You need only four numbers for each column: the lowest and the highest value in each "
        "class.",
        "`X[y == 1].min(axis=0)` gives the positives' lowest value in every column at once.",
        "Check both directions, and then rule out the columns whose lowest and highest values "
        "are equal.",
    ],
    explanation="""
    Classes that only touch are said to be in quasi-complete separation. The usual cause is a rare
    0/1 column, such as a small airline none of whose flights happened to be late. The model can
    always do a little better by pushing that airline's probability closer to zero.

    If no column is to blame, the classes may still be separated by a combination of columns. That
    is what happens with the 30 measurements of the breast cancer data.
    """,
)


@exercise.solution
def separating_features(X: Array, y: Array) -> Value:
    """Return, for each column, whether it separates the classes on its own."""
    X, y = np.asarray(X), np.asarray(y)
    positives, negatives = X[y == 1], X[y == 0]
    is_above = positives.min(axis=0) >= negatives.max(axis=0)
    is_below = positives.max(axis=0) <= negatives.min(axis=0)
    is_varying = X.min(axis=0) < X.max(axis=0)
    return ((is_above | is_below) & is_varying).tolist()


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    y = np.array([0, 0, 1, 1])
    yield np.array([[1, 5, 7], [2, 9, 7], [2, 6, 7], [4, 8, 7]]), y
    for column in [
        [1, 2, 3, 4],
        [4, 3, 2, 1],
        [1, 3, 2, 4],
        [0, 0, 0, 1],
        [1, 0, 0, 0],
        [2, 2, 2, 2],
    ]:
        yield np.array(column)[:, None], y
    for n in range(5, 20):
        y = rng.permutation(np.arange(n) % 2)
        yield rng.integers(0, 4, (n, 3)) + np.outer(y, rng.integers(-4, 5, 3)), y
    yield np.full((3, 2), [0.1, 0.7]), np.array([0, 1, 1])  # the computed variance is not exactly 0
    yield np.array([[1, 2, 0], [3, 1, 0], [2, 3, 0]]), np.array([0, 1, 0])
    X, y = (
        np.array([[1, 5, 6, 0], [3, 2, 6, 3], [0, 4, 6, 4], [4, 2, 6, 5]]),
        np.array([0, 1, 0, 1]),
    )
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        yield X * scale + offset, y


@exercise.mistake
def checks_one_direction(X: Array, y: Array) -> Value:
    """You look only for positives that lie above the negatives. A feature separates just as well
    when they lie below."""
    return (X[y == 1].min(axis=0) >= X[y == 0].max(axis=0)) & (np.ptp(X, axis=0) > 0)


@exercise.mistake
def requires_gap(X: Array, y: Array) -> Value:
    """You require a gap between the classes. They also count as separated when they touch at one
    value."""
    return (X[y == 1].min(axis=0) > X[y == 0].max(axis=0)) | (
        X[y == 1].max(axis=0) < X[y == 0].min(axis=0)
    )


@exercise.mistake
def accepts_constant_columns(X: Array, y: Array) -> Value:
    """A constant column passes both comparisons, but it says nothing about the label. Return False
    for it."""
    return np.array(separating_features(X, y)) | (np.ptp(X, axis=0) == 0)


@exercise.mistake
def compares_deviation_with_zero(X: Array, y: Array) -> Value:
    """You find constant columns by their standard deviation, which rounding can leave just above
    zero. Test whether a column's smallest value equals its largest."""
    return accepts_constant_columns(X, y) & (X.std(axis=0) > 0)
