"""Accuracy at sizes where the solvers use blocks of rows, subsamples and float32 iterations."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from mlbook.exceptions import SeparationError
from mlbook.linear_model import LinearRegression, LogisticRegression


def add_intercept_column(X):
    return np.column_stack([np.ones(len(X)), X])


def compute_newton_step(model, X, y, weights=1):
    """Return the error of the coefficients, to second order, and the inverse Hessian."""
    A, p = add_intercept_column(X), expit(model.decision_function(X))
    covariance = np.linalg.inv((A.T * (weights * p * (1 - p))) @ A)
    return covariance @ ((weights * (y - p)) @ A), covariance


@pytest.fixture(scope="module")
def wide_data():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(11_000, 100))
    return X, rng.random(len(X)) < expit(X[:, :5].sum(axis=1) / 2 - 1)


@pytest.mark.parametrize("common_factor_scale", [0, 3])
def test_wide_logistic_fit_has_optimal_coefficients_and_errors(wide_data, common_factor_scale):
    X, y = wide_data
    X = X + common_factor_scale * X[:, -1:]
    model = LogisticRegression().fit(X, y)
    step, covariance = compute_newton_step(model, X, y)
    assert_allclose(step, 0, atol=2e-8)
    assert_allclose(model.summary()["std_error"], np.sqrt(covariance.diagonal()), rtol=1e-9)


@pytest.mark.parametrize("unit", [1e-60, 1e-42, 1e37, 1e60])
def test_units_outside_float32_range_do_not_affect_fit(wide_data, unit):
    X, y = wide_data
    units = np.where(np.arange(X.shape[1]) % 3, 1, unit)
    expected = LogisticRegression().fit(X, y).coef_
    assert_allclose(LogisticRegression().fit(X * units, y).coef_ * units, expected, atol=2e-8)


@pytest.mark.parametrize("unit", [1e-60, 1, 1e60])
def test_weights_outside_float32_range_do_not_affect_fit(wide_data, unit):
    X, y = wide_data
    weights = np.linspace(0.1, 3, len(X))
    model = LogisticRegression().fit(X, y, unit * weights)
    assert_allclose(compute_newton_step(model, X, y, weights)[0], 0, atol=2e-8)


def test_separation_is_detected_after_float32_iterations(wide_data):
    X, y = wide_data
    with pytest.raises(SeparationError):
        LogisticRegression().fit(X, X[:, 0] > 0)
    is_rare = y & (np.arange(len(y)) % 200 == 0)
    with pytest.raises(SeparationError, match=r"Look at x100\."):
        LogisticRegression().fit(np.column_stack([X, is_rare]), y)


@pytest.mark.parametrize("l2", [0, 1e-6])
@pytest.mark.parametrize("seed", range(6))
def test_score_equation_holds_for_rare_indicator_columns(seed, l2):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(12_000, 40))
    y = rng.random(len(X)) < expit(X[:, 0] - X[:, 1])
    X[:, -2:] = 0
    # With an l2 penalty, the subsample (every 12th row) need not contain the columns' rows.
    offsets = [1, 2, 3] if l2 else [0, 1, 2]
    for column in (-2, -1):
        for offset in offsets:
            for label in (False, True):
                candidates = np.flatnonzero((y == label) & (np.arange(len(y)) % 12 == offset))
                X[rng.choice(candidates, 2, replace=False), column] = 1
    model = LogisticRegression(l2=l2).fit(X, y)
    scores = (y - expit(model.decision_function(X))) @ X - 2 * l2 * len(X) * model.coef_
    assert_allclose(scores / np.abs(X).sum(axis=0), 0, atol=3e-8)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("fit_intercept", [False, True])
@pytest.mark.parametrize("is_weighted", [False, True])
def test_least_squares_over_several_blocks_matches_lstsq(order, fit_intercept, is_weighted):
    rng = np.random.default_rng(0)
    X = np.asarray(rng.normal(1, size=(20_001, 14)), order=order)
    y = X[:, 0] + rng.normal(2, size=len(X))
    weights = rng.integers(1, 4, len(X)) if is_weighted else None
    model = LinearRegression(fit_intercept=fit_intercept).fit(X, y, weights)
    A = add_intercept_column(X) if fit_intercept else X
    scales = np.sqrt(weights) if is_weighted else np.ones(len(X))
    expected = np.linalg.lstsq(A * scales[:, None], y * scales)[0]
    # Robust errors are available only if the checksum of the blocks equals that of the whole X.
    assert_allclose(model.summary(robust=True)["estimate"], expected, atol=1e-11)
