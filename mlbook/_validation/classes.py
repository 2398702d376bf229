"""Which classes a problem has, and which one is positive.

Every rule depends only on which labels occur, so it gives the same result at every input size.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook._validation.arrays import (
    Array,
    as_array,
    as_numeric_vector,
    check_consistent_length,
    check_finite,
    check_index_alignment,
    check_probabilities,
)
from mlbook._validation.labels import (
    Label,
    Mask,
    as_class_list,
    as_label_vector,
    encode_labels,
    find_unique_labels,
    format_labels,
    is_zero_or_one,
)

MAX_CLASS_COUNT = 10_000  # the confusion matrix of this many classes takes 800 MB
# Admits float32 rounding, and probabilities that were exported with four decimals.
PROBABILITY_SUM_TOLERANCE = 1e-3
# Predictions with exactly these labels come from a three-class model, even if y_true lacks a class.
THREE_CLASS_CODINGS = ({0, 1, 2}, {1, 2, 3})

_full_sample: ContextVar[Any] = ContextVar("full_sample", default=None)


@contextmanager
def allow_absent_classes(y_true: Any) -> Iterator[None]:
    """Score folds or resamples of `y_true`, in which an absent class is not a user's mistake."""
    token = _full_sample.set(y_true)
    try:
        yield
    finally:
        _full_sample.reset(token)


def _is_subsample() -> bool:
    return _full_sample.get() is not None


def find_standard_pair(labels: set[Any]) -> list[int] | None:
    """Return [negative, positive] if `labels` is a subset of {0, 1} or of {-1, 1}."""
    return next((pair for pair in ([0, 1], [-1, 1]) if labels <= set(pair)), None)


def get_positive_masks(
    pos_label: Label | None, require_pos_label: bool = False, /, **arrays: Array
) -> list[Mask]:
    """Return the mask of positive rows for each label vector.

    A sample of one class may be all negative, or `pos_label` may be misspelt. A caller whose result
    would not be NaN in that case sets `require_pos_label`.
    """
    if pos_label is None and all(map(is_zero_or_one, arrays.values())):
        return [y.astype(bool, copy=False) for y in arrays.values()]
    labels = set().union(*map(find_unique_labels, arrays.values()))
    names = " and ".join(arrays)
    if len(labels) > 2:
        raise ValueError(
            f"Two classes are needed, but there are {len(labels)} in {names}: "
            f"{format_labels(labels)}. Compare the labels with one class, as in y == label, or "
            "apply a threshold to scores. Precision, recall and F also take average='macro', "
            "'weighted', 'micro' or None."
        )
    if pos_label is None:
        if not find_standard_pair(labels):
            raise ValueError(
                f"The labels in {names} are {format_labels(labels)}. Pass the positive class as "
                "pos_label. A model's predict_proba(X)[:, 1] and decision_function(X) belong to "
                "the second class in sorted order"
                + (f": with those, pass pos_label={max(labels)!r}." if len(labels) == 2 else ".")
            )
        pos_label = 1
    elif not _is_valid_pos_label(pos_label, labels, require_pos_label and not _is_subsample()):
        raise ValueError(
            f"pos_label={pos_label!r} is not among the labels in {names}: {format_labels(labels)}. "
            "Check its spelling. If no example is positive, pass booleans, as in y == label."
        )
    return [y == pos_label for y in arrays.values()]


def _is_valid_pos_label(pos_label: Any, labels: set[Any], must_occur: bool) -> bool:
    if np.ndim(pos_label):
        return False
    if pos_label in labels or find_standard_pair(labels | {pos_label}):
        return True
    if must_occur or len(labels) == 2:
        return False
    (label,) = labels
    if isinstance(label, int | float):
        return isinstance(pos_label, int | float | np.number) and float(pos_label).is_integer()
    return isinstance(pos_label, type(label))


def validate_binary_scores(
    y_true: ArrayLike, pos_label: Label | None, require_pos_label: bool = False, /, **scores: Array
) -> tuple[Mask, Array]:
    """Return the mask of positive rows, and the one named array of scores."""
    actual = as_label_vector("y_true", y_true)
    (values,) = scores.values()
    if len(actual) != len(values):
        check_consistent_length(y_true=actual, **scores)
    return get_positive_masks(pos_label, require_pos_label, y_true=actual)[0], values


def validate_ranking(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, require_pos_label: bool = False
) -> tuple[Mask, Array]:
    """Return the mask of positive rows, and the scores in their own dtype."""
    check_index_alignment(y_true=y_true, y_score=y_score)
    scores = as_numeric_vector("y_score", y_score)
    return validate_binary_scores(y_true, pos_label, require_pos_label, y_score=scores)


def validate_binary_probabilities(
    y_true: ArrayLike, y_prob: ArrayLike, pos_label: Label | None
) -> tuple[Mask, Array]:
    """Return the mask of positive rows, and the probabilities in their own dtype."""
    check_index_alignment(y_true=y_true, y_prob=y_prob)
    probabilities = check_probabilities("y_prob", as_numeric_vector("y_prob", y_prob))
    return validate_binary_scores(y_true, pos_label, True, y_prob=probabilities)


def select_true_class_probabilities(
    y_true: ArrayLike, y_prob: ArrayLike, pos_label: Label | None, labels: ArrayLike | None
) -> Array:
    """Return the probability of each row's true class, as a new float64 vector."""
    check_index_alignment(y_true=y_true, y_prob=y_prob)
    probabilities = as_array("y_prob", y_prob)
    if probabilities.ndim != 2 or probabilities.shape[1] < 2:
        if labels is not None:
            y_true, pos_label = _mask_second_class(y_true, pos_label, labels), None
        is_positive, p = validate_binary_probabilities(y_true, probabilities, pos_label)
        difference = p.astype(np.float64, copy=False) - ~is_positive
        return np.abs(difference, out=difference)  # p for a positive, and 1 - p for a negative
    if pos_label is not None:
        raise ValueError(
            f"pos_label={pos_label!r} applies to a vector, but y_prob has shape "
            f"{probabilities.shape}. Pass the class of each column as labels."
        )
    actual = as_label_vector("y_true", y_true)
    check_consistent_length(y_true=actual, y_prob=probabilities)
    _check_probability_matrix(probabilities)
    classes = _resolve_column_classes(actual, y_prob, probabilities.shape, labels)
    selected = probabilities[np.arange(len(actual)), encode_labels(actual, classes)]
    return np.asarray(selected, dtype=np.float64)


def _mask_second_class(y_true: ArrayLike, pos_label: Label | None, labels: ArrayLike) -> Mask:
    actual, classes = as_label_vector("y_true", y_true), as_class_list("labels", labels)
    present = find_unique_labels(actual)
    if len(classes) != 2 or pos_label not in (None, classes[1]) or not present <= set(classes):
        raise ValueError(
            f"y_prob is a vector, so labels must be [negative, positive], but is {classes}. "
            f"y_true has {format_labels(present)}, and pos_label is {pos_label!r}."
        )
    return np.asarray(actual == classes[1])


def _check_probability_matrix(probabilities: Array) -> None:
    check_probabilities("y_prob", check_finite("y_prob", probabilities))
    row_sums = probabilities @ np.ones(probabilities.shape[1])
    row = int(np.abs(row_sums - 1).argmax())
    if abs(row_sums[row] - 1) > PROBABILITY_SUM_TOLERANCE:
        raise ValueError(
            f"Each row of y_prob must sum to 1, but row {row} sums to {row_sums[row]:.6g}. "
            "Pass every column of predict_proba, without rounding."
        )


def _resolve_column_classes(
    actual: Array, y_prob: Any, shape: tuple[int, ...], labels: ArrayLike | None
) -> list[Any]:
    """Return the class of each column of a probability matrix."""
    present = find_unique_labels(actual)
    column_names = list(getattr(y_prob, "columns", []))
    if labels is not None:
        classes = as_class_list("labels", labels)
    elif present <= set(column_names) and column_names != list(range(shape[1])):
        classes = column_names
    else:
        if len(present) < shape[1] and _is_subsample():
            present = find_unique_labels(as_label_vector("y_true", _full_sample.get()))
        classes = find_standard_pair(present) or sorted(present)
    if len(classes) != shape[1] or not present <= set(classes):
        raise ValueError(
            f"y_prob has shape {shape}, but y_true has the classes {format_labels(present)}"
            + ("" if labels is None else f" and labels is {classes}")
            + ". Pass the class of each column, as in labels=model.classes_."
        )
    return classes


def _is_recoded(actual: set[Any], predicted: set[Any]) -> bool:
    """Return whether two label sets are different codings of the classes, not samples of one."""
    if predicted <= actual or len(actual | predicted) <= 2:
        return False
    is_binary = len(actual) <= 2
    if not isinstance(next(iter(actual)), int | float):
        spellings = {str(label).strip().casefold() for label in actual}
        is_respelt = any(str(label).strip().casefold() in spellings for label in predicted - actual)
        return is_respelt or actual.isdisjoint(predicted) or (is_binary and not actual <= predicted)
    if actual < predicted and predicted in THREE_CLASS_CODINGS:
        return False
    offsets = (-1, 1, min(actual) - min(predicted))
    is_shifted = any({label + offset for label in predicted} <= actual for offset in offsets)
    indices = set(range(len(actual)))
    is_indexed = len(predicted) == len(actual) and indices in (actual, predicted)
    return is_binary or is_shifted or is_indexed or actual.isdisjoint(predicted)


def check_label_coding(actual: Array, predicted: Array, labels: ArrayLike | None) -> set[Any]:
    """Return the labels of both vectors, or raise ValueError if their codings differ.

    The check is skipped if `labels` lists every label that occurs.
    """
    if is_zero_or_one(actual) and is_zero_or_one(predicted):
        return {False, True} if actual.dtype == bool else {0, 1}
    actual_labels, predicted_labels = find_unique_labels(actual), find_unique_labels(predicted)
    present = actual_labels | predicted_labels
    if _is_subsample() or (labels is not None and present <= set(as_class_list("labels", labels))):
        return present
    has_stray_boolean = bool in (actual.dtype, predicted.dtype) and not present <= {0, 1}
    if has_stray_boolean or _is_recoded(actual_labels, predicted_labels):
        raise ValueError(
            f"y_true has the labels {format_labels(actual_labels)}, but y_pred has "
            f"{format_labels(predicted_labels)}. Use one coding for both; if y_pred holds scores, "
            "apply a threshold. If these are all distinct classes, list them in labels."
        )
    return present


def resolve_matrix_classes(
    actual: Array, predicted: Array, labels: ArrayLike | None
) -> tuple[list[Any], int]:
    """Return every class, starting with those in `labels`, and how many of them to report."""
    if labels is None:
        present = check_label_coding(actual, predicted, None)
    else:
        present = find_unique_labels(actual) | find_unique_labels(predicted)
    if len(present) > MAX_CLASS_COUNT:
        raise ValueError(
            f"y_true and y_pred hold {len(present):,} different labels, and the limit is "
            f"{MAX_CLASS_COUNT:,}. If they are scores, apply a threshold; if they are quantities, "
            "use a regression metric."
        )
    if labels is None:
        classes = (len(present) == 1 and find_standard_pair(present)) or sorted(present)
        return classes, len(classes)
    classes = as_class_list("labels", labels)
    omitted, absent = present - set(classes), set(classes) - present
    if omitted and absent and not _is_subsample():
        raise ValueError(
            f"labels has {format_labels(absent)}, which the data lack, and omits "
            f"{format_labels(omitted)}. Spell each as it is in the data."
        )
    return classes + sorted(omitted), len(classes)
