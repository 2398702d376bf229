"""The error of a gradient estimated by central differences with a relative step of 1e-6."""

import numpy as np

from mlbook._validation import Floats

# The function's rounding error, a few times 1e-16 of its value, divided by the step.
VALUE_ROUNDING_ERROR = 1e-9
# The truncation error, a few times the square of the step, relative to the largest entry.
TRUNCATION_ERROR = 1e-11


def estimate_gradient_error(value: float, w: Floats, gradient: Floats) -> Floats:
    """Return a bound on the error in each entry of the numerical ``gradient`` at ``w``."""
    rounding_errors: Floats = VALUE_ROUNDING_ERROR * abs(value) / np.abs(w).clip(min=1)
    return rounding_errors + TRUNCATION_ERROR * float(np.abs(gradient).max())
