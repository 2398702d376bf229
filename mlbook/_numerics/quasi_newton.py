"""BFGS iterations for the log loss, which approach the optimum without forming a full Hessian."""

from dataclasses import replace

import numpy as np

from mlbook._numerics.design import Design
from mlbook._numerics.factorization import TriangularFactor
from mlbook._numerics.objective import Objective
from mlbook._numerics.solution import Solution
from mlbook._numerics.step_control import (
    MAX_MARGIN_CHANGE,
    clip_step_size,
    compute_max_norm,
    search_step_size,
)
from mlbook._numerics.stop_reason import StopReason
from mlbook._validation import Floats

# A problem that needs more iterations is nearly separable, and Newton's method suits it better.
MAX_ITERATIONS = 40
# A subsample with this many rows for each coefficient has its optimum close to the true one.
MIN_WARM_START_ROWS_PER_COEFFICIENT = 40
# The subsample's optimum has a larger sampling error than this, in log-odds.
WARM_START_TOLERANCE = 0.01
# Less curvature per row, in any direction, suggests that the subsample alone is separable.
MIN_WARM_START_CURVATURE = 1e-3
# Features count as uncorrelated if their inflation is within this factor of that of pure noise.
MAX_UNCORRELATED_INFLATION = 1.05
# From both these sizes, products with X dominate the time and are limited by memory bandwidth.
# A line search then costs less than the products that it saves, and float32 halves their time.
MIN_BANDWIDTH_BOUND_COLUMN_COUNT = 64
MIN_BANDWIDTH_BOUND_VALUE_COUNT = 2**20
# With this many rows for each column, a larger sample saves less time than its Gram matrix takes.
SUFFICIENT_ROWS_PER_COLUMN = 20
# The Gram matrix of this many columns costs as much as about two iterations.
COLUMNS_PER_GRAM_STRIDE = 50
# Iterations in float32 stop at this output change, well above their rounding error ...
FLOAT32_TOLERANCE = 2e-6
# ... or, if ill conditioning magnifies that error, after this many iterations.
MAX_FLOAT32_ITERATIONS = 15


def run_quasi_newton(
    objective: Objective, tolerance: float, max_iter: int, max_gradient: Floats | float = np.inf
) -> tuple[Solution, Floats, Floats]:
    """Iterate until the next step would change the outputs by less than ``tolerance``.

    The change is a root mean square, weighted by curvature, in which a sparse column counts for
    little. So each entry of the gradient must also be within ``max_gradient``. Return the last
    point, its gradient and that next step. A small BFGS step is no proof of an optimum.
    """
    w, whitening = _compute_warm_start(objective)
    start = Solution(objective, w, StopReason.LIMIT_REACHED, 0)
    inverse_hessian, max_iter = np.eye(len(w)), min(max_iter, MAX_ITERATIONS)
    # From a warm start, too few iterations remain to offset the cost of a float32 copy.
    if _is_bandwidth_bound(objective.design) and not w.any():
        start = _approach_in_float32(start, whitening, inverse_hessian, max_iter)
    return _iterate_bfgs(start, whitening, inverse_hessian, tolerance, max_iter, max_gradient)


def _is_bandwidth_bound(design: Design) -> bool:
    return (
        design.column_count >= MIN_BANDWIDTH_BOUND_COLUMN_COUNT
        and design.features.size >= MIN_BANDWIDTH_BOUND_VALUE_COUNT
    )


def _approach_in_float32(
    start: Solution, whitening: Floats, inverse_hessian: Floats, max_iter: int
) -> Solution:
    """Return a better starting point. Rounding or overflow here costs only float64 iterations."""
    objective, design = start.objective, start.objective.design
    rounded = replace(
        objective, design=replace(design, features=design.features.astype(np.float32))
    )
    estimate, _, step = _iterate_bfgs(
        Solution(rounded, start.w, start.stop_reason, 0),
        whitening,
        inverse_hessian,
        FLOAT32_TOLERANCE,
        min(max_iter, MAX_FLOAT32_ITERATIONS),
    )
    w = estimate.w + step if estimate.stop_reason is StopReason.CONVERGED else estimate.w
    return Solution(objective, w, start.stop_reason, estimate.iteration_count)


def _iterate_bfgs(
    start: Solution,
    whitening: Floats,
    inverse_hessian: Floats,
    tolerance: float,
    max_iter: int,
    max_gradient: Floats | float = np.inf,
) -> tuple[Solution, Floats, Floats]:
    """Continue from ``start``, and update ``inverse_hessian`` in place."""
    objective, w = start.objective, start.w.copy()
    z = objective.compute_outputs(w) if w.any() else objective.create_zero_outputs()
    gradient = objective.compute_gradient(w, z)
    whitened_gradient = gradient @ whitening  # In these coordinates the Hessian is near identity.
    threshold = tolerance**2 * objective.design.total_weight * objective.loss.initial_curvature
    stop_reason, iteration = StopReason.LIMIT_REACHED, start.iteration_count
    while True:
        direction = -(inverse_hessian @ whitened_gradient)
        step = whitening @ direction
        slope = float(direction @ whitened_gradient)
        if abs(slope) < threshold and (np.abs(gradient) <= max_gradient).all():
            stop_reason = StopReason.CONVERGED
            break
        if iteration == max_iter:
            break
        z_step = objective.compute_outputs(step)
        if not (largest_change := compute_max_norm(z_step)) < np.inf:
            break
        step_size = 1.0
        if largest_change > MAX_MARGIN_CHANGE:
            step_size = clip_step_size(objective, z, z_step)
        if _is_bandwidth_bound(objective.design):
            factor = search_step_size(
                objective, w, step_size * step, z, step_size * z_step, step_size * slope
            )
            step_size *= factor
            inverse_hessian *= factor  # The curvature is off by a similar factor in all directions.
        if step_size != 1:
            direction, step, z_step = step_size * direction, step_size * step, step_size * z_step
        w += step
        z += z_step
        gradient, iteration = objective.compute_gradient(w, z), iteration + 1
        previous_gradient, whitened_gradient = whitened_gradient, gradient @ whitening
        gradient_change = whitened_gradient - previous_gradient
        if not _update_inverse_hessian(inverse_hessian, direction, gradient_change):
            break
    return Solution(objective, w, stop_reason, iteration, z=z), gradient, step


def _update_inverse_hessian(inverse_hessian: Floats, step: Floats, gradient_change: Floats) -> bool:
    """Apply the BFGS update in place. Return False if the step met no measurable curvature."""
    curvature = float(step @ gradient_change)
    if not curvature > 0:
        return False
    predicted_step = inverse_hessian @ gradient_change
    ratio = float(gradient_change @ predicted_step) / curvature
    correction = (step * ((1 + ratio) / 2) - predicted_step) / curvature
    vectors = np.array([step, correction])
    inverse_hessian += vectors.T @ vectors[::-1]
    return True


def _compute_warm_start(objective: Objective) -> tuple[Floats, Floats]:
    """Return a starting point, and a matrix W for which ``W @ W.T`` is near the inverse Hessian."""
    size, subsample = len(objective.ridge), objective.subsample
    if subsample is None or subsample.initial_cholesky_factor is None:
        sample, whitening = objective, objective.factorize_initial_hessian().inverse
    else:
        factor = subsample.initial_cholesky_factor
        if subsample.design.row_count >= MIN_WARM_START_ROWS_PER_COEFFICIENT * size:
            estimate, *_ = run_quasi_newton(subsample, WARM_START_TOLERANCE, MAX_ITERATIONS)
            if estimate.stop_reason is StopReason.CONVERGED:
                whitening = subsample.factorize_hessian(estimate.z).inverse
                flatness = np.abs(factor.R @ whitening.reshape(*objective.shape, size)).max()
                if flatness**-2 > MIN_WARM_START_CURVATURE:
                    return estimate.w, whitening * objective.get_weight_ratio(subsample) ** 0.5
        if _are_features_uncorrelated(subsample.design, factor):
            sample, whitening = subsample, _compute_standardization(subsample.design, factor)
        else:
            sample = _select_gram_sample(objective, subsample)
            whitening = sample.factorize_initial_hessian().inverse
    weight_ratio = objective.get_weight_ratio(sample)
    whitening = whitening * (weight_ratio / objective.loss.initial_curvature) ** 0.5
    if len(objective.shape) > 1:
        whitening = np.kron(np.eye(objective.shape[0]), whitening)
    return np.zeros(size), whitening


def _select_gram_sample(objective: Objective, subsample: Objective) -> Objective:
    """Return rows for estimating correlations, whose sampling error sets the convergence rate."""
    design = objective.design
    if subsample.design.row_count >= SUFFICIENT_ROWS_PER_COLUMN * design.column_count:
        return subsample
    stride = design.column_count // COLUMNS_PER_GRAM_STRIDE
    if stride <= 1:
        return objective
    if design.row_count // stride < 2 * subsample.design.row_count:
        return subsample
    sample = objective.select_rows(np.arange(0, design.row_count, stride))
    return sample if sample.initial_cholesky_factor else subsample


def _compute_centered_norms(design: Design, factor: TriangularFactor) -> Floats:
    """Return the norm of each feature, minus its mean if there is an intercept."""
    offset = int(design.has_intercept)
    return np.asarray(np.linalg.norm(factor.R[offset:, offset:], axis=0))


def _are_features_uncorrelated(design: Design, factor: TriangularFactor) -> bool:
    """Return whether the correlations in ``factor`` are no larger than sampling error."""
    offset, norms = int(design.has_intercept), _compute_centered_norms(design, factor)
    inflation = np.sum((norms[:, None] * factor.inverse[offset:, offset:]) ** 2)
    noise_inflation = len(norms) / (1 - len(norms) / design.row_count)
    return bool(inflation <= MAX_UNCORRELATED_INFLATION * noise_inflation)


def _compute_standardization(design: Design, factor: TriangularFactor) -> Floats:
    """Return the whitening matrix that only centres and scales the features."""
    offset, norms = int(design.has_intercept), _compute_centered_norms(design, factor)
    whitening = np.diag(1 / np.append(factor.R[0, :offset], norms))
    whitening[:offset, offset:] = -factor.R[:offset, offset:] / factor.R[0, 0] / norms
    return whitening
