"""Estimates of the rounding error in a column of data, from its values alone.

The dtype is no guide: float32 data may have been converted to float64 and then standardised.
"""

import math
from fractions import Fraction

import numpy as np

from mlbook._validation import Floats

# Every integer below this is exact in float32, so integer data show no rounding.
FLOAT32_MAX_EXACT_INTEGER = 2**24
# float32 arithmetic, such as standardising, may have magnified an error to this many spacings.
FLOAT32_ERROR_IN_SPACINGS = 32
# After an affine map in float64, the error is that of a few float32 operations on the old grid.
GRID_ERROR_IN_SPACINGS = 2
# The number of steps of a float32 grid that fit in the range of the data is between these.
MIN_GRID_STEP_COUNT = 2**13
MAX_GRID_STEP_COUNT = 2**28
# The number of extreme values tested. Two gaps suggest a spacing, and the others confirm it.
GRID_VALUE_COUNT = 6
# The float64 error of a gap, relative to the largest value, after an affine map.
GAP_RELATIVE_ERROR = 2e-15
# A spacing this close to a power of ten, in log10, belongs to decimal data, which are exact.
DECIMAL_SPACING_TOLERANCE = 1e-6


def estimate_float32_error(column: Floats) -> float:
    """Return the error that float32 rounding may have left in ``column``, or 0 if it shows none."""
    values = np.unique(column)
    if _fills_float32_mantissa(values):
        return FLOAT32_ERROR_IN_SPACINGS * float(np.spacing(np.float32(np.abs(values).max())))
    if len(values) < GRID_VALUE_COUNT:
        return 0.0
    # A float32 grid is coarsest at one of the two ends of the data.
    spacing = max(
        _find_grid_spacing(np.diff(extremes), values)
        for extremes in (values[:GRID_VALUE_COUNT], values[-GRID_VALUE_COUNT:])
    )
    if spacing == 0 or abs(math.remainder(math.log10(spacing), 1)) < DECIMAL_SPACING_TOLERANCE:
        return 0.0
    is_fine = spacing * MIN_GRID_STEP_COUNT <= values[-1] - values[0]
    return GRID_ERROR_IN_SPACINGS * spacing if is_fine else 0.0


def _fills_float32_mantissa(values: Floats) -> bool:
    """Return whether all values are float32 numbers, and some need the last mantissa bit."""
    narrowed = values.astype(np.float32)
    may_be_rounded = (values % 1 > 0) | (np.abs(values) > FLOAT32_MAX_EXACT_INTEGER)
    return bool((narrowed == values).all() and (narrowed.view(np.uint32)[may_be_rounded] % 2).any())


def _find_grid_spacing(gaps: Floats, sorted_values: Floats) -> float:
    """Return the greatest common divisor of ``gaps``, or 0 if it is too small for float32."""
    gaps = np.sort(gaps)
    max_step_count = int(MAX_GRID_STEP_COUNT * (gaps[0] / (sorted_values[-1] - sorted_values[0])))
    ratios = gaps[1:] / gaps[0]
    if max_step_count < 1:
        return 0.0
    step_count = 1  # The number of grid steps in the smallest gap.
    for ratio in ratios:
        fraction = Fraction(ratio * step_count).limit_denominator(max_step_count // step_count)
        step_count *= fraction.denominator
    spacing = gaps[0] / step_count
    errors = np.abs(ratios * step_count - np.round(ratios * step_count)) * spacing
    is_on_grid = (errors <= GAP_RELATIVE_ERROR * np.abs(sorted_values).max() * ratios).all()
    return float(spacing) if is_on_grid else 0.0
