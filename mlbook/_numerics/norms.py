"""Means of differences and of their squares, safe from overflow and underflow."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mlbook._numerics.counts import BLOCK_SIZE
from mlbook._validation import Floats

# Below this norm, the squares of a vector's entries may be subnormal and lose precision.
MIN_SAFE_NORM = 1e-140


class MeanSquare(NamedTuple):
    """The number ``scaled_value * scale²``, which may be outside the range of a float."""

    scaled_value: float
    scale: float = 1.0

    @property
    def root(self) -> float:
        return self.scale * math.sqrt(self.scaled_value)

    def __float__(self) -> float:
        return self.scaled_value * self.scale * self.scale

    def __truediv__(self, other: "MeanSquare") -> float:
        scale = self.scale / other.scale if self.scaled_value else 1.0
        return float(MeanSquare(self.scaled_value / other.scaled_value, scale))


def iterate_differences(values: Floats, offsets: Floats | float) -> Iterator[Floats]:
    """Yield ``values - offsets``, a block at a time."""
    for start in range(0, len(values), BLOCK_SIZE):
        block = slice(start, start + BLOCK_SIZE)
        yield values[block] - (offsets if isinstance(offsets, float) else offsets[block])


def compute_mean_square(values: Floats, offsets: Floats | float = 0.0) -> MeanSquare:
    """Return the mean of ``(values - offsets)²``."""
    # vdot overflows with no warning.
    total = sum(float(np.vdot(d, d)) for d in iterate_differences(values, offsets))
    if MIN_SAFE_NORM**2 <= total < math.inf:
        return MeanSquare(total / len(values))
    differences = values - offsets
    scale = float(np.abs(differences).max()) or 1.0
    differences /= scale
    return MeanSquare(float(differences @ differences) / len(values), scale)


def compute_variance(values: Floats) -> MeanSquare:
    """Return the mean square about the exact mean, which a float may be unable to represent."""
    first = float(values[0])
    shift = sum(float(d.sum()) for d in iterate_differences(values, first)) / len(values)
    rounded_mean = first + shift
    scaled_value, scale = compute_mean_square(values, rounded_mean)
    rounding_error = (rounded_mean - first) - shift
    return MeanSquare(scaled_value - (rounding_error / scale) ** 2, scale)


def compute_root_mean_squares(matrix: Floats) -> Floats:
    """Return each column's RMS, in one pass where squaring is safe."""
    norms = np.sqrt(np.einsum("ij,ij->j", matrix, matrix))
    results: Floats = norms / math.sqrt(len(matrix))
    for index in np.flatnonzero((norms < MIN_SAFE_NORM) | np.isinf(norms)):
        results[index] = compute_mean_square(matrix[:, index]).root
    return results
