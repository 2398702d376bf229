import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from scipy.special import expit
from sklearn import linear_model as sk

from mlbook.datasets import load_breast_cancer, load_challenger
from mlbook.exceptions import ConvergenceError, SeparationError
from mlbook.linear_model import LogisticRegression

pytestmark = pytest.mark.filterwarnings("error")


def generate_data(n, d, intercept=0.0):
    rng = np.random.default_rng(n)
    X = rng.normal(size=(n, d)).cumsum(axis=1)
    return X, (rng.random(n) < expit(X @ rng.normal(size=d) / d + intercept)).astype(int)


def generate_problems():
    yield from (generate_data(60, 1), generate_data(400, 8), generate_data(9000, 3, intercept=-6))
    challenger, cancer = load_challenger(), load_breast_cancer()
    yield challenger["temperature"], challenger["distress"]
    yield np.asarray(cancer[cancer.columns[:10]]), cancer["malignant"]
    X, y = generate_data(9000, 2, intercept=-3)
    rare = np.zeros(len(y))
    rare[[*np.flatnonzero(y)[:5], y.argmin()]] = 1
    yield np.column_stack([X, rare])[np.argsort(y)], np.sort(y)
    yield from ((X, (np.arange(len(y)) % period == 0).astype(int)) for period in (2, 17))
    yield np.column_stack([X, np.arange(len(y)) % 17 == 0]), y


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("X", "y"), list(generate_problems()))
def test_matches_statsmodels(X, y, intercept):
    reference = sm.Logit(y, sm.add_constant(X) if intercept else X).fit(disp=0, tol=1e-11)
    model = LogisticRegression(fit_intercept=intercept).fit(X, y)
    assert_allclose(model.summary()["estimate"], reference.params, rtol=1e-8)
    assert_allclose(model.summary()["std_error"], reference.bse, rtol=1e-6)
    assert_allclose(model.predict_proba(X)[:, 1], reference.predict(), atol=1e-10)


def test_penalty_matches_scikit_learn_on_separated_data():
    cancer = load_breast_cancer()
    X, y = np.asarray(cancer[cancer.columns[:-1]]), cancer["malignant"]
    with pytest.raises(SeparationError):
        LogisticRegression().fit(X, y)
    reference = sk.LogisticRegression(
        C=1 / (2 * len(y) * 0.01), solver="newton-cholesky", tol=1e-12
    )
    assert_allclose(LogisticRegression(l2=0.01).fit(X, y).coef_, reference.fit(X, y).coef_[0], 1e-6)


@pytest.mark.parametrize("unit", [1, 1e-6])
def test_default_fit_is_unpenalized(unit):
    model = LogisticRegression().fit(np.repeat([0, unit], 4), [0, 0, 0, 1, 0, 1, 1, 1])
    assert_allclose([model.intercept_, *model.coef_], np.log(3) * np.array([-1, 2 / unit]), 1e-12)


@pytest.mark.parametrize("solver", ["exact", "descent"])
@pytest.mark.parametrize("x", [[1, 2, 3, 4], [1, 2, 2, 3], [0, 1, 1, 1], [1e9, 1e9, 1e9, 1e9 + 1]])
def test_separation_raises(x, solver):
    with pytest.raises(SeparationError, match=r"separation.*l2"):
        LogisticRegression(solver=solver).fit(x, [0, 0, 1, 1])


@pytest.mark.parametrize("overlap", [1e-1, 1e-5, 1e-9])
def test_minimal_overlap_has_finite_optimum(overlap):
    x, y = np.array([1, 2 + overlap, 2, 3]), np.array([0, 0, 1, 1])
    errors = LogisticRegression().fit(x, y).predict_proba(x)[:, 1] - y
    assert_allclose([errors.sum(), errors @ x], 0, atol=overlap * 1e-4)


@pytest.mark.parametrize("outlier", [1e3, 1e9])
def test_correctly_classified_outlier_leaves_fit_unchanged(outlier):
    X, y = generate_data(100, 1)
    expected = LogisticRegression().fit(X, y).coef_
    model = LogisticRegression().fit(np.append(X, outlier), np.append(y, expected > 0))
    assert_allclose(model.coef_, expected, rtol=1e-9)


def test_separation_is_reported_exactly_when_a_linear_program_finds_it():
    separation_flags = []
    for seed in range(300):
        rng = np.random.default_rng(seed)
        n, d = rng.choice([8, 20, 200]), rng.integers(1, 5)
        candidates = [
            rng.normal(size=(n, d)),
            rng.integers(-2, 3, (n, d)),
            rng.random((n, d)) < 0.9,
        ]
        X = candidates[seed % 3]
        y = np.append([0, 1], (rng.random(n) < expit(X @ rng.integers(-2, 3, d)))[2:])
        signed = np.column_stack([np.ones(n), X]) * (2 * y - 1)[:, None]
        separated = linprog(-signed.sum(axis=0), -signed, np.zeros(n), bounds=(-1, 1)).fun < -1e-6
        transformed = (X + rng.choice([0, 2000], d)) * 2.0 ** rng.integers(-20, 20, d)
        if np.linalg.matrix_rank(signed) <= d:
            continue
        separation_flags.append(separated)
        if separated:
            with pytest.raises(SeparationError):
                LogisticRegression().fit(transformed, y)
        else:
            errors = LogisticRegression().fit(transformed, y).predict_proba(transformed)[:, 1] - y
            assert_allclose([errors.sum(), *errors @ X], 0, atol=1e-8)
    assert 50 < sum(separation_flags) < 250


@pytest.mark.parametrize("pair", [("no", "yes"), (False, True), (-1, 1), (1.0, 2.0)])
def test_positive_class_is_second_label(pair):
    X, y = generate_data(60, 2)
    model, baseline = LogisticRegression().fit(X, np.take(pair, y)), LogisticRegression().fit(X, y)
    assert model.classes_.tolist() == list(pair)
    assert_array_equal(model.coef_, baseline.coef_)
    assert_array_equal(model.predict(X), np.take(pair, baseline.predict_proba(X).argmax(axis=1)))


@pytest.mark.parametrize("y", [[1, 1, 1], [0.2, 0.5, 0.9]])
def test_constant_or_continuous_target_is_rejected(y):
    with pytest.raises(ValueError, match="y must"):
        LogisticRegression().fit([1, 2, 3], y)


def test_separation_error_names_single_class_category():
    X, y = generate_data(400, 2)
    rare = np.arange(len(y)) == 7
    with pytest.raises(SeparationError, match=r"Look at x2\."):
        LogisticRegression().fit(np.column_stack([X, rare]), y)


@pytest.mark.parametrize("parameters", [{}, {"l1": 0.01}, {"l2": 0.01}])
def test_iteration_limit_is_not_reported_as_separation(parameters):
    with pytest.raises(ConvergenceError, match="max_iter=2 "):
        LogisticRegression(max_iter=2, **parameters).fit(*generate_data(400, 8))


@pytest.mark.parametrize("l2", [1e-3, 1e-12, 1e-25])
def test_any_l2_penalty_fits_separable_classes(l2):
    x, y = np.array([-2, -1, 1, 2]), np.array([0, 0, 1, 1])
    (slope,) = LogisticRegression(l2=l2).fit(x, y).coef_
    assert_allclose(np.mean(np.abs(x) * expit(-np.abs(x) * slope)), 2 * l2 * slope, rtol=1e-8)


@pytest.mark.parametrize("correlation", [0, 0.9])
def test_many_features_match_scikit_learn(correlation):
    rng = np.random.default_rng(0)
    X = 3 + rng.normal(size=(5000, 50)) + correlation * 3 * rng.normal(size=(5000, 1))
    y = rng.random(len(X)) < expit((X[:, 0] - X[:, 1]) - 1)
    reference = sk.LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert_allclose(LogisticRegression().fit(X, y).coef_, reference.coef_[0], atol=1e-8)


@pytest.mark.parametrize("rows", [[0], [1], [0, 5, 10, 15, 20]])
def test_separation_is_detected_among_many_features(rows):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(5000, 50)), rng.integers(2, size=5000)
    X[:, 7], X[rows, 7], y[rows] = 0, 1, 1
    with pytest.raises(SeparationError, match=r"Look at x7\."):
        LogisticRegression().fit(X, y)


def test_descent_with_vanishing_gradient_reports_separation():
    with pytest.raises(SeparationError):
        LogisticRegression(solver="descent").fit([-1e4, 0, 0, 1e4], [0, 0, 1, 1])


@pytest.mark.parametrize("seed", range(20))
def test_separable_subsample_of_heavy_tailed_data_does_not_affect_fit(seed):
    rng = np.random.default_rng(seed)
    x = rng.lognormal(0, 2.5, 4000)
    y = rng.random(len(x)) < expit(3 * np.log1p(x) - 3)
    rare = np.zeros((len(x), 2))
    for column in rare.T:
        for label in (False, True):
            column[rng.choice(np.flatnonzero(y == label), 4, replace=False)] = 1
    X = np.column_stack([x, rare])
    errors = LogisticRegression().fit(X, y).predict_proba(X)[:, 1] - y
    assert_allclose(errors @ X / (np.abs(errors) @ X), 0, atol=1e-9)
