"""Reduction of an objective to an equivalent one with a unique, well-conditioned optimum."""

from dataclasses import dataclass, replace

import numpy as np

from mlbook._numerics.dependence import Dependence, find_dependence
from mlbook._numerics.design import Design
from mlbook._numerics.factorization import (
    compute_cholesky_factor,
)
from mlbook._numerics.objective import Objective
from mlbook._numerics.solution import Solution
from mlbook._validation import Floats, Mask

# A feature further from zero, in standard deviations, may vary only by rounding error.
MAX_SCREENED_OFFSET = 1e6
# A zero coefficient whose gradient is this close to l1, relatively, could be nonzero at no cost.
L1_TIE_TOLERANCE = 1e-7
# The rounding error of a mean gradient, relative to the size of its terms.
GRADIENT_ERROR = 1e-13
# An l2 penalty below this fraction of a column's curvature is lost in the l1 solver's damping.
MIN_EFFECTIVE_RIDGE = 1e-10


@dataclass(frozen=True, eq=False)
class Reduction:
    """An objective in fewer columns, and the map from its coefficients to the original ones."""

    objective: Objective
    original_design: Design
    dependence: Dependence | None = None
    """Without a penalty, the relations by which columns were dropped."""
    basis: Floats | None = None
    """With an l2 penalty, the orthonormal combinations of features that replace them."""

    def restore_columns(self, values: Floats) -> Floats:
        """Map the last axis of ``values`` from the reduced columns to the original ones."""
        design = self.original_design
        if self.basis is not None:
            intercepts, features = np.split(values, [int(design.has_intercept)], axis=-1)
            values = np.concatenate([intercepts, features @ self.basis.T], axis=-1)
        elif self.dependence is not None:
            kept_values, values = values, np.zeros((*values.shape[:-1], design.column_count))
            values[..., self.dependence.is_kept] = kept_values
        return design.undo_centering(values)

    def restore_coefficients(self, w: Floats) -> Floats:
        """Return the original coefficients, shape (columns,) or (classes, columns)."""
        return self.restore_columns(
            self.objective.expand_contrasts(w.reshape(self.objective.shape))
        )


def reduce_objective(objective: Objective) -> Reduction:
    """Centre the features, and remove the directions in which the loss is constant."""
    design = objective.design.center_features()
    objective = replace(objective, design=design, use_contrasts=not objective.l1)
    if objective.l1 or _is_well_conditioned(objective):
        return Reduction(objective, design)
    if objective.l2:
        if (basis := _find_row_space(design)) is None:
            return Reduction(objective, design)
        projected = replace(design, features=design.features @ basis, origin=None)
        return Reduction(replace(objective, design=projected), design, basis=basis)
    if (dependence := find_dependence(design)) is None:
        return Reduction(objective, design)
    independent = design.select_columns(dependence.is_kept)
    return Reduction(replace(objective, design=independent), design, dependence)


def find_tied_columns(solution: Solution) -> Mask:
    """Return the dependent columns among which an l1 optimum can be redistributed."""
    objective, design = solution.objective, solution.objective.design
    is_tied = np.zeros(design.column_count, dtype=bool)
    if _is_well_conditioned(objective):
        return is_tied
    magnitudes = np.append([1] * design.has_intercept, np.abs(design.features).max(axis=0))
    gradient = objective.compute_gradient(solution.w, solution.z) / design.total_weight
    residual_scale = np.abs(objective.loss.compute_gradient(solution.z)).mean()
    thresholds = (
        1 - L1_TIE_TOLERANCE
    ) * objective.l1 - GRADIENT_ERROR * magnitudes * residual_scale
    is_candidate = np.abs(gradient).reshape(-1, len(is_tied)) >= thresholds
    is_candidate |= solution.w.reshape(is_candidate.shape) != 0
    is_candidate &= objective.l2 <= MIN_EFFECTIVE_RIDGE * magnitudes**2
    for candidates in is_candidate:
        candidates[: design.has_intercept] = True
        if candidates[design.has_intercept :].any() and (
            dependence := find_dependence(design.select_columns(candidates), is_penalized=True)
        ):
            is_tied[candidates] |= dependence.is_dependent
    return is_tied


def _is_well_conditioned(objective: Objective) -> bool:
    """Rule out dependence cheaply. Columns that are independent on some rows are so on all."""
    # Least squares needs the full factor in any case.
    subsample = None if objective.loss.is_quadratic else objective.subsample
    factor = (subsample and subsample.initial_cholesky_factor) or objective.initial_cholesky_factor
    if factor is None or objective.design.origin is None:
        return factor is not None
    deviations = factor.column_norms[1:] / factor.column_norms[0]
    return bool((np.abs(objective.design.origin) < MAX_SCREENED_OFFSET * deviations).all())


def _find_row_space(design: Design) -> Floats | None:
    """Return an orthonormal basis of the span of the centred rows, or None if that is everything.

    The l2 optimum lies in this span: any other component adds to the penalty and to no output.
    """
    X = design.features
    if design.is_wide:
        rows = X[1:] - X[0] if design.has_intercept else X
        if len(rows) and (factor := compute_cholesky_factor(rows @ rows.T)):
            return rows.T @ factor.inverse
    if (dependence := find_dependence(design, is_penalized=True)) is None:
        return None
    is_kept = dependence.is_kept[design.has_intercept :]
    spanning_vectors = np.empty((len(is_kept), is_kept.sum()))
    spanning_vectors[is_kept] = np.eye(is_kept.sum())
    spanning_vectors[~is_kept] = dependence.coefficients[design.has_intercept :].T
    return np.asarray(np.linalg.qr(spanning_vectors)[0])
