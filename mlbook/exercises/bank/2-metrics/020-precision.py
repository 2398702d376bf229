import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Precision",
    level="warm-up",
    points=1,
    minutes=5,
    lesson="precision-recall",
    statement="""
    An airline texts a warning to passengers whenever its model predicts a late flight. Before
    passengers learn to ignore the texts, it wants to know what share of the warnings come true.

    Write `precision(y_true, y_pred)`. Both arguments are non-empty numpy arrays of the integers 0
    and 1, of the same length, and 1 is the positive class. Return the share of the predicted
    positives that really are positive. If nothing is predicted positive the share is undefined:
    return `np.nan`.

    For example:

    ```python
    y_true = np.array([1, 0, 1, 1])
    y_pred = np.array([1, 1, 0, 0])
    precision(y_true, y_pred)  # returns 0.5
    ```
    """,
    hints=[
        "Only the examples with `y_pred == 1` matter. Which two cells of the confusion matrix do "
        "they fall in?",
        "`(y_true == 1) & (y_pred == 1)` is `True` at each true positive, and `np.sum` counts the "
        "`True`s. Count the false positives in the same way.",
        "Precision is TP / (TP + FP). Deal with a denominator of zero before you divide.",
    ],
    explanation=r"""
    Every warning is either a true positive or a false alarm, so

    $$\text{precision} = \mathrm{\frac{TP}{TP + FP}}.$$

    Misses do not appear. A model that warns once a year, and is right, has a precision of 1,
    which is why precision is always reported beside recall.

    With no warnings there is nothing to take a share of. Returning 0 would claim that every
    warning was wrong, and returning 1 that every warning was right. NaN claims neither.
    """,
    forbid=["precision_score", "precision_recall_fscore_support", "classification_report"],
    equivalent_mutants={
        "if tp + fp == 0 -> if False": "numpy gives NaN for 0 / 0 too.",
    },
)


@exercise.solution
def precision(y_true: Array, y_pred: Array) -> Value:
    """Return the share of predicted positives that are positive, or NaN if there are none."""
    y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    if tp + fp == 0:
        return np.nan
    return tp / (tp + fp)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([1, 0, 1, 1]), np.array([1, 1, 0, 0])
    yield np.array([1, 0, 1, 0]), np.array([0, 0, 0, 0])  # no warnings
    yield np.array([0, 0, 0, 0]), np.array([0, 0, 0, 0])
    yield np.array([0, 0, 0, 0]), np.array([0, 1, 0, 0])  # no positives
    yield np.array([1, 1, 1, 1]), np.array([1, 1, 1, 1])
    for n in range(6, 36):
        yield rng.integers(0, 2, n), rng.integers(0, 2, n)
    yield np.array([1, 0, 1, 0]), np.array([0, 1, 0, 1])  # every warning is wrong
    yield np.array([0, 1, 1, 0]), np.array([0, 0, 1, 0])


@exercise.mistake
def computes_recall(y_true: Array, y_pred: Array) -> Value:
    """This is recall: you divided by the actual positives. Precision divides by the predicted
    positives."""
    return precision(y_pred, y_true)


@exercise.mistake
def computes_accuracy(y_true: Array, y_pred: Array) -> Value:
    """This is accuracy: you counted every right prediction. Precision looks only at the examples
    that were predicted positive."""
    return np.mean(y_true == y_pred)


@exercise.mistake
def divides_by_total(y_true: Array, y_pred: Array) -> Value:
    """You divided the true positives by all the examples. Divide by the predicted positives."""
    return np.mean(y_true * y_pred)


@exercise.mistake
def returns_zero_if_undefined(y_true: Array, y_pred: Array) -> Value:
    """With no predicted positives, precision is undefined. Return NaN: 0 would say that every
    warning was wrong."""
    return np.nan_to_num(precision(y_true, y_pred))


@exercise.mistake
def returns_nan_for_zero(y_true: Array, y_pred: Array) -> Value:
    """When there are warnings and all are wrong, precision is 0. It is undefined only when TP + FP
    is 0."""
    return precision(y_true, y_pred) or np.nan


@exercise.mistake
def indexes_by_label(y_true: Array, y_pred: Array) -> Value:
    """y_true[y_pred] reads the 0s and 1s as indices. To pick out the predicted positives, index
    with y_pred == 1."""
    return np.mean(y_true[y_pred])
