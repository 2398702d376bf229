import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn import linear_model as sk
from sklearn.datasets import load_iris

from mlbook.exceptions import DependentColumnsWarning, SeparationError, UndefinedWarning
from mlbook.linear_model import LogisticRegression

pytestmark = pytest.mark.filterwarnings("error")


def generate_data(row_count, feature_count, class_count):
    rng = np.random.default_rng(row_count)
    X = rng.normal(size=(row_count, feature_count)).cumsum(axis=1)
    z = X @ rng.normal(size=(feature_count, class_count)) / feature_count
    return X, (z + rng.gumbel(size=z.shape)).argmax(axis=1)


@pytest.mark.parametrize("l2", [0, 0.01])
@pytest.mark.parametrize("size", [(90, 1, 3), (400, 4, 5), (4000, 10, 4)])
def test_softmax_matches_scikit_learn(size, l2):
    X, y = generate_data(*size)
    y = np.array(list("edcba"))[y]
    C = 1 / (2 * len(y) * l2) if l2 else np.inf
    reference = sk.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y)
    model = LogisticRegression(l2=l2).fit(X, y)
    assert_allclose(model.coef_, reference.coef_, atol=1e-7)
    assert_allclose(model.intercept_, reference.intercept_, atol=1e-7)
    assert_allclose(model.predict_proba(X), reference.predict_proba(X), atol=1e-7)
    assert_array_equal(model.predict(X), reference.predict(X))


@pytest.mark.parametrize("robust", [False, True])
def test_softmax_summary_matches_statsmodels(robust):
    X, y = generate_data(300, 2, 3)
    reference = sm.MNLogit(y, sm.add_constant(X + 500)).fit(
        disp=0, cov_type="HC0" if robust else "nonrobust"
    )
    summary = LogisticRegression().fit(X + 500, y).summary(robust=robust)
    assert summary["term"].tolist()[2:4] == ["1 vs 0: x1", "2 vs 0: intercept"]
    assert_allclose(summary["estimate"], reference.params.T.ravel(), rtol=1e-7)
    assert_allclose(summary["std_error"], reference.bse.T.ravel(), rtol=1e-6)
    assert_allclose(summary["p_value"], reference.pvalues.T.ravel(), rtol=1e-4)


def test_softmax_is_scale_equivariant():
    X, y = generate_data(200, 2, 3)
    scaled = LogisticRegression().fit(X * [1e-150, 1e170], y)
    assert_allclose(scaled.coef_ * [1e-150, 1e170], LogisticRegression().fit(X, y).coef_, 1e-8)


def test_softmax_reports_dependent_columns():
    X, y = generate_data(200, 2, 3)
    with pytest.warns(DependentColumnsWarning, match="x1, x2 of"):
        model = LogisticRegression().fit(X[:, [0, 1, 1]], y)
    with pytest.warns(UndefinedWarning, match="dependent"):
        assert np.isnan(model.summary()["std_error"]).tolist() == [False, False, True, True] * 2


@pytest.mark.parametrize("parameters", [{}, {"l2": 0.05}, {"l1": 0.05}])
def test_softmax_descent_matches_exact_solver(parameters):
    X, y = generate_data(200, 2, 3)
    model = LogisticRegression(solver="descent", learning_rate=0.8, start="random", **parameters)
    expected = LogisticRegression(**parameters).fit(X, y)
    assert model.fit(X, y).stop_reason_ == "converged"
    assert_allclose(model.coef_, expected.coef_, atol=1e-5)
    assert_allclose(model.intercept_, expected.intercept_, atol=1e-5)


def test_one_separable_class_raises():
    X, y = load_iris(return_X_y=True)
    with pytest.raises(SeparationError, match=r"separation.*l2"):
        LogisticRegression().fit(X, y)
    assert LogisticRegression(l2=1e-9).fit(X, y).score(X, y) > 0.97


def is_separable(X, y):
    """Search by linear programming for a direction that raises some margin and lowers none."""
    identity, A = np.eye(y.max() + 1), np.column_stack([np.ones(len(y)), X])
    margins = np.einsum("ikc,ij->ikcj", identity[y][:, None] - identity, A)
    margins = margins.reshape(len(y) * len(identity), -1)
    return (
        linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1)).fun < -1e-6
    )


def test_softmax_separation_matches_linear_program():
    separation_flags = []
    for seed in range(120):
        rng = np.random.default_rng(seed)
        n, d, class_count = rng.choice([12, 30, 100]), rng.integers(1, 4), rng.integers(3, 5)
        X = [rng.normal(size=(n, d)), rng.integers(-2, 3, (n, d)), rng.random((n, d)) < 0.8][
            seed % 3
        ]
        y = (X @ rng.integers(-2, 3, (d, class_count)) + rng.gumbel(size=(n, class_count))).argmax(
            1
        )
        y[:class_count] = range(class_count)
        if np.linalg.matrix_rank(np.column_stack([np.ones(n), X])) <= d:
            continue
        transformed = (X + rng.choice([0, 2000], d)) * 2.0 ** rng.integers(-20, 20, d)
        separation_flags.append(is_separable(X, y))
        if separation_flags[-1]:
            with pytest.raises(SeparationError):
                LogisticRegression().fit(transformed, y)
        else:
            probabilities = LogisticRegression().fit(transformed, y).predict_proba(transformed)
            assert_allclose(X.T @ (probabilities - np.eye(class_count)[y]), 0, atol=1e-8)
    assert 20 < sum(separation_flags) < 100


def test_quantity_as_target_is_rejected():
    with pytest.raises(ValueError, match=r"500 classes.*LinearRegression"):
        LogisticRegression(l2=1).fit(np.arange(500), np.arange(500))
