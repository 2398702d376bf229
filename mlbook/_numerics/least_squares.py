"""The exact solver for the squared loss."""

import numpy as np

from mlbook._numerics.active_set import L1Subproblem
from mlbook._numerics.objective import Objective
from mlbook._numerics.solution import Solution
from mlbook._numerics.stop_reason import StopReason

# Converged once a step changes the predictions by this squared fraction of the residuals.
SQUARED_STEP_TOLERANCE = 1e-20
# Each solve gains at least three digits, so after this many only rounding error is left.
MAX_SOLVE_COUNT = 5
# That error can reach this multiple of the tolerance, at a condition number of 1e12.
ILL_CONDITIONED_TOLERANCE_FACTOR = 1e12
# A solve magnifies rounding error by at most the inflation times the ratio of the total to
# the residual sum of squares. Below this product it keeps 12 digits, and needs no refinement.
MAX_UNREFINED_ERROR_GROWTH = 1e4
# With fewer rows, refinement takes microseconds and always runs.
MIN_UNREFINED_ROW_COUNT = 500


def solve_least_squares(objective: Objective, max_iter: int) -> Solution:
    """Solve the normal equations, and refine the solution by solving again for its residuals.

    The cost is quadratic, so the first Newton step reaches the optimum but for rounding error.
    """
    if objective.l1:
        return _solve_lasso(objective, max_iter)
    design, factor = objective.design, objective.factorize_initial_hessian()
    w, y = np.zeros(design.column_count), design.targets
    assert y is not None
    gradient, value = -2 * design.cross_products.target_products, float(design.apply_weights(y) @ y)
    for iteration in range(1, min(max_iter, MAX_SOLVE_COUNT) + 1):
        step = factor.compute_step(w, gradient) / objective.loss.initial_curvature
        w, squared_change = w + step, -float(step @ gradient)
        new_value = value - squared_change / 2
        if (iteration > 1 and squared_change <= SQUARED_STEP_TOLERANCE * value) or (
            design.row_count >= MIN_UNREFINED_ROW_COUNT
            and factor.inflation * value < MAX_UNREFINED_ERROR_GROWTH * new_value
        ):
            return Solution(objective, w, StopReason.CONVERGED, iteration, value=new_value)
        z = objective.compute_outputs(w)
        gradient, value = objective.compute_gradient(w, z), objective.compute_value(w, z)
    stop_reason = StopReason.LIMIT_REACHED if max_iter < MAX_SOLVE_COUNT else StopReason.CONVERGED
    return Solution(objective, w, stop_reason, iteration, z=z)


def _solve_lasso(objective: Objective, max_iter: int) -> Solution:
    design = objective.design
    w, z = np.zeros(design.column_count), objective.create_zero_outputs()
    subproblem = L1Subproblem(objective, z)
    for iteration in range(1, max_iter + 1):
        step = subproblem.compute_step(w, objective.compute_gradient(w, z))
        if iteration > 1:
            tolerance = SQUARED_STEP_TOLERANCE * objective.compute_value(w, z)
            if iteration >= MAX_SOLVE_COUNT:
                # The solves for a wide design are damped, so there a small step may be progress.
                tolerance *= 1 if design.is_wide else ILL_CONDITIONED_TOLERANCE_FACTOR
                # A perfect fit has no residuals to compare with, so add its predictions.
                tolerance += SQUARED_STEP_TOLERANCE * float(design.apply_weights(z) @ z)
            if subproblem.compute_squared_norm(step) <= tolerance:
                return Solution(objective, w + step, StopReason.CONVERGED, iteration)
        w = w + step
        z = objective.compute_outputs(w)
    return Solution(objective, w, StopReason.LIMIT_REACHED, max_iter)
