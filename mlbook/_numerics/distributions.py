"""Two-sided tail probabilities and critical values of Student's t and the normal distribution.

``dof`` is the number of degrees of freedom. It may be fractional, and ``math.inf`` selects the
normal distribution.
"""

import math
from statistics import NormalDist

# Both iterations converge at least linearly, so this is close to their remaining relative error.
RELATIVE_TOLERANCE = 1e-13
# A bound that is not reached: the worst case, dof=1 in the extreme tail, takes about 60 iterations.
MAX_ITERATIONS = 1000


def compute_p_value(statistic: float, dof: float) -> float:
    """Return ``P(|T| > |statistic|)``, which is NaN if ``statistic`` is NaN."""
    square = statistic * statistic
    if dof == math.inf or not 0 < square < math.inf:
        return math.erfc(abs(statistic) / math.sqrt(2))
    # The regularised incomplete beta function I_x(dof / 2, 1 / 2), at x = dof / (dof + t²).
    prefactor = abs(statistic) * _compute_density(statistic, dof)
    if square > 3 * dof / (dof + 2):  # Each continued fraction converges on its own side of this.
        return 2 * prefactor / dof * _evaluate_beta_fraction(dof / 2, 0.5, dof / (dof + square))
    return 1 - 2 * prefactor * _evaluate_beta_fraction(0.5, dof / 2, square / (dof + square))


def compute_critical_value(level: float, dof: float) -> float:
    """Return the t for which ``P(|T| <= t)`` equals ``level``."""
    t = -NormalDist().inv_cdf((1 - level) / 2)
    # The tail probability is convex in t, so Newton's method increases monotonically to the root.
    for _ in range(MAX_ITERATIONS if dof < math.inf else 0):
        step = (compute_p_value(t, dof) - (1 - level)) / (2 * _compute_density(t, dof))
        t += step
        if step <= RELATIVE_TOLERANCE * t:
            break
    return t


def _compute_density(t: float, dof: float) -> float:
    log_normalizer = math.lgamma((dof + 1) / 2) - math.lgamma(dof / 2) - math.log(dof * math.pi) / 2
    return math.exp(log_normalizer - (dof + 1) / 2 * math.log1p(t * t / dof))


def _evaluate_beta_fraction(a: float, b: float, x: float) -> float:
    """Evaluate the continued fraction of the incomplete beta function by Lentz's method."""
    value, numerator_ratio, denominator_ratio = 1.0, math.inf, 1.0
    for m in range(MAX_ITERATIONS):
        previous_value = value
        for term in (
            -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)),
            (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)),
        ):
            numerator_ratio = 1 + term / numerator_ratio
            denominator_ratio = 1 / (1 + term * denominator_ratio)
            value *= numerator_ratio * denominator_ratio
        if abs(value - previous_value) <= RELATIVE_TOLERANCE * value:
            break
    return value
