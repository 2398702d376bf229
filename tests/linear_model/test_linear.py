from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from mlbook.exceptions import DependentColumnsWarning, DivergenceError, UndefinedWarning
from mlbook.linear_model import LinearRegression

pytestmark = pytest.mark.filterwarnings("error")


def solve_in_fractions(A, y):
    """Solve the normal equations in fractions, with no rounding at all."""
    rows = np.vectorize(Fraction)(np.column_stack([A, y]))
    system = rows[:, :-1].T @ rows
    for j in range(len(system)):
        pivot = system[j] / system[j, j]
        system = system - np.outer(system[:, j], pivot)
        system[j] = pivot
    return system[:, -1].astype(float)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("shape", [(12, 1), (60, 5), (9000, 4)])
def test_matches_statsmodels(shape, intercept):
    rng = np.random.default_rng(shape)
    X = rng.normal(2, 1, shape).cumsum(axis=1)
    y = X.sum(axis=1) + rng.normal(size=len(X))
    reference = sm.OLS(y, sm.add_constant(X) if intercept else X).fit()
    model = LinearRegression(fit_intercept=intercept).fit(X, y)
    assert_allclose(model.summary()["estimate"], reference.params, rtol=1e-9)
    assert_allclose(model.summary()["std_error"], reference.bse, rtol=1e-9)
    assert_allclose(model.predict(X), reference.fittedvalues, rtol=1e-9)


@pytest.mark.parametrize("shape", [(50, 4), (5, 20)])
def test_ridge_matches_scikit_learn_with_duplicated_columns(shape):
    rng = np.random.default_rng(0)
    X, y = rng.normal(100, 1, shape), rng.normal(size=shape[0])
    X[:, 1] = X[:, 0]
    model, reference = LinearRegression(l2=0.3).fit(X, y), Ridge(alpha=0.3 * len(y)).fit(X, y)
    assert_allclose(
        [model.intercept_, *model.coef_], [reference.intercept_, *reference.coef_], rtol=1e-8
    )


def generate_ill_conditioned_problems():
    longley = sm.datasets.longley.load_pandas()
    yield longley.exog.to_numpy(), longley.endog.to_numpy(), 12
    powers = np.arange(21.0)[:, None] ** np.arange(1, 6)
    yield powers, 1 + powers.sum(axis=1), 9  # Wampler1
    yield powers, 1 + powers @ 0.1 ** np.arange(1, 6), 12  # Wampler2
    rng = np.random.default_rng(0)
    yield np.linspace(-9, -3, 80)[:, None] ** np.arange(1, 11), rng.normal(size=80), 5
    yield 1.7e9 + np.arange(10.0)[:, None], rng.normal(size=10), 13  # timestamps
    x = rng.normal(size=30)
    yield np.column_stack([x, x + 1e-8 * rng.normal(size=30)]), rng.normal(size=30), 6


@pytest.mark.parametrize(("X", "y", "digits"), list(generate_ill_conditioned_problems()))
def test_correct_digits_on_ill_conditioned_problems(X, y, digits):
    expected = solve_in_fractions(np.column_stack([np.ones(len(y)), X]), y)
    assert_allclose(LinearRegression().fit(X, y).summary()["estimate"], expected, rtol=10**-digits)


def test_fit_is_exact_for_badly_scaled_columns():
    model = LinearRegression().fit([[0, 0], [1e5, 0], [0, 0.01], [1e5, 0.01]], [0, 1, 1, 2])
    assert_allclose(model.coef_, [1e-5, 100], rtol=1e-13)


def test_affinely_dependent_columns_predict_exactly():
    celsius = np.array([0, 10, 20, 30])
    X = np.column_stack([celsius, celsius * 1.8 + 32])
    with pytest.warns(DependentColumnsWarning, match="x0, x1"):
        model = LinearRegression().fit(X, [1, 3, 5, 7])
    assert_allclose(model.predict(X), [1, 3, 5, 7], rtol=1e-14)


@pytest.mark.parametrize("shape", [(1, 1), (3, 8)])
def test_fewer_rows_than_coefficients_are_fitted_exactly(shape):
    X, y = np.random.default_rng(0).normal(size=shape), np.arange(1, shape[0] + 1)
    with pytest.warns(DependentColumnsWarning):
        assert_allclose(LinearRegression().fit(X, y).predict(X), y)


def test_two_points_have_no_standard_errors():
    with pytest.warns(UndefinedWarning, match="no more examples"):
        assert np.isnan(LinearRegression().fit([0, 1], [3, 5]).summary()["std_error"]).all()


def test_divergent_descent_raises_and_leaves_model_unfitted():
    model = LinearRegression(solver="descent", learning_rate=0.01)
    with pytest.raises(DivergenceError, match="learning_rate"):
        model.fit([100, 200, 300], [200, 400, 600])
    assert not hasattr(model, "coef_")
