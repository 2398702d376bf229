"""Convert what an answer returns to JSON values, compare them and format them."""

import contextlib
import math
import numbers
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

# None, a bool, an int, a float, a str, or a list or dict of these.
JsonValue = Any

MAX_ITEM_COUNT = 20_000
MAX_DEPTH = 8
MAX_TEXT_LENGTH = 200
MAX_FORMATTED_LENGTH = 400


def to_json_value(value: object) -> JsonValue:
    """Return `value` as a JSON value, so that a list, a tuple and an array compare equal.

    An unsupported type, or a value over the size limits, becomes a description in angle brackets.

    >>> to_json_value((np.True_, np.array([1.5, 2.0]), len))
    [True, [1.5, 2.0], '<builtin_function_or_method>']
    """
    remaining_items = iter(range(MAX_ITEM_COUNT))

    def convert_item(item: Any, depth: int) -> JsonValue:
        if next(remaining_items, None) is None or depth > MAX_DEPTH:
            raise OverflowError
        if type(item) in (float, int):  # Most items, for which the checks below are slow.
            return _convert_scalar(item)
        if hasattr(item, "__array__") and not isinstance(item, type):
            array = np.asarray(item)
            if array.size > MAX_ITEM_COUNT:
                raise OverflowError
            item = array.tolist()
        if isinstance(item, list | tuple | range):
            return [convert_item(element, depth + 1) for element in item]
        if isinstance(item, Mapping):
            return {
                str(key)[:MAX_TEXT_LENGTH]: convert_item(element, depth + 1)
                for key, element in item.items()
            }
        return _convert_scalar(item)

    try:
        return convert_item(value, 0)
    except OverflowError:
        return "<something too large to compare>"


def _convert_scalar(item: Any) -> JsonValue:
    if item is None or type(item) in (bool, float):
        return item
    if isinstance(item, str):
        return item[:MAX_TEXT_LENGTH]
    if isinstance(item, int) and abs(item) <= sys.maxsize:
        return int(item)
    if isinstance(item, numbers.Number) and not isinstance(item, complex):
        return float(item)  # type: ignore[arg-type]
    return f"<{type(item).__name__}>"


def is_unsupported(value: JsonValue) -> bool:
    """Return whether `value` is the description that `to_json_value` gives an unsupported value."""
    return isinstance(value, str) and value.startswith("<") and value.endswith(">")


def values_equal(
    actual: JsonValue, expected: JsonValue, rtol: float = 0.0, atol: float = 0.0
) -> bool:
    """Return whether the values have one shape and agree within `rtol` or `atol`. NaN is NaN."""
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(actual) == len(expected)
            and all(values_equal(a, b, rtol, atol) for a, b in zip(actual, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(actual, dict)
            and actual.keys() == expected.keys()
            and all(values_equal(actual[key], expected[key], rtol, atol) for key in expected)
        )
    if isinstance(expected, int | float) and isinstance(actual, int | float):
        both_nan = math.isnan(actual) and math.isnan(expected)
        return both_nan or math.isclose(actual, expected, rel_tol=rtol, abs_tol=atol)
    return bool(actual == expected)


def iter_leaves(value: JsonValue) -> Iterator[JsonValue]:
    """Yield every scalar inside `value`."""
    if isinstance(value, list | dict):
        for element in value.values() if isinstance(value, dict) else value:
            yield from iter_leaves(element)
    else:
        yield value


def describe_shape(value: JsonValue) -> str:
    """Describe the type and shape of `value`, to complete "it returned ...".

    >>> describe_shape([[1.0], [2.0]]), describe_shape([[1.0, 2.0], 3])
    ('values of shape (2, 1)', '2 separate results, of shapes (2,) and ()')
    """
    if value is None:
        return "None"
    if isinstance(value, dict):
        return f"a dict with the keys {_truncate_text(str(sorted(value)))}"
    if isinstance(value, str):
        return value[1:-1] if is_unsupported(value) else "text"
    if not isinstance(value, list):
        return "a single value"
    with contextlib.suppress(ValueError):
        return f"values of shape {np.shape(value)}"
    shapes = " and ".join(str(np.array(element, dtype=object).shape) for element in value)
    return f"{len(value)} separate results, of shapes {_truncate_text(shapes)}"


def format_value(value: JsonValue, digits: int = 8) -> str:
    """Format `value` as a Python literal, with floats rounded to `digits` significant digits."""
    if isinstance(value, list):
        return _truncate_text(f"[{', '.join(format_value(item, digits) for item in value)}]")
    if isinstance(value, dict):
        items = (f"{key!r}: {format_value(item, digits)}" for key, item in value.items())
        return _truncate_text("{" + ", ".join(items) + "}")
    return repr(float(f"{value:.{digits}g}") if isinstance(value, float) else value)


def _truncate_text(text: str) -> str:
    return text if len(text) <= MAX_FORMATTED_LENGTH else f"{text[:MAX_FORMATTED_LENGTH]} ..."
