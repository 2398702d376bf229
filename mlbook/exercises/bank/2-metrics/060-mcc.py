import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The Matthews correlation coefficient",
    level="core",
    points=2,
    minutes=8,
    lesson="precision-recall",
    statement="""
    Two laboratories sort the same samples into two types, and cannot agree which type to call
    positive. Their F1 scores differ for that reason alone. MCC would give both the same number.

    Write `mcc(y_true, y_pred)`. Both arguments are non-empty numpy arrays of the integers 0 and 1,
    of the same length. Return the Matthews correlation coefficient, from −1 to 1. If any row or
    column of the confusion matrix adds up to zero, it is undefined: return `np.nan`.

    For example:

    ```python
    y_true = np.array([1, 1, 1, 0, 0])
    y_pred = np.array([1, 1, 0, 0, 0])
    mcc(y_true, y_pred)  # returns about 0.667
    ```
    """,
    hints=[
        "Count all four cells. The numerator is TP times TN, minus FP times FN.",
        "The denominator is the square root of the product of four totals: those of the two rows "
        "and of the two columns.",
        "That product is zero exactly when MCC is undefined, so one test covers every case.",
    ],
    explanation="""
    Renaming the classes swaps TP with TN and FP with FN. Both products on top stay as they were,
    and the four totals only change places, so MCC does not move.

    It is the ordinary correlation between the two columns of 0s and 1s, and
    `np.corrcoef(y_true, y_pred)[0, 1]` gives the same number. A column that never varies has no
    correlation with anything, which is the undefined case.

    The product of four totals grows very quickly. On large data it can overflow an integer, so the
    solution counts in floats.
    """,
    forbid=["matthews_corrcoef"],
    equivalent_mutants={
        "if totals == 0 -> if False": "numpy gives NaN for 0 / 0 too.",
    },
)


@exercise.solution
def mcc(y_true: Array, y_pred: Array) -> Value:
    """Return the Matthews correlation coefficient, or NaN if it is undefined."""
    y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
    tp = float(np.sum((y_true == 1) & (y_pred == 1)))
    tn = float(np.sum((y_true == 0) & (y_pred == 0)))
    fp = float(np.sum((y_true == 0) & (y_pred == 1)))
    fn = float(np.sum((y_true == 1) & (y_pred == 0)))
    totals = (tp + fp) * (tn + fn) * (tp + fn) * (tn + fp)
    if totals == 0:
        return np.nan
    return (tp * tn - fp * fn) / np.sqrt(totals)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([1, 1, 1, 0, 0]), np.array([1, 1, 0, 0, 0])
    yield np.array([1, 0, 1, 0, 0]), np.array([1, 0, 1, 0, 0])  # all right
    yield np.array([1, 0, 1, 0, 0]), np.array([0, 1, 0, 1, 1])  # all wrong
    yield np.array([1, 0, 1, 0, 0]), np.array([0, 0, 0, 0, 0])  # an empty column
    yield np.array([1, 1, 1, 1, 1]), np.array([1, 0, 1, 1, 0])  # an empty row
    for n in range(10, 36):
        yield rng.integers(0, 2, n), rng.integers(0, 2, n)
    yield np.array([1, 1, 0, 0, 0, 0]), np.array([1, 0, 1, 0, 1, 0])  # exactly 0
    yield np.array([1, 0, 1, 0, 0]), np.array([1, 1, 1, 1, 1])
    yield np.array([0, 0, 0, 0, 0]), np.array([0, 1, 0, 0, 1])
    yield np.array([1, 1, 1, 1, 1]), np.array([1, 1, 1, 1, 1])  # all right, and undefined
    yield np.array([0, 1]), np.array([0, 1])


def multiply_totals(y_true: Array, y_pred: Array) -> Value:
    return np.prod([np.sum(y == label) for y in (y_true, y_pred) for label in (0, 1)])


@exercise.mistake
def omits_square_root(y_true: Array, y_pred: Array) -> Value:
    """You divided by the product of the four totals. Divide by its square root, so that a perfect
    model scores 1."""
    return mcc(y_true, y_pred) / np.sqrt(multiply_totals(y_true, y_pred))


@exercise.mistake
def reverses_sign(y_true: Array, y_pred: Array) -> Value:
    """The sign is reversed, so a perfect model scores -1. The numerator is TP * TN - FP * FN."""
    return -mcc(y_true, y_pred)


@exercise.mistake
def returns_zero_if_undefined(y_true: Array, y_pred: Array) -> Value:
    """With an empty row or column the formula is 0 / 0. Return NaN there, not 0."""
    return np.nan_to_num(mcc(y_true, y_pred))


@exercise.mistake
def adds_products(y_true: Array, y_pred: Array) -> Value:
    """You added the two products. Errors must count against the model: the numerator is TP * TN -
    FP * FN."""
    fp_times_fn = np.sum(y_pred > y_true) * np.sum(y_pred < y_true)
    return mcc(y_true, y_pred) + 2 * fp_times_fn / np.sqrt(multiply_totals(y_true, y_pred))


@exercise.mistake
def drops_sign(y_true: Array, y_pred: Array) -> Value:
    """You dropped the sign. A model that is worse than chance has a negative MCC."""
    return abs(mcc(y_true, y_pred))
