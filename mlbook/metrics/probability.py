"""Metrics of predicted probabilities. ``y_prob`` is the probability of the positive class."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._validation import Floats, Label

# A probability this many rounding errors above a bin edge, such as 3 * 0.1, is on the edge.
_BIN_EDGE_TOLERANCE_ULPS = 2


def log_loss(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """The mean of ``-ln(probability of the true class)``, also called cross-entropy.

    Nothing is clipped: one certain prediction that is wrong makes it infinite.

    :param y_prob: the probability of the positive class, shape (n,), or of every class, shape
        (n, classes), as ``predict_proba`` returns it.
    :param labels: the class of each column. By default, the column names of a table if they are
        the classes, and otherwise the sorted classes of ``y_true``.

    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
    p = check.select_true_class_probabilities(y_true, y_prob, pos_label, labels)
    with np.errstate(divide="ignore"):
        return 0.0 - float(np.log(p, out=p).sum()) / len(p)


def brier_score_loss(
    y_true: ArrayLike, y_prob: ArrayLike, *, pos_label: Label | None = None
) -> float:
    """The mean squared error of the probabilities: the mean of ``(p - y)²``, for y of 0 or 1.

    >>> brier_score_loss([1, 0], [0.5, 0.0])
    0.125
    """
    is_positive, p = check.validate_binary_probabilities(y_true, y_prob, pos_label)
    errors = np.subtract(p, is_positive, dtype=np.float64)
    return float(errors @ errors / len(errors))


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: Label | None = None,
    n_bins: int = 5,
    strategy: Literal["uniform", "quantile"] = "uniform",
) -> tuple[Floats, Floats]:
    """Bin the probabilities, and return each bin's positive rate and its mean probability.

    The bins have equal widths (``"uniform"``) or equal numbers of examples (``"quantile"``).
    A bin includes its upper edge, and empty bins are left out.

    >>> observed, predicted = calibration_curve([0, 1, 1, 1], [0.25, 0.25, 0.75, 1], n_bins=2)
    >>> observed.tolist(), predicted.tolist()
    ([0.5, 1.0], [0.25, 0.875])
    """
    check.check_choice("strategy", strategy, "uniform", "quantile")
    upper_ranks = np.arange(1, check.validate_integer("n_bins", n_bins) + 1, dtype=np.int64)
    is_positive, p = check.validate_binary_probabilities(y_true, y_prob, pos_label)
    rounding_error = float(np.finfo(p.dtype).eps) if p.dtype.kind == "f" else 0.0
    p = p.astype(np.float64, copy=False)
    sorted_p, sorted_positives = np.sort(p), np.sort(p.compress(is_positive))
    if strategy == "uniform":
        edges = upper_ranks / n_bins * (1 + _BIN_EDGE_TOLERANCE_ULPS * rounding_error)
    else:
        edges = sorted_p[(len(p) - 1) * upper_ranks // n_bins]
    ends = np.searchsorted(sorted_p, edges, side="right")
    sizes = np.diff(ends, prepend=0)
    positive_counts = np.diff(np.searchsorted(sorted_positives, edges, side="right"), prepend=0)
    is_occupied = sizes > 0
    totals = np.add.reduceat(sorted_p, (ends - sizes)[is_occupied])
    return positive_counts[is_occupied] / sizes[is_occupied], totals / sizes[is_occupied]
