"""Conversion of lists, arrays and pandas objects to arrays of numbers or strings."""

import math
import re
from collections.abc import Hashable
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]

NUMERAL_PATTERN = r"[-+.\d]+"
# About two units in the last place of a float64, the error of 0.1 + 0.2 against 0.3.
CONSTANT_RELATIVE_TOLERANCE = 4e-16


class _ElementTypeError(ValueError, TypeError):
    """A ValueError like all bad input, and the TypeError that scikit-learn's protocol expects."""


def as_array(name: str, values: ArrayLike, *, allow_objects: bool = False) -> Array:
    """Return an array, of any shape, of real numbers or of strings.

    With `allow_objects`, sortable objects of one type, such as pandas intervals, are accepted too.
    """
    if hasattr(values, "recordmask") and np.ma.is_masked(values):  # np.ma is slow to import
        raise ValueError(f"{name} has masked (missing) values. Drop those rows or fill them in.")
    try:
        result = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} cannot be read as an array: {error}") from None
    if result.dtype.kind in "biuf":
        return result
    if result.dtype.kind == "U" and not isinstance(values, np.ndarray):
        result = np.asarray(values, dtype=object)  # numpy would turn 1 into "1", and NaN into "nan"
    if result.dtype.kind == "S":
        return result.astype(str)
    if result.dtype.kind in "OT":
        result = _convert_objects(name, result.astype(object, copy=False), allow_objects)
    if result.dtype.kind not in "biufUO":
        prefix = "Complex data not supported: " if result.dtype.kind == "c" else ""
        raise ValueError(
            f"{prefix}{name} holds {result.dtype} values. Convert them to real numbers."
        )
    return result


def _convert_objects(name: str, objects: Array, allow_objects: bool) -> Array:
    """Convert an object array of numbers to a numeric dtype, and return strings unchanged."""
    items = objects.ravel().tolist()
    item_types = set(map(type, items))
    if all(issubclass(item_type, str) for item_type in item_types):
        return objects
    if np.timedelta64 in item_types:  # a subclass of np.integer, whose unit a cast would discard
        raise ValueError(
            f"{name} holds timedelta64 values. Convert them to real numbers in one unit, "
            'as in duration / np.timedelta64(1, "h").'
        )
    if all(issubclass(item_type, Number | np.bool_) for item_type in item_types):
        numeric = np.array(items).reshape(objects.shape)
        return numeric.astype(float) if numeric.dtype == object else numeric
    if objects.ndim == 0:
        raise ValueError(f"{name} must be a list or an array, not {type(items[0]).__name__}.")
    if allow_objects and len(item_types) == 1 and _is_category(items[0]):
        return objects
    for index, item in enumerate(items):
        if is_missing(item):
            raise _make_non_finite_error(name, objects, index)
    type_names = " and ".join(sorted(item_type.__name__ for item_type in item_types))
    raise _ElementTypeError(
        f"{name} holds {type_names} values. Each value of the argument must be a string or a "
        "number: pass only numbers or only text."
    )


def is_missing(item: object) -> bool:
    """Return whether `item` is None, NaN, NaT or pandas.NA."""
    return not isinstance(item, str) and str(item) in ("None", "nan", "NaN", "<NA>", "NaT")


def _is_category(item: object) -> bool:
    is_sortable = getattr(type(item), "__lt__", None) is not getattr(object, "__lt__", None)
    return isinstance(item, Hashable) and is_sortable and not is_missing(item)


def _make_non_finite_error(name: str, values: Array, flat_index: int) -> ValueError:
    value = values.flat[flat_index]
    description = "an infinite value" if "inf" in str(value) else "a missing value"
    index = np.unravel_index(flat_index, values.shape or (1,))
    location = f"row {index[0]}" + (f", column {index[1]}" if len(index) == 2 else "")
    value_text = "NaN" if str(value) == "nan" else value
    return ValueError(
        f"{name} has {description} ({value_text}) in {location}. Drop that row or fill it in."
    )


def is_text(values: Array) -> bool:
    """Return whether an array from `as_array` is non-numeric."""
    return values.dtype.kind in "UO"


def check_finite(name: str, values: Array, *, allow_infinity: bool = False) -> Array:
    """Return `values`, or raise ValueError if they include text, NaN or infinity."""
    if is_text(values) and values.size:
        non_numerals = (str(t) for t in values.flat if not re.fullmatch(NUMERAL_PATTERN, t))
        raise ValueError(
            f"{name} holds text, such as {next(non_numerals, str(values.flat[0]))!r}, where numbers"
            " are needed. Convert it to numbers; for a categorical feature, use one_hot."
        )
    if values.dtype == np.float64:
        flat = values.ravel(order="K")
        if math.isfinite(np.vdot(flat, flat)):  # one pass, with no temporary array
            return values
    if values.dtype.kind == "f":
        is_valid = ~np.isnan(values) if allow_infinity else np.isfinite(values)
        if not is_valid.all():
            raise _make_non_finite_error(name, values, int(is_valid.argmin()))
    return values


def as_vector(name: str, values: ArrayLike, *, allow_objects: bool = False) -> Array:
    """Return a non-empty array of shape (n,). A single column counts as a vector."""
    result = as_array(name, values, allow_objects=allow_objects)
    if result.size == 0:
        raise ValueError(f"{name} is empty: its shape is {result.shape}. Pass at least one row.")
    if result.ndim == 2 and result.shape[1] == 1:
        return result[:, 0]
    if result.ndim != 1:
        is_proba = name.startswith("y_") and result.shape[1:] == (2,)
        advice = "From predict_proba, take the column [:, 1]." if is_proba else "Pass one column."
        raise ValueError(
            f"{name} must have one value a row, shape (n,), but has shape {result.shape}. {advice}"
        )
    return result


def as_numeric_vector(name: str, values: ArrayLike) -> Array:
    """Return a vector of finite numbers in their own dtype, so that rounding creates no ties."""
    return check_finite(name, as_vector(name, values))


def as_float_vector(name: str, values: ArrayLike) -> Floats:
    """Return a vector of finite float64 numbers, which is safe from integer overflow."""
    return as_numeric_vector(name, values).astype(np.float64, copy=False)


def as_float_array(name: str, values: ArrayLike) -> Floats:
    """Return float64 numbers of any shape. Infinity is allowed, and NaN is not."""
    checked = check_finite(name, as_array(name, values), allow_infinity=True)
    return checked.astype(np.float64, copy=False)


def check_probabilities(name: str, values: Array) -> Array:
    """Return finite `values`, or raise ValueError if one is outside [0, 1]."""
    if values.min() < 0 or values.max() > 1:
        raise ValueError(
            f"{name} must hold probabilities from 0 to 1, but runs from {values.min()} to "
            f"{values.max()}. Divide percentages by 100, or pass log-odds through sigmoid."
        )
    return values


def as_probability_vector(name: str, values: ArrayLike) -> Floats:
    """Return a float64 vector of numbers in [0, 1]."""
    return check_probabilities(name, as_float_vector(name, values))


def is_constant(standard_deviation: Any, magnitude: Any) -> Any:
    """Return whether `standard_deviation` is within the rounding error of `magnitude`."""
    return standard_deviation <= CONSTANT_RELATIVE_TOLERANCE * np.abs(magnitude)


def get_row_count(values: Any) -> int:
    """Return the length of the first axis. Sparse matrices have a shape but no len()."""
    return int(values.shape[0]) if getattr(values, "shape", None) else len(values)


def check_consistent_length(**arrays: Any) -> None:
    """Raise ValueError unless the arguments' rows can be paired by position."""
    if len(set(map(get_row_count, arrays.values()))) > 1:
        shapes = " and ".join(
            f"{name} has shape {getattr(values, 'shape', None) or (len(values),)}"
            for name, values in arrays.items()
        )
        raise ValueError(f"The lengths differ: {shapes}. Each needs one row for every example.")
    check_index_alignment(**arrays)


def check_index_alignment(**arguments: Any) -> None:
    """Raise ValueError if two pandas arguments have the same index labels in different orders."""
    previous: list[tuple[str, Any]] = []
    for name, values in arguments.items():
        if not hasattr(values, "iloc"):
            continue
        for other_name, other_index in previous:
            if _is_permuted_index(values.index, other_index):
                raise ValueError(
                    f"{other_name} and {name} have the same index labels in different orders, and "
                    f"rows are paired by position. Align them with {name}.loc[{other_name}.index], "
                    f"or pass {name}.to_numpy() if the positions are already correct."
                )
        previous.append((name, values.index))


def _is_permuted_index(index: Any, other: Any) -> bool:
    if index.shape != other.shape or index.nlevels != other.nlevels or index.equals(other):
        return False
    has_same_labels = index.isin(other).all() and other.isin(index).all()
    return bool(has_same_labels) and index.tolist() != other.tolist()  # equals compares dtypes too


def as_float_vectors(**arguments: ArrayLike) -> list[Floats]:
    """Return float64 vectors of one length."""
    vectors = {name: as_float_vector(name, values) for name, values in arguments.items()}
    if len(set(map(len, vectors.values()))) > 1:
        check_consistent_length(**vectors)
    check_index_alignment(**arguments)
    return list(vectors.values())


def as_broadcastable_vectors(**arguments: ArrayLike) -> list[Floats]:
    """Like `as_float_vectors`, but a scalar is accepted and applies to every row."""
    if not any(map(np.isscalar, arguments.values())):
        return as_float_vectors(**arguments)
    return [
        check_finite(name, as_float_array(name, values))
        if np.isscalar(values)
        else as_float_vector(name, values)
        for name, values in arguments.items()
    ]
