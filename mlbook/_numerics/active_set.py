"""The Newton step under an l1 penalty, by an active-set method.

While the sign of each coefficient is fixed, the penalty is linear, and the optimum is one linear
solve. The method alternates that solve with adding coefficients whose gradient exceeds ``l1`` and
removing those that reach zero. Every other coefficient is exactly zero.
"""

import numpy as np

from mlbook._numerics.factorization import (
    MIN_CHOLESKY_NORM,
    compute_column_norms,
    compute_qr_factor,
    replace_zeros,
)
from mlbook._numerics.objective import Objective
from mlbook._validation import Array, Floats

# Added to the unit diagonal, so that dependent columns are solvable. It is above the rounding
# error of a Gram matrix, and the caller's next Newton step removes its effect.
DAMPING = 1e-12
# A QR factor has twice the digits, and so needs the square of that damping.
QR_DAMPING = DAMPING**2
# The rounding error of the scaled Gram matrix. Curvature below it is not known to be small.
GRAM_ERROR = 1e-16
# The Woodbury identity divides by the diagonal, so it needs more damping to keep six digits.
WOODBURY_DAMPING = 1e-10
# A gradient must exceed l1 by this relative margin, so that rounding activates no coefficient.
ACTIVATION_MARGIN = 1e-10
# At most this many coefficients, or as many as are active, are added in one iteration.
MIN_ACTIVATION_COUNT = 16
# The step sizes at which several coefficients may be set to zero at once.
PROJECTED_STEP_SIZES = (1, 1 / 4, 1 / 16)
# A bound against cycling. The caller continues from an incomplete step.
MAX_ITERATIONS_PER_COEFFICIENT = 10


class L1Subproblem:
    """Minimises ``gradient @ step + step @ H @ step / 2 + l1 * sum(|w + step|)``.

    Variables are scaled so that H has a unit diagonal. H is ``matrix + diag(ridge)`` or, where a
    Gram matrix would be too large or inaccurate, ``matrix.T @ matrix + diag(ridge)``.
    """

    def __init__(self, objective: Objective, z: Floats) -> None:
        design, row_scales = objective.design, objective.compute_row_scales(z)
        gram = _compute_usable_gram(objective, row_scales)
        self._is_gram = gram is not None
        self._uses_qr = not (self._is_gram or design.is_wide) and objective.loss.is_quadratic
        if gram is not None:
            matrix, norms = gram, np.sqrt(gram.diagonal())
        elif design.is_wide:
            matrix = np.vstack(list(design.iterate_weighted_rows(row_scales)))
            norms = compute_column_norms(matrix)
        else:
            factor = compute_qr_factor(
                design.iterate_weighted_rows(row_scales), 0 * objective.ridge
            )
            matrix, norms = factor.R, factor.column_norms
        root_curvature = objective.loss.initial_curvature**0.5 if row_scales is None else 1.0
        root_ridge = np.sqrt(objective.ridge)
        self._scales = replace_zeros(np.hypot(root_curvature * norms, root_ridge))
        self._matrix = matrix * (root_curvature / self._scales)
        if self._is_gram:
            self._matrix *= root_curvature / self._scales[:, None]
        self._ridge = (root_ridge / self._scales) ** 2
        self._l1 = objective.l1 * objective.penalty_scale / self._scales

    def compute_step(self, w: Floats, gradient: Floats) -> Floats:
        """Return the optimal step from ``w``, given the gradient of the smooth terms there."""
        x, gradient = w * self._scales, gradient / self._scales
        is_free, is_support_optimal = self._l1 == 0, False
        for _ in range(MAX_ITERATIONS_PER_COEFFICIENT * len(x)):
            signs = np.sign(x) * ~is_free
            if is_support_optimal:
                entering = self._select_entering(signs, gradient, is_free)
                if len(entering) == 0:
                    break
                signs[entering] = -np.sign(gradient[entering])
            direction = self._solve_with_signs(x, gradient, signs, is_free)
            if is_support_optimal and not signs[entering].any():
                break  # The gradients exceeded l1 only by rounding error.
            new_x = x + direction
            is_support_optimal = not (new_x * signs < 0).any()
            if not is_support_optimal:
                new_x = self._truncate_step(x, direction, gradient, signs)
            x, gradient = new_x, gradient + self._multiply_hessian(new_x - x)
        return x / self._scales - w

    def compute_squared_norm(self, step: Floats) -> float:
        """Return ``step @ H @ step``, rounded up by the error of H."""
        step = step * self._scales
        if self._uses_qr:
            return float(np.sum((self._matrix @ step) ** 2) + self._ridge @ step**2)
        return float(abs(step @ self._multiply_hessian(step)) + GRAM_ERROR * (step @ step))

    def _multiply_hessian(self, vector: Floats) -> Floats:
        product = self._matrix @ vector
        return (product if self._is_gram else product @ self._matrix) + self._ridge * vector

    def _select_entering(self, signs: Floats, gradient: Floats, is_free: Array) -> Array:
        """Return the indices of the zero coefficients whose gradients exceed l1 the most."""
        excess = np.abs(gradient) - (1 + ACTIVATION_MARGIN) * self._l1
        entering: Array = ((excess > 0) & (signs == 0) & ~is_free).nonzero()[0]
        active_count = int(np.count_nonzero(signs))
        limit = max(MIN_ACTIVATION_COUNT, active_count)
        if not self._ridge.any():  # More than the rank would make the system singular.
            limit = max(1, min(limit, len(self._matrix) - active_count))
        return (
            entering if len(entering) <= limit else entering[np.argsort(-excess[entering])[:limit]]
        )

    def _solve_with_signs(
        self, x: Floats, gradient: Floats, signs: Floats, is_free: Array
    ) -> Floats:
        """Return the Newton step for fixed signs, after clearing those that it contradicts."""
        while True:
            (active,) = (is_free | (signs != 0)).nonzero()
            direction = np.zeros(len(x))
            direction[active] = -self._solve_active_system(
                active, (gradient + self._l1 * signs)[active]
            )
            is_contradicted = (direction * signs < 0) & (x == 0)
            if not is_contradicted.any():
                return direction
            signs[is_contradicted] = 0

    def _solve_active_system(self, active: Array, vector: Floats) -> Floats:
        """Solve with the rows and columns ``active`` of H."""
        columns = self._matrix[:, active]
        if self._uses_qr:
            factor = compute_qr_factor([columns], self._ridge[active] + QR_DAMPING)
            return factor.inverse @ (vector @ factor.inverse)
        if len(active) > len(columns):
            diagonal = np.maximum(self._ridge[active], WOODBURY_DAMPING)
            scaled = columns / diagonal
            capacitance = np.eye(len(columns)) + scaled @ columns.T
            return vector / diagonal - np.linalg.solve(capacitance, scaled @ vector) @ scaled
        block = columns[active] if self._is_gram else columns.T @ columns
        block.flat[:: len(active) + 1] += self._ridge[active] + DAMPING
        return np.asarray(np.linalg.solve(block, vector), dtype=np.float64)

    def _truncate_step(
        self, x: Floats, direction: Floats, gradient: Floats, signs: Floats
    ) -> Floats:
        """Return a point along ``direction`` with lower cost, where no coefficient changes sign."""
        distances = np.where(direction * signs < 0, -x / direction, np.inf)

        def project_step(step_size: float) -> Floats:
            return np.where(distances <= step_size, 0, x + step_size * direction)

        def compute_change(point: Floats) -> float:
            step = point - x
            return float(step @ (gradient + self._l1 * signs + self._multiply_hessian(step) / 2))

        first_crossing = distances.min()
        step_sizes = [size for size in PROJECTED_STEP_SIZES if size > first_crossing]
        return min(map(project_step, [first_crossing, *step_sizes]), key=compute_change)


def _compute_usable_gram(objective: Objective, row_scales: Floats | None) -> Floats | None:
    """Return the Gram matrix of the scaled rows, or None if a factor must replace it."""
    design = objective.design
    if design.is_wide:
        return None
    if row_scales is None:
        return design.gram if objective.initial_cholesky_factor else None
    gram = design.compute_gram(row_scales)
    norms = np.sqrt(gram.diagonal()).reshape(-1, design.column_count).max(axis=0)
    is_tiny = norms[design.has_intercept :] < MIN_CHOLESKY_NORM
    return gram if norms.max() < np.inf and not design.features[:, is_tiny].any() else None
