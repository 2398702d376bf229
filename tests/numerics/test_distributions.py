import math

import pytest
from numpy.testing import assert_allclose
from scipy import stats

from mlbook._numerics.distributions import compute_critical_value, compute_p_value

DEGREES_OF_FREEDOM = [1, 2, 3.7, 10, 200, 1e6, math.inf]


@pytest.mark.parametrize("dof", DEGREES_OF_FREEDOM)
def test_p_value_matches_scipy(dof):
    statistics = [0, 1e-9, -0.3, 1, 1.7, 1.8, -2.5, 8, 30, math.inf, math.nan]
    expected = [2 * stats.t.sf(abs(statistic), dof) for statistic in statistics]
    assert_allclose([compute_p_value(t, dof) for t in statistics], expected, rtol=1e-8)


@pytest.mark.parametrize("dof", DEGREES_OF_FREEDOM)
def test_critical_value_matches_scipy(dof):
    levels = [0.01, 0.5, 0.9, 0.95, 0.999, 1 - 1e-9]
    expected = [stats.t.isf((1 - level) / 2, dof) for level in levels]
    assert_allclose([compute_critical_value(level, dof) for level in levels], expected, rtol=1e-8)
