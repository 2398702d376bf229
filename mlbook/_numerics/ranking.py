"""Sorting and counting kernels for the metrics of scores."""

from collections.abc import Callable

import numpy as np

from mlbook._validation import Array, Floats, Mask


def sort_scores_by_class(is_positive: Mask, scores: Array) -> tuple[Array, Array]:
    """Return the scores of the positives and of the negatives, each in ascending order."""
    if scores.itemsize < 4:  # float32 holds these values exactly, and sorts faster
        scores = scores.astype(np.float32)
    positives, negatives = scores.compress(is_positive), scores.compress(~is_positive)
    positives.sort()
    negatives.sort()
    return positives, negatives


def find_run_starts(sorted_values: Array) -> Array:
    """Return the index of the first occurrence of each distinct value."""
    return np.flatnonzero(np.append(True, sorted_values[1:] != sorted_values[:-1]))


def count_by_threshold(positives: Array, negatives: Array) -> tuple[Array, Array, Array]:
    """Return FP, TP and the threshold, for each distinct score in ascending order."""
    scores = np.concatenate([negatives, positives])
    order = np.argsort(scores, kind="stable")  # linear time: it merges two sorted runs
    scores, is_positive = scores[order], order >= len(negatives)
    del order
    count_below = find_run_starts(scores)
    tp = np.cumsum(is_positive[::-1])[::-1][count_below]
    return len(scores) - count_below - tp, tp, scores[count_below]


def count_concordant_pairs(scores: Array, sorted_others: Array) -> Floats:
    """For each score, count the lower values in `sorted_others`. A tie counts as one half."""
    count_below = np.searchsorted(sorted_others, scores, side="left")
    is_tied = sorted_others.take(count_below, mode="clip") == scores
    counts = count_below.astype(float)
    counts[is_tied] = (counts[is_tied] + sorted_others.searchsorted(scores[is_tied], "right")) / 2
    return counts


def prepare_resampled_auc(is_positive: Mask, scores: Array) -> Callable[[Array], float]:
    """Sort the scores once, and return a linear-time function from row indices to their AUC.

    Consecutive distinct scores are merged into levels. A level is either a run of negatives and
    the run of positives just above it, or a single score that occurs in both classes.
    """
    ranks = np.unique(scores, return_inverse=True)[1]
    has_positive, has_negative = np.zeros((2, ranks.max() + 1), dtype=bool)
    has_positive[ranks[is_positive]] = has_negative[ranks[~is_positive]] = True
    is_tied = has_positive & has_negative
    starts_level = (has_positive[:-1] & has_negative[1:]) | is_tied[:-1] | is_tied[1:]
    level_by_rank = np.append(0, np.cumsum(starts_level))
    level_count = int(level_by_rank[-1]) + 1
    tied_levels = level_by_rank[is_tied]
    cells = (level_by_rank[ranks] + level_count * is_positive).astype(np.intp)

    def compute_auc(indices: Array) -> float:
        counts = np.bincount(cells.take(indices), minlength=2 * level_count)
        negatives, positives = counts.astype(np.int64, copy=False).reshape(2, -1)
        negatives_up_to = negatives.cumsum()
        pair_count = int(negatives_up_to[-1]) * (len(indices) - int(negatives_up_to[-1]))
        if pair_count == 0:
            return np.nan
        tie_count = int(positives[tied_levels] @ negatives[tied_levels])
        return (int(positives @ negatives_up_to) - tie_count / 2) / pair_count

    return compute_auc
