"""Metrics of a ranking: they evaluate every threshold, so only the order of the scores matters.

An example is predicted positive when its score is at or above the threshold.
"""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._numerics import auc_intervals
from mlbook._numerics.ranking import (
    count_by_threshold,
    count_concordant_pairs,
    find_run_starts,
    sort_scores_by_class,
)
from mlbook._validation import Array, Floats, Label
from mlbook.exceptions import UndefinedWarning

# Total costs within this relative distance are equal, as 3 * 0.1 and 0.3 should be.
_COST_TIE_TOLERANCE = 1e-14


def _split_scores(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None
) -> tuple[Array, Array]:
    """Return the scores of the positives and of the negatives, each in ascending order."""
    return sort_scores_by_class(*check.validate_ranking(y_true, y_score, pos_label))


def _compute_rate(counts: Array, total: int, rate_name: str, class_name: str) -> Floats:
    reason = f"y_true has no {class_name} example"
    return counts / (total or check.warn_undefined(rate_name, reason))


def roc_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label | None = None
) -> tuple[Floats, Floats, Floats]:
    """Return FPR, TPR and the threshold at each point of the ROC curve.

    The first threshold is infinite, which gives (0, 0). Every distinct score follows, high to low.

    >>> fpr, tpr, thresholds = roc_curve([0, 1, 0, 1], [0.2, 0.5, 0.5, 0.8])
    >>> fpr.tolist(), tpr.tolist(), thresholds.tolist()
    ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0], [inf, 0.8, 0.5, 0.2])
    """
    fp, tp, thresholds = count_by_threshold(*_split_scores(y_true, y_score, pos_label))
    fpr = _compute_rate(np.append(0, fp[::-1]), fp[0], "FPR", "negative")
    tpr = _compute_rate(np.append(0, tp[::-1]), tp[0], "TPR", "positive")
    return fpr, tpr, np.concatenate([[np.inf], thresholds[::-1]])


def roc_auc_score(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label | None = None
) -> float:
    """AUC: the area under the ROC curve.

    It equals the fraction of (positive, negative) pairs in which the positive has the higher
    score, with a tie counted as half.

    >>> roc_auc_score([0, 1, 0, 1], [0.2, 0.5, 0.5, 0.8])
    0.875
    """
    positives, negatives = _split_scores(y_true, y_score, pos_label)
    pair_count = len(positives) * len(negatives)
    if pair_count == 0:
        return check.warn_undefined("AUC", "y_true has only one class")
    return float(count_concordant_pairs(positives, negatives).sum() / pair_count)


def roc_auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    level: float = 0.95,
    *,
    pos_label: Label | None = None,
    method: Literal["combined", "delong"] = "combined",
) -> tuple[float, float]:
    """Return a confidence interval ``(low, high)`` for AUC, assuming independent examples.

    Each example has a placement: the fraction of its pairs that are ranked correctly. DeLong's
    variance of AUC is the variance of the placements of the positives over their number, plus the
    same for the negatives.

    :param method: ``"combined"`` is the smallest interval that contains two others: a Student t
        interval on the log-odds scale with DeLong's variance, and Newcombe's score interval. It
        keeps its coverage with as few as five positives, or an AUC of 0.99. ``"delong"`` is the
        classical AUC ± z standard errors, clipped to [0, 1], which is too narrow in those cases.

    >>> low, high = roc_auc_interval([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6], method="delong")
    >>> round(low, 3), high
    (0.581, 1.0)
    """
    level = check.validate_number("level", level, high=1, above=True)
    check.check_choice("method", method, "combined", "delong")
    positives, negatives = _split_scores(y_true, y_score, pos_label)
    m, n = len(positives), len(negatives)
    if min(m, n) < 2:
        return check.warn_undefined("The interval", "a class has fewer than two examples"), math.nan
    positive_placements = count_concordant_pairs(positives, negatives) / n
    negative_placements = 1 - count_concordant_pairs(negatives, positives) / m
    auc = float(positive_placements.sum()) / m
    positive_deviations, negative_deviations = positive_placements - auc, negative_placements - auc
    variance = float(
        positive_deviations @ positive_deviations / (m * (m - 1))
        + negative_deviations @ negative_deviations / (n * (n - 1))
    )
    if method == "combined":
        logit = auc_intervals.compute_logit_interval(auc, variance, level, dof=min(m, n) - 1)
        score = auc_intervals.compute_newcombe_interval(auc, m, n, level)
        return min(logit[0], score[0]), max(logit[1], score[1])
    if variance == 0:
        check.warn_at_caller(
            "The interval has no width because every pair is ranked the same way. "
            "method='delong' cannot estimate the uncertainty of such a sample.",
            UndefinedWarning,
        )
    return auc_intervals.compute_wald_interval(auc, variance, level)


def precision_recall_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label | None = None
) -> tuple[Floats, Floats, Floats]:
    """Return precision, recall and the threshold for every distinct score, low to high.

    As in scikit-learn, a last point with precision 1 and recall 0 is added to end the drawn curve.
    It has no threshold, so the third array is one shorter.

    >>> precision, recall, thresholds = precision_recall_curve([1, 0, 1], [0.2, 0.5, 0.8])
    >>> precision.round(2).tolist(), recall.tolist()
    ([0.67, 0.5, 1.0, 1.0], [1.0, 0.5, 0.5, 0.0])
    """
    fp, tp, thresholds = count_by_threshold(*_split_scores(y_true, y_score, pos_label))
    precision = np.append(tp / (tp + fp), 1)
    recall = _compute_rate(np.append(tp, 0), tp[0], "Recall", "positive")
    return precision, recall, thresholds


def average_precision_score(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Label | None = None
) -> float:
    """The mean, over the positives, of the precision with that positive's score as the threshold.

    It is the area under the precision-recall curve, drawn as steps.

    >>> average_precision_score([1, 0, 0, 1], [0.1, 0.4, 0.5, 0.8])
    0.75
    """
    positives, negatives = _split_scores(y_true, y_score, pos_label)
    if len(positives) == 0:
        return check.warn_undefined("Average precision", "y_true has no positive example")
    starts = find_run_starts(positives)
    tp = len(positives) - starts
    fp = len(negatives) - np.searchsorted(negatives, positives[starts])
    tie_counts = np.diff(starts, append=len(positives))  # tied positives share a threshold
    return float(tie_counts @ (tp / (tp + fp)) / len(positives))


def best_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    fp_cost: float,
    fn_cost: float,
    pos_label: Label | None = None,
) -> float:
    """The threshold with the lowest misclassification cost, ``fp_cost * FP + fn_cost * FN``.

    It is one of the scores, or infinity when predicting no positives costs least. Of thresholds
    with equal cost, it is the highest. Choose it on validation data, never on the test set.

    >>> best_threshold([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9], fp_cost=1, fn_cost=5)
    0.3
    """
    fp_cost, fn_cost = (
        check.validate_number("fp_cost", fp_cost),
        check.validate_number("fn_cost", fn_cost),
    )
    if fp_cost == fn_cost == 0:
        raise ValueError("fp_cost and fn_cost are both 0, so no threshold is best. Raise one.")
    is_positive, scores = check.validate_ranking(y_true, y_score, pos_label, require_pos_label=True)
    fp, tp, thresholds = count_by_threshold(*sort_scores_by_class(is_positive, scores))
    costs = np.append(fp_cost * fp + fn_cost * (tp[0] - tp), fn_cost * tp[0])
    best_index = np.flatnonzero(costs <= costs.min() * (1 + _COST_TIE_TOLERANCE))[-1]
    threshold: float = thresholds.item(best_index) if best_index < len(thresholds) else math.inf
    return threshold
