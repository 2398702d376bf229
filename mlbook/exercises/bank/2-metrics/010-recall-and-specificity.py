import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A rate for each class",
    level="warm-up",
    points=1,
    minutes=6,
    lesson="precision-recall",
    statement="""
    A test for a disease will be used in clinics where the disease is rare and in clinics where it
    is common. Its leaflet needs two figures that do not depend on the prevalence.

    Write `class_rates(y_true, y_pred)`. Both arguments are non-empty numpy arrays of the integers 0
    and 1, of the same length, and 1 is the positive class. Return the pair `(recall, specificity)`:
    the share of the positives that are predicted positive, and the share of the negatives that are
    predicted negative. If a class is absent from `y_true`, its rate is `np.nan`, and the other rate
    is still worked out.

    For example:

    ```python
    y_true = np.array([1, 1, 0, 0, 0, 0])
    y_pred = np.array([1, 0, 1, 0, 0, 0])
    class_rates(y_true, y_pred)  # returns (0.5, 0.75)
    ```
    """,
    hints=[
        "Each rate is read from one row of the confusion matrix.",
        "`y_pred[y_true == 1]` holds the predictions for the positives. What is its mean?",
        "Check the length of each class before you take its mean.",
    ],
    explanation="""
    Each rate is the accuracy within one true class. Adding more patients of the other class cannot
    move it, which is why these two go on the leaflet and precision does not.

    Their mean is the balanced accuracy. Weigh them by the sizes of their classes instead, and you
    get the ordinary accuracy.
    """,
    forbid=[
        "recall_score",
        "specificity_score",
        "precision_recall_fscore_support",
        "classification_report",
    ],
    equivalent_mutants={
        "np.mean(positives == 1) if len(positives) else np.nan -> np.mean(positives == 1)": (
            "The mean of no values is NaN too."
        ),
        "np.mean(negatives == 0) if len(negatives) else np.nan -> np.mean(negatives == 0)": (
            "The mean of no values is NaN too."
        ),
    },
)


@exercise.solution
def class_rates(y_true: Array, y_pred: Array) -> Value:
    """Return the recall and the specificity, with NaN for a class that is absent."""
    y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
    positives, negatives = y_pred[y_true == 1], y_pred[y_true == 0]
    recall = np.mean(positives == 1) if len(positives) else np.nan
    specificity = np.mean(negatives == 0) if len(negatives) else np.nan
    return recall, specificity


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([1, 1, 0, 0, 0, 0]), np.array([1, 0, 1, 0, 0, 0])
    yield np.array([1, 0, 1, 0, 0, 0]), np.array([0, 0, 0, 0, 0, 0])
    yield np.array([0, 0, 0, 0, 0, 0]), np.array([0, 1, 0, 0, 0, 0])  # no positives
    yield np.array([1, 1, 1, 1, 1, 1]), np.array([1, 1, 0, 1, 0, 1])  # no negatives
    for n in range(8, 34):
        yield rng.integers(0, 2, n), rng.integers(0, 2, n)
    yield np.array([1, 0, 0, 0, 0, 0]), np.array([0, 1, 1, 1, 1, 1])  # both rates are 0
    yield np.array([1, 1, 1, 0, 1, 1]), np.array([1, 1, 1, 0, 1, 1])  # both rates are 1


@exercise.mistake
def divides_by_predicted(y_true: Array, y_pred: Array) -> Value:
    """You divided by the predicted classes, so your first number is the precision. Divide by the
    size of each true class."""
    return class_rates(y_pred, y_true)


@exercise.mistake
def returns_false_positive_rate(y_true: Array, y_pred: Array) -> Value:
    """Your second number is the false positive rate. Specificity is 1 minus that: the share of the
    negatives that are left alone."""
    recall, specificity = class_rates(y_true, y_pred)
    return recall, 1 - specificity


@exercise.mistake
def swaps_rates(y_true: Array, y_pred: Array) -> Value:
    """The two rates are right but in the wrong order. Recall comes first."""
    return class_rates(y_true, y_pred)[::-1]


@exercise.mistake
def returns_zero_if_undefined(y_true: Array, y_pred: Array) -> Value:
    """A class with no examples has no rate. Return NaN for it: 0 would say that every one of them
    was got wrong."""
    return np.nan_to_num(class_rates(y_true, y_pred))


@exercise.mistake
def returns_precision_for_recall(y_true: Array, y_pred: Array) -> Value:
    """Your first number is the precision. Recall divides by the actual positives, TP + FN."""
    return class_rates(y_pred, y_true)[0], class_rates(y_true, y_pred)[1]


@exercise.mistake
def divides_by_predicted_negatives(y_true: Array, y_pred: Array) -> Value:
    """Your second number divides by the predicted negatives. Specificity divides by the actual
    negatives, TN + FP."""
    return class_rates(y_true, y_pred)[0], class_rates(y_pred, y_true)[1]


@exercise.mistake
def returns_nan_for_both(y_true: Array, y_pred: Array) -> Value:
    """When one class is absent you return NaN for both rates. The other class still has its
    rate."""
    rates = class_rates(y_true, y_pred)
    return (np.nan, np.nan) if np.isnan(rates).any() else rates
