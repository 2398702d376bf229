import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The two by two table",
    level="warm-up",
    points=1,
    minutes=6,
    lesson="confusion-matrix",
    statement="""
    A daily report shows the confusion matrix of the day's predictions. It must keep its shape on a
    quiet day, when no flight is late and no warning is sent.

    Write `two_by_two(y_true, y_pred)`. Both arguments are non-empty numpy arrays of the integers 0
    and 1, of the same length, and 1 is the positive class. Return the counts
    `[[TN, FP], [FN, TP]]`, as a 2 by 2 array or a list of two lists. An outcome that never occurs
    has a count of 0.

    For example:

    ```python
    y_true = np.array([0, 0, 0, 1])
    y_pred = np.array([0, 1, 1, 1])
    two_by_two(y_true, y_pred)  # returns [[1, 2], [0, 1]]
    ```
    """,
    hints=[
        "Start from `np.zeros((2, 2), dtype=int)`, so that the shape does not depend on the data.",
        "An example's label is the number of its row, and its prediction is the number of its "
        "column. Add 1 to that cell.",
    ],
    explanation="""
    Four sums of the form `np.sum((y_true == 0) & (y_pred == 1))` work too. The loop shows why the
    table is laid out as it is: with the negative class first, the label and the prediction are the
    indices of the cell, `matrix[label, prediction]`.
    """,
    forbid=["confusion_matrix", "count_label_pairs", "count_binary_outcomes"],
)


@exercise.solution
def two_by_two(y_true: Array, y_pred: Array) -> Value:
    """Return [[TN, FP], [FN, TP]]."""
    matrix = np.zeros((2, 2), dtype=int)
    for label, prediction in zip(y_true, y_pred, strict=True):
        matrix[label, prediction] += 1
    return matrix


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1])
    yield np.array([0, 0, 0]), np.array([0, 0, 0])
    yield np.array([1, 1, 1]), np.array([1, 1, 1])
    yield np.array([1, 1, 1]), np.array([0, 0, 0])
    for n in range(5, 25):
        yield rng.integers(0, 2, n), rng.integers(0, 2, n)
    yield np.array([0]), np.array([1])
    yield np.zeros(300, dtype=int), (rng.random(300) < 0.05).astype(int)  # a count above 255


@exercise.mistake
def transposes_matrix(y_true: Array, y_pred: Array) -> Value:
    """You have the truth in the columns, which swaps FP and FN. Put the truth in the rows."""
    return two_by_two(y_pred, y_true)


@exercise.mistake
def puts_positive_first(y_true: Array, y_pred: Array) -> Value:
    """You put the positive class first. Here the negative class comes first, so TN is at the top
    left."""
    return two_by_two(1 - y_true, 1 - y_pred)


@exercise.mistake
def flattens_matrix(y_true: Array, y_pred: Array) -> Value:
    """The four counts are right, but they are in one row. Return two rows of two."""
    return two_by_two(y_true, y_pred).ravel()


@exercise.mistake
def swaps_tp_and_tn(y_true: Array, y_pred: Array) -> Value:
    """TP and TN have changed places. TN is at the top left, and TP at the bottom right."""
    return two_by_two(1 - y_pred, 1 - y_true)


@exercise.mistake
def counts_each_cell_once(y_true: Array, y_pred: Array) -> Value:
    """No cell of yours goes above 1. matrix[y_true, y_pred] += 1 adds to each cell once, however
    many examples fall in it. Add the examples one at a time."""
    return np.minimum(two_by_two(y_true, y_pred), 1)
