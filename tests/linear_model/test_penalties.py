"""Ridge, lasso and elastic net, checked against scikit-learn and the optimality conditions."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model as sk

from mlbook.exceptions import DependentColumnsWarning
from mlbook.linear_model import LinearRegression, LogisticRegression

pytestmark = pytest.mark.filterwarnings("error")
CLASS_COUNTS = [None, 2, 3]  # None is regression.


def generate_data(shape, class_count, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=shape) + rng.normal(size=(shape[0], 1))
    y = 2 * X[:, 0] - X[:, 1] + rng.normal(size=len(X))
    return X, y if class_count is None else y.argsort().argsort() * class_count // len(y)


def create_model(class_count, **parameters):
    return (LinearRegression if class_count is None else LogisticRegression)(**parameters)


def assert_optimal(model, X, y, weights=None):
    """Check the subgradient conditions, with each column's gradient in its own units."""
    if isinstance(model, LinearRegression):
        errors = 2 * (model.predict(X) - y)[None]
    else:
        errors = (model.predict_proba(X) - (y[:, None] == model.classes_)).T
        errors = errors[1:] if len(errors) == 2 else errors
    errors = errors * (1 / len(y) if weights is None else weights / weights.sum())
    coef = np.atleast_2d(model.coef_)
    gradient = errors @ X + 2 * model.l2 * coef
    excess = np.where(
        coef == 0, np.abs(gradient) - model.l1, np.abs(gradient + model.l1 * np.sign(coef))
    )
    assert (excess <= 1e-9 * np.abs(X).max(axis=0)).all()
    assert not model.fit_intercept or np.abs(errors.sum(axis=1)).max() < 1e-9


@pytest.mark.parametrize("shape", [(80, 12), (15, 60)])
@pytest.mark.parametrize(("l1", "l2"), [(0.3, 0), (0.02, 0), (0.2, 0.1)])
def test_elastic_net_matches_scikit_learn_including_zeros(shape, l1, l2):
    X, y = generate_data(shape, None)
    alpha = l1 / 2 + l2
    reference = sk.ElasticNet(alpha, l1_ratio=l1 / 2 / alpha, tol=1e-14, max_iter=10**6).fit(X, y)
    model = LinearRegression(l1=l1, l2=l2).fit(X, y)
    assert_allclose(model.coef_, reference.coef_, atol=1e-9)
    assert_allclose(model.intercept_, reference.intercept_, atol=1e-9)
    assert_array_equal(model.coef_ == 0, reference.coef_ == 0)


@pytest.mark.parametrize("class_count", [2, 3])
@pytest.mark.parametrize("l2", [0, 0.02])
def test_logistic_elastic_net_matches_scikit_learn_including_zeros(class_count, l2):
    X, y = generate_data((80, 6), class_count)
    strength = 0.03 + 2 * l2
    reference = sk.LogisticRegression(
        C=1 / (len(y) * strength),
        l1_ratio=0.03 / strength,
        solver="saga",
        tol=1e-11,
        max_iter=10**5,
    ).fit(X, y)
    model = LogisticRegression(l1=0.03, l2=l2).fit(X, y)
    assert_allclose(model.coef_, reference.coef_.squeeze(), atol=1e-7)
    assert_array_equal(model.coef_ == 0, reference.coef_.squeeze() == 0)
    assert (model.coef_ == 0).any()


@pytest.mark.parametrize("class_count", [*CLASS_COUNTS, 4])
@pytest.mark.parametrize("seed", range(12))
def test_random_penalized_problem_is_solved_in_any_units(class_count, seed):
    rng = np.random.default_rng(seed)
    X, y = generate_data([(60, 5), (20, 19), (12, 50)][seed % 3], class_count, seed)
    X = (X + rng.choice([0, 100], X.shape[1])) * 10.0 ** rng.integers(-4, 4, X.shape[1])
    l1, l2 = 10 ** rng.uniform(-3, -1, 2) * [(1, 0), (0, 1), (1, 1), (1, 0)][seed % 4]
    weights = rng.uniform(0.1, 2, len(y)) if seed % 2 else None
    model = create_model(class_count, l1=l1, l2=l2, fit_intercept=seed % 5 > 0)
    assert_optimal(model.fit(X, y, weights), X, y, weights)


def test_all_coefficients_are_zero_from_the_critical_l1():
    X, y = generate_data((50, 4), None)
    critical_l1 = np.abs(2 * (y - y.mean()) @ X / len(y)).max()
    assert not LinearRegression(l1=critical_l1).fit(X, y).coef_.any()
    assert np.count_nonzero(LinearRegression(l1=0.999 * critical_l1).fit(X, y).coef_) == 1


@pytest.mark.parametrize("class_count", CLASS_COUNTS)
@pytest.mark.parametrize("unit", [1, 1e5, 1e9, 1e12])
@pytest.mark.parametrize("factor", [1, -4])
def test_ridge_splits_duplicated_column_in_proportion(class_count, unit, factor):
    X, y = generate_data((12 if class_count is None else 90, 6), class_count)
    X[:, 5] = factor * X[:, 0]
    model = create_model(class_count, l2=0.1).fit(X * unit, y)
    assert_allclose(model.coef_[..., 5], factor * model.coef_[..., 0], rtol=1e-6)
    assert_optimal(model, X * unit, y)


@pytest.mark.parametrize("class_count", CLASS_COUNTS)
@pytest.mark.parametrize(("l2", "unit"), [(0, 1), (0.1, 1e9)])
def test_lasso_reports_duplicated_active_column(class_count, l2, unit):
    X, y = generate_data((90, 4), class_count)
    X = X[:, [0, 1, 2, 3, 0]] * unit
    with pytest.warns(DependentColumnsWarning, match="columns x0, x4 of"):
        model = create_model(class_count, l1=0.02, l2=l2).fit(X, y)
    assert_optimal(model, X, y)


@pytest.mark.parametrize("class_count", CLASS_COUNTS)
@pytest.mark.parametrize("penalty", [{"l2": 1}, {"l1": 0.1}, {"l1": 0.005, "l2": 1}])
def test_wide_fit_uses_memory_proportional_to_data(class_count, penalty):
    X, y = generate_data((30, 5000), class_count)
    X[1] = X[0]
    tracemalloc.start()
    model = create_model(class_count, **penalty).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (40 if class_count == 3 and "l1" in penalty else 10) * X.nbytes
    assert_optimal(model, X, y)


@pytest.mark.parametrize("class_count", CLASS_COUNTS)
@pytest.mark.parametrize("shape", [(60, 4), (12, 30)])
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_lasso_is_scale_equivariant_where_squares_overflow(class_count, shape, unit):
    X, y = generate_data(shape, class_count)
    expected = create_model(class_count, l1=0.05).fit(X, y).coef_
    assert_allclose(
        create_model(class_count, l1=0.05 * unit).fit(X * unit, y).coef_ * unit, expected
    )


def test_lasso_on_ill_conditioned_polynomial_tends_to_least_squares():
    X = np.linspace(0, 1, 30)[:, None] ** np.arange(1, 13)
    y = np.random.default_rng(0).normal(size=len(X))
    expected = LinearRegression().fit(X, y).predict(X)
    assert_allclose(LinearRegression(l1=1e-15).fit(X, y).predict(X), expected, atol=1e-4)
    model = LinearRegression(l1=1e-8).fit(X, y)
    assert 0 < np.count_nonzero(model.coef_) < 12
    assert_optimal(model, X, y)
