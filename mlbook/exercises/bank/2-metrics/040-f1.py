import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The F1 score",
    level="core",
    points=2,
    minutes=8,
    lesson="precision-recall",
    statement="""
    One model has the better precision and another the better recall, and you must rank them by a
    single number. F1 is the harmonic mean of the two, which is high only when both are.

    Write `f1(y_true, y_pred)`. Both arguments are non-empty numpy arrays of the integers 0 and 1,
    of the same length, and 1 is the positive class.

    A model that makes at least one error and has no true positive scores 0, even where its
    precision or its recall is undefined. F1 itself is undefined only when neither array contains
    a 1: return `np.nan` then.

    In this example, precision is 1/2 and recall is 1/3:

    ```python
    y_true = np.array([1, 0, 1, 1])
    y_pred = np.array([1, 1, 0, 0])
    f1(y_true, y_pred)  # returns 0.4
    ```
    """,
    hints=[
        "The harmonic mean of $P$ and $R$ is $2 / (1/P + 1/R)$. A perfect model should score 1.",
        r"Put $P = \mathrm{TP / (TP + FP)}$ and $R = \mathrm{TP / (TP + FN)}$ into that formula "
        "and simplify. The result has one denominator, so there is only one special case.",
        r"$F_1 = \mathrm{2\,TP / (2\,TP + FP + FN)}$.",
    ],
    explanation=r"""
    The reciprocals of precision and recall have the same denominator, so they add easily:

    $$F_1 = \mathrm{\frac{2}{\frac{TP + FP}{TP} + \frac{TP + FN}{TP}}}
    = \mathrm{\frac{2\,TP}{2\,TP + FP + FN}}.$$

    The form on the right is the better one to compute. A model that never predicts a positive has
    no precision, but it has misses, so this denominator is not zero and F1 is 0, as it should be.

    True negatives appear nowhere. Adding a million easy negatives raises accuracy and leaves F1
    where it was.
    """,
    forbid=["f1_score", "fbeta_score", "precision_recall_fscore_support", "classification_report"],
    equivalent_mutants={
        "if tp + fp + fn == 0 -> if False": "numpy gives NaN for 0 / 0 too.",
    },
)


@exercise.solution
def f1(y_true: Array, y_pred: Array) -> Value:
    """Return the harmonic mean of precision and recall."""
    y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    if tp + fp + fn == 0:
        return np.nan
    return 2 * tp / (2 * tp + fp + fn)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([1, 0, 1, 1]), np.array([1, 1, 0, 0])
    yield np.array([1, 0, 1, 0]), np.array([1, 0, 1, 0])  # perfect
    yield np.array([1, 0, 1, 0]), np.array([0, 0, 0, 0])  # no precision
    yield np.array([0, 0, 0, 0]), np.array([0, 1, 0, 0])  # no recall
    yield np.array([1, 0, 1, 0]), np.array([0, 1, 0, 1])  # both are 0
    yield np.array([0, 0, 0, 0]), np.array([0, 0, 0, 0])  # no F1
    for n in range(10, 40):
        yield rng.integers(0, 2, n), rng.integers(0, 2, n)
    yield np.array([1, 1, 1, 1]), np.array([1, 1, 1, 1])  # no negatives
    yield np.array([0, 0, 1, 0]), np.array([0, 0, 1, 0])


def compute_precision_and_recall(y_true: Array, y_pred: Array) -> Array:
    return np.array([np.sum(y_true * y_pred) / np.sum(labels) for labels in (y_pred, y_true)])


@exercise.mistake
def omits_factor_two(y_true: Array, y_pred: Array) -> Value:
    """This is half of F1: a perfect model would score 0.5. The harmonic mean of two numbers is
    2 / (1/P + 1/R), with a 2 on top."""
    return f1(y_true, y_pred) / 2


@exercise.mistake
def takes_arithmetic_mean(y_true: Array, y_pred: Array) -> Value:
    """This is the ordinary mean of precision and recall. F1 is their harmonic mean, which stays
    near the smaller of the two."""
    return np.mean(compute_precision_and_recall(y_true, y_pred))


@exercise.mistake
def returns_nan_for_zero(y_true: Array, y_pred: Array) -> Value:
    """With errors and no true positive, F1 is 0, but going through precision and recall gives
    0 / 0. Write F1 directly in terms of TP, FP and FN."""
    p, r = compute_precision_and_recall(y_true, y_pred)
    return 2 * p * r / (p + r)


@exercise.mistake
def returns_zero_if_undefined(y_true: Array, y_pred: Array) -> Value:
    """When neither array contains a 1, the model has made no error and F1 is undefined. Return
    NaN there, not 0."""
    return np.nan_to_num(f1(y_true, y_pred))


@exercise.mistake
def doubles_numerator_only(y_true: Array, y_pred: Array) -> Value:
    """You doubled TP on top and not below, so a perfect model would score 2. The denominator is 2
    TP + FP + FN."""
    return 2 * np.sum(y_true & y_pred) / np.sum(y_true | y_pred)
