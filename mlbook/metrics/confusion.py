"""The confusion matrix, and the metrics that are computed from it."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._numerics.counts import count_binary_outcomes, count_label_pairs, count_matches
from mlbook._validation import Array, Label
from mlbook.metrics._averaging import Average, ZeroDivision, count_outcomes, divide_counts
from mlbook.table import Table


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    normalize: Literal["true", "pred", "all"] | None = None,
) -> Array:
    """Count the examples of each true class (rows) that got each prediction (columns).

    With 0/1 labels the result is always ``[[TN, FP], [FN, TP]]``, even when a class does not occur.

    :param labels: the classes to include, in order. By default, all of them, sorted.
    :param normalize: divide by the sum of each row (``"true"``), of each column (``"pred"``) or of
        the matrix (``"all"``).

    >>> confusion_matrix([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]).tolist()
    [[2, 1], [0, 2]]
    """
    check.check_choice("normalize", normalize, "true", "pred", "all", None)
    matrix, classes = count_label_pairs(y_true, y_pred, labels)
    matrix = matrix[: len(classes), : len(classes)]
    if normalize is None:
        return matrix
    totals = matrix.sum(axis={"true": 1, "pred": 0, "all": None}[normalize], keepdims=True)
    if not totals.all():
        reason = f"normalize={normalize!r} divides by the totals {totals.ravel().tolist()}"
        totals = np.where(totals, totals, check.warn_undefined("Part of the matrix", reason))
    return np.asarray(matrix / totals)


def accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> float:
    """The fraction of predictions that are correct: ``(TP + TN) / n``.

    :param labels: every class of the problem. It never changes the result, and is needed only
        when ``y_pred`` has classes that ``y_true`` lacks and so looks like a different coding.

    >>> accuracy_score([0, 0, 1, 1], [0, 1, 1, 1])
    0.75
    """
    actual, predicted = check.validate_label_pair(y_true, y_pred)
    return count_matches(actual, predicted, labels) / len(actual)


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: Average = "binary",
    zero_division: ZeroDivision = "warn",
) -> Any:
    """The fraction of predicted positives that are positive: ``TP / (TP + FP)``.

    >>> precision_score([0, 0, 1, 1], [1, 1, 1, 1])
    0.5
    """
    counts = count_outcomes(y_true, y_pred, labels, pos_label, average)
    return counts.divide(counts.tp, counts.tp + counts.fp, "Precision", "predicted", zero_division)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: Average = "binary",
    zero_division: ZeroDivision = "warn",
) -> Any:
    """The fraction of positives that are predicted positive: ``TP / (TP + FN)``, also called TPR.

    >>> recall_score([0, 0, 1, 1], [0, 0, 0, 1])
    0.5
    """
    counts = count_outcomes(y_true, y_pred, labels, pos_label, average)
    return counts.divide(counts.tp, counts.tp + counts.fn, "Recall", "truly", zero_division)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: Average = "binary",
    zero_division: ZeroDivision = "warn",
) -> Any:
    """Precision and recall in one number: ``(1 + β²) TP / ((1 + β²) TP + β² FN + FP)``.

    A false negative counts β² times as much as a false positive.

    >>> fbeta_score([0, 1, 1, 1, 1], [1, 1, 1, 1, 0], beta=2)
    0.75
    """
    beta_squared = check.validate_number("beta", beta) ** 2
    counts = count_outcomes(y_true, y_pred, labels, pos_label, average)
    numerator = (1 + beta_squared) * counts.tp
    denominator = numerator + beta_squared * counts.fn + counts.fp
    role = "predicted or truly" if beta else "predicted"
    return counts.divide(numerator, denominator, "The F score", role, zero_division)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = None,
    average: Average = "binary",
    zero_division: ZeroDivision = "warn",
) -> Any:
    """The harmonic mean of precision and recall: ``2 TP / (2 TP + FP + FN)``.

    >>> f1_score([0, 1, 1, 1], [0, 1, 0, 0])
    0.5
    """
    counts = count_outcomes(y_true, y_pred, labels, pos_label, average)
    denominator = 2 * counts.tp + counts.fp + counts.fn
    return counts.divide(2 * counts.tp, denominator, "F1", "predicted or truly", zero_division)


def specificity_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The fraction of negatives that are predicted negative: ``TN / (TN + FP)``, or 1 - FPR.

    >>> specificity_score([0, 0, 0, 0, 1], [0, 0, 0, 1, 1])
    0.75
    """
    actual, predicted = check.validate_label_pair(y_true, y_pred)
    masks = check.get_positive_masks(pos_label, True, y_true=actual, y_pred=predicted)
    tn, fp, _, _ = count_binary_outcomes(*masks)
    return divide_counts(tn, tn + fp, "Specificity", "truly", "negative", zero_division)


def balanced_accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> float:
    """The mean recall of the true classes. For two, it is ``(recall + specificity) / 2``.

    ``labels`` is as in :func:`accuracy_score`.

    >>> balanced_accuracy_score([0, 0, 0, 1], [0, 0, 0, 0])
    0.5
    """
    matrix, _ = count_label_pairs(y_true, y_pred, labels)
    support = matrix.sum(axis=1)
    is_present = support > 0
    if is_present.sum() < 2:
        return check.warn_undefined("Balanced accuracy", "y_true has only one class")
    return float(np.mean(matrix.diagonal()[is_present] / support[is_present]))


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> float:
    """MCC: the correlation of the predictions with the truth, from -1 to 1.

    For two classes it is ``(TP TN - FP FN) / sqrt((TP + FP)(TP + FN)(TN + FP)(TN + FN))``.
    ``labels`` is as in :func:`accuracy_score`.

    >>> matthews_corrcoef([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
    0.5
    """
    matrix = count_label_pairs(y_true, y_pred, labels)[0].astype(float)
    n, actual, predicted = matrix.sum(), matrix.sum(axis=1), matrix.sum(axis=0)
    covariance = n * matrix.trace() - actual @ predicted
    normaliser = math.sqrt((actual @ (n - actual)) * (predicted @ (n - predicted)))
    return check.safe_divide(covariance, normaliser, "MCC", "y_true or y_pred has only one class")


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: Sequence[str] | None = None,
    zero_division: ZeroDivision = "warn",
) -> Table:
    """Return a table of each class's precision, recall, F1 and support (its number of examples).

    The last three rows are the micro, macro and weighted averages. Over all classes the three micro
    averages equal the accuracy, and the row has that name.

    :param target_names: the names to show for the classes, in order.

    >>> classification_report(["cat", "cat", "dog", "dog"], ["cat", "dog", "dog", "dog"])
    label         precision  recall  f1-score  support
    cat              1.0000    0.50    0.6667        2
    dog              0.6667    1.00    0.8000        2
    accuracy         0.7500    0.75    0.7500        4
    macro avg        0.8333    0.75    0.7333        4
    weighted avg     0.8333    0.75    0.7333        4
    (5 rows, 5 columns)
    """
    counts = count_outcomes(y_true, y_pred, labels, None, "macro")
    tp, fp, fn = counts.tp, counts.fp, counts.fn
    names = [str(name) for name in (counts.classes if target_names is None else target_names)]
    if len(names) != len(counts.classes):
        raise ValueError(f"target_names is {names}, but the classes are {counts.classes}.")
    support = tp + fn
    total = support.sum()
    is_complete = total == (tp + fp).sum() == check.get_row_count(y_true)
    micro_name = "accuracy" if is_complete else "micro avg"
    return Table(
        {
            "label": np.array([*names, micro_name, "macro avg", "weighted avg"]),
            "precision": counts.tabulate(tp, tp + fp, "Precision", "predicted", zero_division),
            "recall": counts.tabulate(tp, tp + fn, "Recall", "truly", zero_division),
            "f1-score": counts.tabulate(
                2 * tp, 2 * tp + fp + fn, "F1", "predicted or truly", zero_division
            ),
            "support": np.concatenate([support, [total] * 3]),
        }
    )
