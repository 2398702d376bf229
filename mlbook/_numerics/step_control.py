"""Step sizes for the log loss, measured on the margins, which have no units.

A margin is the log-odds of a row's true class against one other class.
"""

from typing import Protocol, cast

import numpy as np

from mlbook._numerics.objective import Loss, Objective
from mlbook._validation import Floats

# A larger relative change could reduce a row's curvature below the Hessian's rounding error.
MAX_MARGIN_CHANGE = 3.0
# The curvature changes by at most exp(change), so a Newton step up to this size lowers the cost.
SAFE_MARGIN_CHANGE = 1.0
# A line search changes the length of a step by at most this factor, in either direction.
MAX_SEARCH_FACTOR = 2.0
# It ends with one more secant step once the slope is within this fraction of the initial slope.
SEARCH_SLOPE_TOLERANCE = 0.1
MAX_SEARCH_ITERATIONS = 3


class ClassificationLoss(Loss, Protocol):
    def compute_margins(self, z: Floats) -> Floats:
        """Return the margins, which are linear in z."""


def compute_margins(objective: Objective, z: Floats) -> Floats:
    return cast(ClassificationLoss, objective.loss).compute_margins(z)


def compute_max_norm(values: Floats) -> float:
    """Return the largest absolute value, without a temporary array."""
    return float(max(values.max(), -values.min()))


def measure_relative_change(margins: Floats, margin_changes: Floats) -> float:
    """Return the largest change of a margin, relative to 1 plus its size."""
    scales = np.abs(margins)
    scales += 1
    return compute_max_norm(np.divide(margin_changes, scales, out=scales))


def clip_step_size(objective: Objective, z: Floats, z_step: Floats) -> float:
    """Return the largest step size in (0, 1] that respects ``MAX_MARGIN_CHANGE``."""
    change = measure_relative_change(
        compute_margins(objective, z), compute_margins(objective, z_step)
    )
    return MAX_MARGIN_CHANGE / max(change, MAX_MARGIN_CHANGE)


def backtrack_step_size(
    objective: Objective, w: Floats, step: Floats, z: Floats, z_step: Floats
) -> float:
    """Halve a Newton step until it lowers the cost."""
    largest_change = compute_max_norm(compute_margins(objective, z_step))
    step_size, value = clip_step_size(objective, z, z_step), objective.compute_value(w, z)
    while (
        step_size * largest_change > SAFE_MARGIN_CHANGE
        and objective.compute_value(w + step_size * step, z + step_size * z_step) > value
    ):
        step_size /= 2
    return step_size


def search_step_size(
    objective: Objective, w: Floats, step: Floats, z: Floats, z_step: Floats, initial_slope: float
) -> float:
    """Approach the minimum along ``step`` by the secant method, which needs no pass over X."""
    previous_size, previous_slope, step_size = 0.0, initial_slope, 1.0
    for _ in range(MAX_SEARCH_ITERATIONS):
        output_gradient = objective.loss.compute_gradient(z + step_size * z_step)
        slope = float(np.vdot(objective.design.apply_weights(output_gradient), z_step))
        slope += float((objective.ridge * (w + step_size * step)) @ step)
        if not (slope - previous_slope) * (step_size - previous_size) > 0:  # No curvature.
            break
        root = step_size - slope * (step_size - previous_size) / (slope - previous_slope)
        previous_size, previous_slope = step_size, slope
        step_size = min(max(root, 1 / MAX_SEARCH_FACTOR), MAX_SEARCH_FACTOR)
        if abs(slope) < SEARCH_SLOPE_TOLERANCE * abs(initial_slope):
            break
    return step_size
