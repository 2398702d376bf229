"""TP, FP and FN for each class, and the averages of a ratio of them."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._numerics.counts import count_binary_outcomes, count_label_pairs
from mlbook._validation import Array, Floats, Label

Average = Literal["binary", "macro", "weighted", "micro"] | None
ZeroDivision = Literal["warn"] | float


def divide_counts(
    numerator: float,
    denominator: float,
    metric: str,
    role: str,
    class_name: str,
    zero_division: ZeroDivision,
) -> float:
    """Return the ratio, or `zero_division` if no example has `role` for the class.

    `role` is "predicted", "truly" or "predicted or truly".
    """
    if zero_division == "warn":
        if denominator:
            return float(numerator / denominator)
        condition = " or ".join(f"{part} {class_name}" for part in role.split(" or "))
        return check.warn_undefined(metric, f"no example is {condition}")
    if zero_division == zero_division:  # NaN is valid, but equals no choice
        check.check_choice("zero_division", zero_division, "warn", 0, 1, math.nan)
    return float(numerator / denominator if denominator else zero_division)


class OutcomeCounts(NamedTuple):
    """TP, FP and FN: integers for the positive class, or arrays with an entry for each class."""

    tp: Any
    fp: Any
    fn: Any
    classes: list[Any]
    average: Average

    def divide(
        self, numerator: Any, denominator: Any, metric: str, role: str, zero_division: ZeroDivision
    ) -> Any:
        """Return numerator / denominator, averaged over the classes as `average` specifies."""
        if self.average == "binary":
            return divide_counts(numerator, denominator, metric, role, "positive", zero_division)
        if self.average == "micro":
            return _compute_micro_average(numerator, denominator, metric, role, zero_division)
        support = self.tp + self.fn
        if self.average == "weighted":  # a class of weight 0 cannot make the average undefined
            denominator = np.where(support, denominator, 1)
        scores = self._divide_by_class(numerator, denominator, metric, role, zero_division)
        if self.average is None:
            return scores
        weights = support if self.average == "weighted" else np.ones(len(scores))
        return _compute_mean(scores, weights, metric, zero_division)

    def tabulate(
        self, numerator: Any, denominator: Any, metric: str, role: str, zero_division: ZeroDivision
    ) -> Floats:
        """Return the ratio for each class, followed by its micro, macro and weighted averages."""
        scores = self._divide_by_class(numerator, denominator, metric, role, zero_division)
        micro = _compute_micro_average(numerator, denominator, metric, role, zero_division)
        macro = _compute_mean(scores, np.ones(len(scores)), metric, zero_division)
        weighted = _compute_mean(scores, self.tp + self.fn, metric, zero_division)
        return np.array([*scores.tolist(), micro, macro, weighted])

    def _divide_by_class(
        self, numerator: Any, denominator: Any, metric: str, role: str, zero_division: ZeroDivision
    ) -> Floats:
        counts = zip(numerator.tolist(), denominator.tolist(), self.classes, strict=True)
        return np.array(
            [divide_counts(a, b, metric, role, repr(c), zero_division) for a, b, c in counts]
        )


def _compute_micro_average(
    numerator: Array, denominator: Array, metric: str, role: str, zero_division: ZeroDivision
) -> float:
    totals = sum(numerator.tolist()), sum(denominator.tolist())
    return divide_counts(*totals, metric, role, "one of labels", zero_division)


def _compute_mean(
    scores: Floats, weights: Array, metric: str, zero_division: ZeroDivision
) -> float:
    """Return the weighted mean. NaN propagates unless the caller passed zero_division=NaN."""
    pairs = [
        (score, weight)
        for score, weight in zip(scores.tolist(), weights.tolist(), strict=True)
        if weight and (zero_division == "warn" or not math.isnan(score))
    ]
    totals = sum(score * weight for score, weight in pairs), sum(weight for _, weight in pairs)
    return divide_counts(*totals, metric, "truly", "one of labels", zero_division)


def count_outcomes(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label | None,
    average: Average,
) -> OutcomeCounts:
    """Count TP, FP and FN for the positive class, or with each class as positive in turn."""
    check.check_choice("average", average, "binary", "macro", "weighted", "micro", None)
    if average == "binary":
        if labels is not None:
            raise ValueError(
                f"labels={labels!r} has no effect with average='binary'. Pass pos_label, "
                "or another average."
            )
        actual, predicted = check.validate_label_pair(y_true, y_pred)
        masks = check.get_positive_masks(pos_label, y_true=actual, y_pred=predicted)
        _, fp, fn, tp = count_binary_outcomes(*masks)
        return OutcomeCounts(tp, fp, fn, [], average)
    matrix, classes = count_label_pairs(y_true, y_pred, labels)
    correct, predicted, actual = matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1)
    indices = np.arange(len(classes))
    if labels is None and average is not None:  # a 0/1 matrix may have a class with no example
        indices = (actual + predicted).nonzero()[0]
    correct, classes = correct[indices], [classes[index] for index in indices.tolist()]
    return OutcomeCounts(
        correct, predicted[indices] - correct, actual[indices] - correct, classes, average
    )
