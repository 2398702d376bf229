"""Linear dependence among the columns of a design, to within the rounding of the data."""

from dataclasses import dataclass

import numpy as np

from mlbook._numerics.design import Design
from mlbook._numerics.factorization import compute_column_norms, replace_zeros
from mlbook._numerics.rounding import estimate_float32_error
from mlbook._validation import Array, Floats, Mask

# The relative float64 error of the data and their factor, per square root of the number of rows.
FLOAT64_ERROR = 3e-15
# A relation that is exact but for float32 rounding has a singular value at least this many times
# below the next. Those of the powers of one variable, which are no such relation, are closer.
MIN_SINGULAR_VALUE_GAP = 1e4
# Enough evenly spaced rows to recognise float32 rounding.
ROUNDING_PROBE_ROW_COUNT = 1000
# A scaled coefficient of a relation is nonzero if it is this many times its rounding error ...
COEFFICIENT_ERROR_MARGIN = 3
# ... and always if it is larger than this.
MAX_NEGLIGIBLE_COEFFICIENT = 1e-3
# A column is kept if it adds this fraction of a typical column to the span of those before it.
MIN_PIVOT_FRACTION = 0.01
# A new row satisfies a relation to this fraction of the dropped column's standard deviation.
RELATION_TOLERANCE = 1e-3


@dataclass(frozen=True, eq=False)
class Dependence:
    """Relations ``A[:, ~is_kept] == A[:, is_kept] @ coefficients`` among a design's columns."""

    is_kept: Mask
    coefficients: Floats
    is_dependent: Mask
    """Whether each column takes part in a relation."""
    tolerances: Floats
    """For each dropped column, the largest residual that satisfies its relation."""
    is_exact: bool
    """Whether every relation holds to float64 precision."""

    def find_violations(self, rows: Floats) -> Mask:
        """Return which rows of a design matrix break a relation."""
        residuals = rows[:, ~self.is_kept] - rows[:, self.is_kept] @ self.coefficients
        return np.asarray((np.abs(residuals) > self.tolerances).any(axis=1))


def find_dependence(design: Design, *, is_penalized: bool = False) -> Dependence | None:
    """Return the relations among the columns, or None if they are independent.

    The last columns of a relation are dropped. A penalised fit is well defined despite float32
    rounding, so it needs only the exact relations, and it drops the columns of smallest norm,
    which bounds the coefficients of the relations.
    """
    offset, R = int(design.has_intercept), design.factor.R
    centered = R[offset:, offset:]  # The factor of the features minus their means.
    # The means are scaled, as the norms are, by the square root of the total weight.
    means = R[0, offset:] * offset
    origin = 0 if design.origin is None else R[0, 0] * design.origin
    centered_norms = compute_column_norms(centered)
    norms = np.hypot(centered_norms, means + origin)
    order = np.argsort(-norms, kind="stable") if is_penalized else np.arange(len(norms))
    float64_error = FLOAT64_ERROR * (design.row_count + design.column_count) ** 0.5

    relations = _Relations(centered, means + origin)
    relations.drop_exact_dependents(replace_zeros(norms), float64_error, order)
    exact_rank = relations.is_kept.sum()
    if not is_penalized:
        probe = design.select_probe_rows(ROUNDING_PROBE_ROW_COUNT)
        probe = probe if design.origin is None else probe + design.origin
        relations.drop_rounded_dependents(centered_norms, probe, design.total_weight)
    is_kept = relations.is_kept
    if is_kept.all():
        return None

    slopes = relations.slopes
    is_dependent = ~is_kept
    is_dependent[is_kept] = slopes.any(axis=1)
    tolerances = RELATION_TOLERANCE * centered_norms + float64_error * norms
    if design.has_intercept:
        slopes = np.vstack([(means[~is_kept] - means[is_kept] @ slopes) / R[0, 0], slopes])
    return Dependence(
        is_kept=np.append(np.ones(offset, dtype=bool), is_kept),
        coefficients=slopes,
        is_dependent=np.append(np.full(offset, relations.involves_intercept), is_dependent),
        tolerances=tolerances[~is_kept] / design.total_weight**0.5,
        is_exact=bool(is_kept.sum() == exact_rank),
    )


class _Relations:
    """Expresses dropped features as ``slopes`` times the kept ones, one precision at a time."""

    def __init__(self, centered_factor: Floats, means: Floats) -> None:
        self.factor, self.means = centered_factor, means
        self.is_kept = np.ones(len(means), dtype=bool)
        self.slopes = np.empty((len(means), 0))
        self.involves_intercept = False

    def drop_exact_dependents(self, scales: Floats, relative_error: float, order: Array) -> None:
        """Drop the features that are combinations of others to within ``relative_error``."""
        _, singular_values, directions = np.linalg.svd(self.factor / scales, full_matrices=False)
        rank = int((singular_values > relative_error).sum())
        if rank < len(scales):
            error = relative_error / singular_values[:rank].min(initial=1)
            self._drop_columns(directions[:rank], scales, error, order)

    def drop_rounded_dependents(self, scales: Floats, probe: Floats, total_weight: float) -> None:
        """Drop the features that are combinations of others but for float32 rounding."""
        scales, probe = scales[self.is_kept], probe[:, self.is_kept]
        _, singular_values, directions = np.linalg.svd(
            self.factor[:, self.is_kept] / scales, full_matrices=False
        )
        ranks = 1 + np.flatnonzero(
            singular_values[:-1] >= MIN_SINGULAR_VALUE_GAP * singular_values[1:]
        )
        if len(ranks) == 0:
            return
        errors = np.array([estimate_float32_error(column) for column in probe.T])
        rounding_levels = np.linalg.norm(directions * errors * total_weight**0.5 / scales, axis=1)
        for rank in ranks:
            if (singular_values[rank:] <= rounding_levels[rank:]).all():
                error = COEFFICIENT_ERROR_MARGIN * singular_values[rank] / singular_values[rank - 1]
                self._drop_columns(directions[:rank], scales, error, np.arange(len(scales)))
                return

    def _drop_columns(self, row_space: Floats, scales: Floats, error: float, order: Array) -> None:
        """Keep a basis of the kept features, given the row space of their scaled columns."""
        error = min(error, MAX_NEGLIGIBLE_COEFFICIENT)
        is_pivot = _select_pivots(row_space, order)
        slopes = np.linalg.solve(row_space[:, is_pivot], row_space[:, ~is_pivot])
        slopes[np.abs(slopes) <= error] = 0

        means = self.means[self.is_kept] / scales
        intercepts = means[~is_pivot] - means[is_pivot] @ slopes
        intercept_errors = error * (1 + np.abs(means[is_pivot]) @ (slopes != 0))
        self.involves_intercept |= bool((np.abs(intercepts) > intercept_errors).any())

        slopes = slopes / scales[is_pivot, None] * scales[~is_pivot]
        earlier_slopes = self.slopes[is_pivot] + slopes @ self.slopes[~is_pivot]
        dropped = np.append(np.flatnonzero(~self.is_kept), np.flatnonzero(self.is_kept)[~is_pivot])
        self.slopes = np.hstack([earlier_slopes, slopes])[:, np.argsort(dropped)]
        self.is_kept[dropped] = False


def _select_pivots(row_space: Floats, order: Array) -> Mask:
    """Select the first columns, in ``order``, that form a basis, by Gram-Schmidt."""
    rank, column_count = row_space.shape
    is_pivot = np.zeros(column_count, dtype=bool)
    basis, basis_size = np.empty((rank, rank)), 0
    for column in order:
        if basis_size == rank:
            break
        residual = row_space[:, column]
        for _ in range(2):  # The second projection removes the rounding error of the first.
            residual = residual - (basis[:basis_size] @ residual) @ basis[:basis_size]
        # The rows are orthonormal, so until the basis is full some norm exceeds 1 / sqrt(columns).
        if (norm := np.linalg.norm(residual)) > MIN_PIVOT_FRACTION / column_count**0.5:
            basis[basis_size], is_pivot[column] = residual / norm, True
            basis_size += 1
    return is_pivot
