"""Counting kernels for the metrics of predicted labels."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._validation import PROBE_SIZE, Array, Mask

# Two 64-bit blocks of this length fit in the L2 cache, so a second pass over them is nearly free.
BLOCK_SIZE = 2**15


def count_binary_outcomes(is_positive: Mask, predicted_positive: Mask) -> tuple[int, int, int, int]:
    """Return TN, FP, FN and TP."""
    tp = int(np.count_nonzero(is_positive & predicted_positive))
    fn = int(np.count_nonzero(is_positive)) - tp
    fp = int(np.count_nonzero(predicted_positive)) - tp
    tn = len(is_positive) - tp - fn - fp
    return tn, fp, fn, tp


def count_label_pairs(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None
) -> tuple[Array, list[Any]]:
    """Return the confusion matrix of all classes, and the classes of its leading rows to report."""
    actual, predicted = check.validate_label_pair(y_true, y_pred)
    classes, reported_count = check.resolve_matrix_classes(actual, predicted, labels)
    k = len(classes)
    if k == 2:
        counts = np.array(count_binary_outcomes(actual == classes[1], predicted == classes[1]))
    else:  # index the k * k cells in row-major order
        cells = k * check.encode_labels(actual, classes) + check.encode_labels(predicted, classes)
        counts = np.bincount(cells, minlength=k * k)
    return counts.reshape(k, k), classes[:reported_count]


def count_matches(actual: Array, predicted: Array, labels: ArrayLike | None) -> int:
    """Return the number of equal rows, after `check_label_coding` or a cheaper proof of it."""
    # If y_true has both 0 and 1, integer predictions of only 0 and 1 are a subset of its labels.
    is_subset = predicted.dtype.kind in "iu" and {0, 1} <= set(actual[:PROBE_SIZE].tolist())
    match_count = 0
    for start in range(0, len(actual), BLOCK_SIZE):
        block = slice(start, start + BLOCK_SIZE)
        match_count += int(np.count_nonzero(actual[block] == predicted[block]))
        is_subset = is_subset and check.is_zero_or_one(predicted[block])
    if not is_subset:
        check.check_label_coding(actual, predicted, labels)
    return match_count
