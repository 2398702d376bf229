"""The exact solver for the log loss: Newton's method, with a test for separation."""

import numpy as np

from mlbook._numerics.active_set import L1Subproblem
from mlbook._numerics.factorization import TriangularFactor
from mlbook._numerics.objective import Objective
from mlbook._numerics.quasi_newton import run_quasi_newton
from mlbook._numerics.solution import Solution
from mlbook._numerics.step_control import (
    SAFE_MARGIN_CHANGE,
    backtrack_step_size,
    compute_margins,
    compute_max_norm,
    measure_relative_change,
)
from mlbook._numerics.stop_reason import StopReason
from mlbook._validation import Floats, Mask

# The relative margin error that may remain after the last step.
ERROR_TOLERANCE = 1e-12
# Steps below this that stop shrinking are rounding error. A separating step is of order 1.
STALL_TOLERANCE = 1e-4
# A Hessian is reused until the margins have moved this far, which bounds its relative error.
MAX_HESSIAN_DRIFT = 0.05
# BFGS stops at this output change, from which one Hessian normally suffices.
WARM_START_TOLERANCE = 1e-3
# With more coefficients than this, one full Hessian costs more than finishing with BFGS ...
MAX_FULL_HESSIAN_SIZE = 32
# ... which then stops at this output change, far below the standard error of any output.
QUASI_NEWTON_TOLERANCE = 1e-7
# A subsample with fewer nonzero values in a column gives no reliable estimate of its norm.
MIN_SAMPLED_NONZERO_COUNT = 10
# The largest change of one output in the Newton step that verifies such a result.
VERIFICATION_TOLERANCE = 5e-6
# A Hessian this much worse conditioned than the design is singular in float64.
MAX_RELATIVE_INFLATION = 1e15
# A direction separates if no margin falls by more than this fraction of the largest increase.
SEPARATION_TOLERANCE = 1e-12
# If every margin rises by this fraction of the largest increase, the separation is complete.
COMPLETE_SEPARATION_TOLERANCE = 1e-9
# A column takes part in a separating direction if it has this fraction of the largest component.
SEPARATING_COLUMN_TOLERANCE = 1e-6


def solve_newton(objective: Objective, max_iter: int) -> Solution:
    """Minimise the log loss by ``w <- w - inverse(Hessian) @ gradient``, from a BFGS warm start."""
    origin = Solution(objective, np.zeros(len(objective.ridge)), StopReason.LIMIT_REACHED, 0)
    if objective.l1:
        return _iterate_newton(origin, None, max_iter)
    subsample = objective.subsample if len(origin.w) > MAX_FULL_HESSIAN_SIZE else None
    tolerance = QUASI_NEWTON_TOLERANCE if subsample else WARM_START_TOLERANCE
    max_gradient = (
        tolerance * _estimate_gradient_scales(objective, subsample) if subsample else np.inf
    )
    start, gradient, next_step = run_quasi_newton(objective, tolerance, max_iter // 2, max_gradient)
    if start.stop_reason is not StopReason.CONVERGED:
        if not start.value < origin.value:
            return _iterate_newton(origin, None, max_iter)
    elif subsample and _is_verified_by_subsample(start, gradient, subsample):
        return Solution(
            objective, start.w + next_step, start.stop_reason, start.iteration_count + 1
        )
    solution = _iterate_newton(start, gradient, max_iter)
    # BFGS does not backtrack, so a Hessian that is singular at once may be due to an overshoot.
    has_failed = solution.stop_reason in (StopReason.SEPARATED, StopReason.DIVERGED)
    if has_failed and solution.iteration_count == start.iteration_count + 1:
        return _iterate_newton(origin, None, max_iter)
    return solution


def _iterate_newton(start: Solution, gradient: Floats | None, max_iter: int) -> Solution:
    objective, w, z = start.objective, start.w, start.z
    can_separate = not objective.is_penalized
    previous_change = drift = np.inf
    for iteration in range(start.iteration_count + 1, max_iter + 1):
        margins = compute_margins(objective, z)
        if drift > MAX_HESSIAN_DRIFT:
            system = L1Subproblem(objective, z) if objective.l1 else objective.factorize_hessian(z)
            drift = 0.0
            if can_separate and (margins.min() > 0 or _is_singular(system, objective)):
                return Solution(objective, w, StopReason.SEPARATED, iteration)
        gradient = objective.compute_gradient(w, z) if gradient is None else gradient
        step = system.compute_step(w, gradient)
        z_step = objective.compute_outputs(step)
        margin_changes = compute_margins(objective, z_step)
        change = measure_relative_change(margins, margin_changes)
        if not np.isfinite(change):
            return Solution(objective, w + step, StopReason.DIVERGED, iteration)
        # The error after a step is its size times the Hessian's error along it.
        has_stalled = previous_change <= change < STALL_TOLERANCE
        if change * (change + drift) < ERROR_TOLERANCE or has_stalled:
            return Solution(objective, w + step, StopReason.CONVERGED, iteration)
        if can_separate and change > STALL_TOLERANCE and _is_separating(margin_changes):
            columns = _find_separating_columns(objective, step, margin_changes)
            return Solution(
                objective, w, StopReason.SEPARATED, iteration, separating_columns=columns
            )
        largest_change = compute_max_norm(margin_changes)
        if largest_change > SAFE_MARGIN_CHANGE:
            step_size = backtrack_step_size(objective, w, step, z, z_step)
            step, z_step = step_size * step, step_size * z_step
        w, z, gradient = w + step, z + z_step, None
        previous_change, drift = change, drift + largest_change
    return Solution(objective, w, StopReason.LIMIT_REACHED, max_iter)


def _is_singular(hessian: TriangularFactor | L1Subproblem, objective: Objective) -> bool:
    """Return whether the loss is flat in some direction, to float64 precision."""
    return isinstance(hessian, TriangularFactor) and not (
        hessian.inflation < MAX_RELATIVE_INFLATION
        or hessian.inflation < MAX_RELATIVE_INFLATION * objective.design.factor.inflation
    )


def _estimate_gradient_scales(objective: Objective, subsample: Objective) -> Floats:
    """Return the change in each entry of the gradient that outputs off by 1 could cause."""
    nonzero_counts = np.count_nonzero(subsample.design.features, axis=0)
    sample = subsample if (nonzero_counts >= MIN_SAMPLED_NONZERO_COUNT).all() else objective
    norms = sample.design.compute_l1_norms() / objective.get_weight_ratio(sample)
    return objective.loss.initial_curvature * np.broadcast_to(norms, objective.shape).ravel()


def _is_verified_by_subsample(candidate: Solution, gradient: Floats, subsample: Objective) -> bool:
    """Return whether a Newton step with the subsample's Hessian is negligible.

    The subsample's Hessian is a lower bound on the true one, so it cannot hide a flat direction.
    """
    hessian = subsample.factorize_hessian(subsample.compute_outputs(candidate.w))
    weight_ratio = candidate.objective.get_weight_ratio(subsample)
    z_step = subsample.compute_outputs(weight_ratio * hessian.compute_step(candidate.w, gradient))
    return (
        hessian.inflation < MAX_RELATIVE_INFLATION
        and compute_max_norm(z_step) < VERIFICATION_TOLERANCE
    )


def _is_separating(margin_changes: Floats) -> bool:
    """Return whether a direction raises some margins and lowers none: the loss has no minimum."""
    return bool(margin_changes.min() > -SEPARATION_TOLERANCE * margin_changes.max())


def _find_separating_columns(
    objective: Objective, step: Floats, margin_changes: Floats
) -> Mask | None:
    """Return the columns whose coefficients diverge, or None if the separation is complete."""
    if margin_changes.min() > COMPLETE_SEPARATION_TOLERANCE * margin_changes.max():
        return None
    design = objective.design
    components = np.abs(step.reshape(-1, design.column_count)).max(axis=0)
    components *= design.factor.column_norms
    return np.asarray(components > SEPARATING_COLUMN_TOLERANCE * components.max())
