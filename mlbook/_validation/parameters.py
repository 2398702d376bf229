"""Validation of scalar parameters."""

import math
from numbers import Integral, Real


def validate_number(
    name: str, value: object, *, low: float = 0, high: float = math.inf, above: bool = False
) -> float:
    """Return a float with low <= value < high, or low < value < high if `above` is set."""
    if isinstance(value, Real) and low <= float(value) < high and not (above and value == low):
        return float(value)
    bounds = f"above {low}" if above else f"at least {low}"
    bounds += f" and below {high}" if high < math.inf else ""
    raise ValueError(f"{name} must be a finite number, {bounds}, but is {value!r}.")


def validate_integer(name: str, value: object, *, low: int = 1) -> int:
    """Return an integer that is at least `low`."""
    if isinstance(value, Integral) and int(value) >= low:
        return int(value)
    raise ValueError(f"{name} must be an integer, at least {low}, but is {value!r}.")


def check_choice(name: str, value: object, *choices: object) -> None:
    """Raise ValueError unless `value` is one of `choices`."""
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, but is {value!r}.")
