"""The outcome of an iterative solver."""

from enum import StrEnum


class StopReason(StrEnum):
    """Why a solver stopped. Each member is equal to its string."""

    CONVERGED = "converged"
    """The coefficients are at the optimum."""
    LIMIT_REACHED = "limit reached"
    """``max_iter`` iterations were not enough."""
    DIVERGED = "diverged"
    """The cost increased or overflowed. In descent, the learning rate is too large."""
    SEPARATED = "separated"
    """The classes are linearly separable, so the log loss has no finite optimum."""
