"""Confidence intervals for AUC."""

import math
from functools import lru_cache

# The fixed-point iteration gains about a digit per step, so the limit is never the stop criterion.
MAX_ITERATIONS = 100
LIMIT_TOLERANCE = 1e-12


@lru_cache
def _compute_critical_value(level: float, dof: float = math.inf) -> float:
    # Imported on use: it loads `statistics`, which would slow the import of every metric.
    from mlbook._numerics.distributions import compute_critical_value

    return compute_critical_value(level, dof)


def compute_wald_interval(auc: float, variance: float, level: float) -> tuple[float, float]:
    """Return auc ± z standard errors, clipped to [0, 1]."""
    margin = _compute_critical_value(level) * math.sqrt(variance)
    return max(auc - margin, 0.0), min(auc + margin, 1.0)


def compute_logit_interval(
    auc: float, variance: float, level: float, dof: int
) -> tuple[float, float]:
    """Return the Student t interval for the log-odds of `auc`, transformed back."""
    if variance == 0:
        return auc, auc
    margin = _compute_critical_value(level, dof) * math.sqrt(variance) / (auc * (1 - auc))
    odds_factor = math.exp(-margin)
    return (
        auc * odds_factor / (auc * odds_factor + 1 - auc),
        auc / (auc + (1 - auc) * odds_factor),
    )


def compute_newcombe_interval(
    auc: float, positive_count: int, negative_count: int, level: float
) -> tuple[float, float]:
    """Return Newcombe's score interval: each θ within z of its own standard errors of `auc`.

    For m positives, n negatives and N = (m + n) / 2, the variance at θ is
    θ (1 - θ) [1 + (N - 1) ((1 - θ) / (2 - θ) + θ / (1 + θ))] / (m n). With the bracket held fixed
    the limits are the roots of a quadratic, and the bracket varies slowly with θ.
    """
    scale = _compute_critical_value(level) ** 2 / (positive_count * negative_count)
    mean_count = (positive_count + negative_count) / 2

    def solve_lower_limit(estimate: float) -> float:
        limit = estimate
        for _ in range(MAX_ITERATIONS):
            k = scale * (1 + (mean_count - 1) * ((1 - limit) / (2 - limit) + limit / (1 + limit)))
            root = math.sqrt(k * estimate * (1 - estimate) + k * k / 4)
            previous, limit = limit, estimate**2 / (estimate + k / 2 + root) if estimate else 0.0
            if abs(limit - previous) <= LIMIT_TOLERANCE:
                break
        return limit

    return solve_lower_limit(auc), 1 - solve_lower_limit(1 - auc)
