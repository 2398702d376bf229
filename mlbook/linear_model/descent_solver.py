"""``solver="descent"``: gradient descent on a model's cost."""

import numpy as np

from mlbook._numerics.objective import Objective
from mlbook._numerics.solution import Solution
from mlbook._validation import Array, DescentSettings, Floats
from mlbook.optimize import Descent, run_descent


class MeanCost:
    """The objective per unit of weight. The cost and the gradient at one w share its outputs."""

    def __init__(self, objective: Objective) -> None:
        self._objective, self._total_weight = objective, objective.design.total_weight
        self._cached_w: Floats | None = None

    def _compute_outputs(self, w: Floats) -> Floats:
        if w is not self._cached_w:
            self._cached_w, self._cached_z = w, self._objective.compute_outputs(w)
        return self._cached_z

    def compute_value(self, w: Floats) -> float:
        return self._objective.compute_value(w, self._compute_outputs(w)) / self._total_weight

    def compute_gradient(self, w: Floats, rows: Array | None = None) -> Floats:
        if rows is None:
            return (
                self._objective.compute_gradient(w, self._compute_outputs(w)) / self._total_weight
            )
        batch = self._objective.select_rows(rows)
        # Dividing by the batch's expected weight keeps the estimate of the gradient unbiased.
        expected_weight = self._total_weight * len(rows) / self._objective.design.row_count
        return batch.compute_gradient(w, batch.compute_outputs(w)) / expected_weight


def solve_by_descent(objective: Objective, settings: DescentSettings) -> tuple[Descent, Solution]:
    """Run gradient descent, and return its record and its last point."""
    size = len(objective.penalty_scale)
    if not isinstance(settings.start, str) and np.size(settings.start) != size:
        raise ValueError(
            f"start has {np.size(settings.start)} values, but the model has {size} coefficients, "
            "counting any intercept."
        )
    cost, design = MeanCost(objective), objective.design
    l1 = objective.l1 * objective.penalty_scale / design.total_weight if objective.l1 else None
    run = run_descent(cost.compute_value, cost.compute_gradient, design, size, settings, l1)
    value = run.costs[-1] * design.total_weight
    return run, Solution(objective, run.w, run.status, len(run.costs) - 1, value=value)
