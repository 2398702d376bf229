"""Undefined results: NaN, with a warning that states the reason."""

import math
import sys
import warnings

from mlbook.exceptions import UndefinedWarning


def warn_at_caller(message: str, category: type[Warning]) -> None:
    """Attribute a warning to the first frame outside mlbook.

    Python shows a warning once per source line, so a line inside mlbook would suppress repeats.
    """
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("mlbook."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def warn_undefined(quantity: str, reason: str) -> float:
    """Warn that `quantity` is undefined because of `reason`, and return NaN."""
    warn_at_caller(f"{quantity} is undefined (NaN) because {reason}.", UndefinedWarning)
    return math.nan


def safe_divide(numerator: float, denominator: float, quantity: str, reason: str) -> float:
    """Return numerator / denominator, or NaN with a warning if the denominator is zero."""
    return float(numerator / denominator) if denominator else warn_undefined(quantity, reason)
