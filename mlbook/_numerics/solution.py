"""The result of a solver."""

from functools import cached_property

from mlbook._numerics.objective import Objective
from mlbook._numerics.stop_reason import StopReason
from mlbook._validation import Floats, Mask


class Solution:
    """The coefficients at which a solver stopped. It passes ``z`` and ``value`` if it has them."""

    def __init__(
        self,
        objective: Objective,
        w: Floats,
        stop_reason: StopReason,
        iteration_count: int,
        *,
        z: Floats | None = None,
        value: float | None = None,
        separating_columns: Mask | None = None,
    ) -> None:
        self.objective, self.w = objective, w
        self.stop_reason, self.iteration_count = stop_reason, iteration_count
        self.separating_columns = separating_columns
        if z is not None:
            self.z = z
        if value is not None:
            self.value = value

    @cached_property
    def z(self) -> Floats:
        """The linear outputs."""
        return self.objective.compute_outputs(self.w)

    @cached_property
    def value(self) -> float:
        """The value of the objective."""
        return self.objective.compute_value(self.w, self.z)
