"""Conversion of categories and class labels to vectors, and to integer codes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlbook._validation.arrays import (
    Array,
    as_vector,
    check_consistent_length,
    check_finite,
    check_index_alignment,
    is_text,
)
from mlbook._validation.strings import encode_strings, find_unique_strings, view_code_points

Label = str | float | np.generic
Mask = NDArray[np.bool_]

# Integer labels below this value index a lookup table, which is faster than sorting them.
MAX_LOOKUP_TABLE_SIZE = 2**16
# The number of leading labels that select a shortcut. It affects the speed, never the result.
PROBE_SIZE = 16
CACHE_BYTES = 2**20  # a typical L2 cache
MAX_LABELS_IN_MESSAGE = 6


def as_category_vector(name: str, values: ArrayLike) -> Array:
    """Return a vector of strings, numbers or other hashable values, with none missing."""
    dtype: Any = getattr(values, "dtype", None)
    if hasattr(dtype, "categories"):
        dtype = dtype.categories.dtype
    if isinstance(dtype, np.dtype) and dtype.kind == "M":  # time-zone-aware values remain objects
        timestamps = np.asarray(values, dtype="datetime64[us]")
        values = np.where(np.isnat(timestamps), "", np.datetime_as_string(timestamps, "auto"))
    return _check_not_missing(name, as_vector(name, values, allow_objects=True))


def _check_not_missing(name: str, y: Array) -> Array:
    if not is_text(y):
        return check_finite(name, y)
    if y.dtype.kind == "U" and view_code_points(y)[:, 0].all():  # faster than comparing strings
        return y
    if (is_empty := y == "").any():
        raise ValueError(
            f"{name} has a missing value (empty text) in row {is_empty.argmax()}. "
            "Drop that row or fill it in."
        )
    return y


def as_label_vector(name: str, values: ArrayLike) -> Array:
    """Return a vector of class labels, with none missing. Numeric labels must be integral."""
    y = _check_not_missing(name, as_vector(name, values, allow_objects=True))
    if y.dtype.kind == "f":
        is_integral = np.trunc(y) == y
        if not is_integral.all():
            raise ValueError(
                f"{name} must hold class labels, but has the continuous value "
                f"{y[is_integral.argmin()]}. If these are scores or probabilities, apply a "
                "threshold first, as in scores >= 0.5; otherwise check the order of the arguments."
            )
    return y


def validate_label_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    """Return true and predicted labels that can be compared row by row."""
    actual, predicted = as_label_vector("y_true", y_true), as_label_vector("y_pred", y_pred)
    if len(actual) != len(predicted):
        check_consistent_length(y_true=actual, y_pred=predicted)
    check_index_alignment(y_true=y_true, y_pred=y_pred)
    if is_text(actual) != is_text(predicted) or (
        is_text(actual) and isinstance(actual[0], str) != isinstance(predicted[0], str)
    ):
        raise ValueError(
            f"y_true has labels such as {actual.item(0)!r} and y_pred such as "
            f"{predicted.item(0)!r}. Text never equals another type: use one type for both."
        )
    return actual, predicted


def is_zero_or_one(y: Array) -> bool:
    """Detect boolean and 0/1 integer labels in one pass."""
    # argmax is faster for data in the cache, if it needs no copy. As uint64, a negative is large.
    if y.dtype == np.int64 and y.flags.carray and y.nbytes <= CACHE_BYTES:
        return bool(0 <= y.item(y.view(np.uint64).argmax()) <= 1)
    return y.dtype == bool or (y.dtype.kind in "iu" and 0 <= np.bitwise_or.reduce(y) <= 1)


def find_unique_labels(y: Array) -> set[Any]:
    """Return the set of labels in `y`, without sorting where that is possible."""
    if y.dtype == object:
        return set(y.tolist())
    if y.dtype.kind in "biu":
        low, high = y.min().item(), y.max().item()
        if high - low <= 1:
            return {low, high}
        if low >= 0 and high < MAX_LOOKUP_TABLE_SIZE:
            return set(np.flatnonzero(np.bincount(y.astype(np.intp, copy=False))).tolist())
    if len(set(y[:PROBE_SIZE].tolist())) <= 2:
        equals_first = y == y[0]
        second_label = y.item(int(equals_first.argmin()))
        if (equals_first | (y == second_label)).all():
            return {y.item(0), second_label}
    if y.dtype.kind == "U":
        return find_unique_strings(y) or set(y.tolist())
    return set(np.unique(y).tolist())


def format_labels(labels: set[Any]) -> str:
    """Return the first labels in sorted order, for an error message."""
    suffix = ", ..." if len(labels) > MAX_LABELS_IN_MESSAGE else ""
    return ", ".join(map(repr, sorted(labels)[:MAX_LABELS_IN_MESSAGE])) + suffix


def as_class_list(name: str, values: ArrayLike) -> list[Any]:
    """Return a user-supplied list of classes, which must have no duplicates."""
    classes: list[Any] = as_category_vector(name, values).tolist()
    if len(set(classes)) < len(classes):
        raise ValueError(f"{name} names a class twice: {classes}. List each once.")
    return classes


def encode_labels(y: Array, classes: list[Any]) -> NDArray[np.intp]:
    """Return the index in `classes` of each label. `classes` must include every label."""
    if y.dtype != object and classes == list(range(len(classes))):
        return y.astype(np.intp, copy=False)
    if len(classes) == 2:
        return np.asarray(y == classes[1], dtype=np.intp)
    if y.dtype.kind in "iu" and all(
        isinstance(label, int) and 0 <= label < MAX_LOOKUP_TABLE_SIZE for label in classes
    ):
        lookup_table = np.zeros(max(classes) + 1, dtype=np.intp)
        lookup_table[np.array(classes, dtype=np.intp)] = np.arange(len(classes))
        return lookup_table[y]
    if y.dtype.kind == "U" and (codes := encode_strings(y, classes)) is not None:
        return codes
    index_by_label = {label: index for index, label in enumerate(classes)}
    return np.fromiter(map(index_by_label.__getitem__, y.tolist()), np.intp, len(y))


def factorize_labels(y: Array) -> NDArray[np.intp]:
    """Return the index of each label among the sorted unique labels."""
    return encode_labels(y, sorted(find_unique_labels(y)))
