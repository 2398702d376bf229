"""Tests of whether gradient descent has converged, diverged or stopped short."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from mlbook._numerics.design import Design
from mlbook._numerics.factorization import replace_zeros
from mlbook._numerics.solution import Solution
from mlbook._validation import Floats, Mask

# The square of a longer step is about to overflow.
MAX_SQUARED_STEP = 1e200
# A cost that has grown by this multiple of its initial size has diverged.
MAX_COST_GROWTH = 1e12
# So has a run that ends at its highest cost, with this growth. Sampling noise also raises the cost.
MAX_FINAL_GROWTH = 0.01
MAX_FINAL_MINIBATCH_GROWTH = 10

# A gradient reduced by tol leaves an error of tol times the condition number, which is at most
# about this in a problem that descent can solve.
MAX_CONDITION_NUMBER = 1000
# A distance of this many times tol, in residual standard deviations, is negligible.
NOISE_TOLERANCE_FACTOR = 10
# Relative changes below this are rounding error.
ROUNDING_TOLERANCE = 1e-13
# A Newton step that reduces the coefficients to this fraction shows that the optimum is zero.
ZERO_OPTIMUM_FRACTION = 1e-3
# After a failed test, the next waits until the number of epochs has grown by this factor.
RETEST_GROWTH = 1.1
# The relative step of a finite difference of gradients.
FINITE_DIFFERENCE_STEP = 1e-5
# Conjugate gradients stop at this relative residual, which finite differences can resolve.
CG_TOLERANCE = 1e-4
MAX_CG_ITERATIONS = 30
# Curvature below this fraction of the first one measured is finite-difference error.
CG_DAMPING = 1e-8
# A singular value of the scaled design below this belongs to dependent columns.
NULL_SINGULAR_VALUE = 1e-12

# A model's descent is near the optimum within this relative cost and this many standard errors.
MAX_RELATIVE_EXCESS = 1e-3
MAX_DISTANCE_IN_STANDARD_ERRORS = 0.5
# Data without noise have a lowest cost of 0, so this fraction of the outputs' variance also passes.
NEGLIGIBLE_EXCESS = 1e-12
# The gradient of rows with larger log-odds may be too small for the convergence test to see.
SATURATED_LOG_ODDS = 10


def is_step_divergent(step: Floats) -> bool:
    return not step @ step < MAX_SQUARED_STEP


def is_cost_divergent(costs: list[float]) -> bool:
    return not costs[-1] <= costs[0] + MAX_COST_GROWTH * (abs(costs[0]) or 1)


def is_cost_increasing(costs: list[float], *, uses_minibatches: bool) -> bool:
    """Return whether a finished run was diverging slowly."""
    growth = MAX_FINAL_MINIBATCH_GROWTH if uses_minibatches else MAX_FINAL_GROWTH
    return costs[-1] == max(costs) > costs[0] + growth * abs(costs[0])


def is_near_optimum(solution: Solution, optimum: Solution) -> bool:
    """Return whether ``solution`` is as good as ``optimum`` for practical purposes."""
    design = solution.objective.design
    lowest_cost = optimum.value / design.total_weight
    excess = solution.value / design.total_weight - lowest_cost
    # The coefficient of a rare or weak feature can be far off at almost no extra mean cost.
    dispersion = lowest_cost if solution.objective.loss.is_quadratic else 1 / 2
    squared_error = dispersion / max(design.row_count, design.total_weight)
    return bool(
        excess
        <= min(
            MAX_RELATIVE_EXCESS * lowest_cost, MAX_DISTANCE_IN_STANDARD_ERRORS**2 * squared_error
        )
        or excess <= NEGLIGIBLE_EXCESS * (optimum.z.var() or np.mean(optimum.z**2))
    )


def may_hide_separation(solution: Solution) -> bool:
    """Return whether a descent could have converged to ``solution`` on separable classes."""
    can_separate = not (solution.objective.loss.is_quadratic or solution.objective.is_penalized)
    return can_separate and bool(np.abs(solution.z).max() > SATURATED_LOG_ODDS)


def apply_soft_threshold(values: Floats, amounts: Floats) -> Floats:
    """Reduce each absolute value by its amount, stopping at zero."""
    return values - np.clip(values, -amounts, amounts)


class ConvergenceTest:
    """Decides whether descent is at a minimum.

    A small gradient is no proof: in an ill-conditioned problem it is small far from the optimum.
    So when the gradient is small, the remaining distance is estimated by a Newton step.
    """

    def __init__(
        self,
        compute_gradient: Callable[[Floats], Floats],
        design: Design,
        start: Floats,
        tol: float,
        l1: Floats | None,
    ) -> None:
        self._compute_gradient, self._design, self._start = compute_gradient, design, start
        self._tol, self._l1 = tol, l1
        self._accuracy = min(MAX_CONDITION_NUMBER * tol, tol**0.5)
        self._initial_norm, self._next_epoch = 0.0, 0.0

    def has_converged(
        self, epoch: int, w: Floats, cost: float, gradient: Floats, learning_rate: float
    ) -> bool:
        """Test the state after ``epoch`` epochs, starting with 0."""
        is_free = np.ones(len(w), dtype=bool)
        subgradient = gradient
        if self._l1 is not None:
            at_zero = apply_soft_threshold(gradient, self._l1)
            subgradient = np.where(w == 0, at_zero, gradient + self._l1 * np.sign(w))
            is_free = (w != 0) | (at_zero != 0) | (self._l1 == 0)
        norm = float(np.sqrt(subgradient @ subgradient))
        if epoch == 0:
            self._initial_norm = norm
        # A start at the optimum has no large initial gradient to compare with.
        negligible = ROUNDING_TOLERANCE if epoch else self._accuracy
        is_gradient_small = (
            norm <= self._tol * self._initial_norm
            or learning_rate * norm <= negligible * np.sqrt(w @ w)
            or learning_rate * norm * norm <= negligible**2 * abs(cost)
        )
        if not is_gradient_small or epoch < self._next_epoch:
            return False
        self._next_epoch = RETEST_GROWTH * epoch
        # The second term gives the finite differences a scale when w is zero.
        typical_w = np.abs(w) + np.sqrt(learning_rate * abs(cost))
        step = self._estimate_newton_step(w, typical_w, gradient, subgradient, is_free)
        return step is not None and self._is_negligible(step, w, cost, subgradient)

    def _is_negligible(self, step: Floats, w: Floats, cost: float, gradient: Floats) -> bool:
        """Return whether ``step`` is small beside the noise, or beside each coefficient."""
        if abs(step @ gradient) < (NOISE_TOLERANCE_FACTOR * self._tol) ** 2 * abs(cost):
            return True
        scales = self._preconditioner[0]
        # An optimum of zero has no scale of its own, so the start supplies one.
        is_optimum_zero = np.abs(w + step).max() <= ZERO_OPTIMUM_FRACTION * np.abs(step).max()
        rounding = (
            ROUNDING_TOLERANCE * np.abs((self._start if is_optimum_zero else w) * scales).max()
        )
        return bool((np.abs(step) <= self._accuracy * np.abs(w) + rounding / scales).all())

    @cached_property
    def _preconditioner(self) -> tuple[Floats, Floats, Floats]:
        """The column norms, and the singular values and vectors of the scaled design."""
        output_count, remainder = divmod(len(self._start), self._design.column_count)
        if remainder:  # The coefficients do not correspond to the columns of X.
            return np.ones(len(self._start)), np.empty(0), np.empty((0, len(self._start)))
        factor = self._design.factor
        norms = replace_zeros(factor.column_norms)
        _, singular_values, directions = np.linalg.svd(factor.R / norms, full_matrices=False)
        is_kept = singular_values > NULL_SINGULAR_VALUE
        return np.tile(norms, output_count), singular_values[is_kept], directions[is_kept]

    def _apply_preconditioner(self, vector: Floats) -> Floats:
        """Solve with the design's Gram matrix, leaving its null space unchanged."""
        scales, singular_values, directions = self._preconditioner
        scaled = (vector / scales).reshape(-1, directions.shape[1])
        scaled = scaled + (scaled @ directions.T * (singular_values**-2 - 1)) @ directions
        return scaled.ravel() / scales

    def _estimate_newton_step(
        self, w: Floats, typical_w: Floats, gradient: Floats, subgradient: Floats, is_free: Mask
    ) -> Floats | None:
        """Solve ``H @ step = -subgradient`` by conjugate gradients. None means no minimum."""
        scales = self._preconditioner[0]
        probe_size = FINITE_DIFFERENCE_STEP * ((typical_w * scales).max() or scales.max())

        def multiply_hessian(vector: Floats) -> Floats:
            h = probe_size / np.abs(vector * scales).max()
            return np.asarray((self._compute_gradient(w + h * vector) - gradient) / h * is_free)

        step, residual = np.zeros(len(w)), -subgradient
        if not residual.any():  # A stationary point may be a maximum.
            probe = np.sqrt(np.arange(1, len(w) + 1)) / scales
            return step if probe @ multiply_hessian(probe) >= 0 else None
        direction = self._apply_preconditioner(residual) * is_free
        squared_norm = initial_squared_norm = direction_norm = residual @ direction
        damping = 0.0
        for _ in range(MAX_CG_ITERATIONS):
            product = multiply_hessian(direction)
            curvature = direction @ product + damping * direction_norm
            if not curvature > 0:
                return None
            damping = damping or float(CG_DAMPING * curvature / direction_norm)
            step_size = squared_norm / curvature
            step, residual = step + step_size * direction, residual - step_size * product
            preconditioned = self._apply_preconditioner(residual) * is_free
            ratio = residual @ preconditioned / squared_norm
            squared_norm *= ratio
            if squared_norm <= CG_TOLERANCE**2 * initial_squared_norm or curvature <= (
                2 * damping * direction_norm
            ):
                break
            direction = preconditioned + ratio * direction
            direction_norm = squared_norm + ratio**2 * direction_norm
        return step
