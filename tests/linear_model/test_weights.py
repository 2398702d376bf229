import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model as sk
from sklearn.metrics import accuracy_score, r2_score

from mlbook.exceptions import DependentColumnsWarning, SeparationError, UndefinedWarning
from mlbook.linear_model import LinearRegression, LogisticRegression

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
X = RNG.normal(size=(150, 3))
QUANTITY = X @ [1, -1, 0] + RNG.normal(size=len(X))
BINARY, TERNARY = (QUANTITY > 1).astype(int), np.digitize(QUANTITY, [0, 1])
COUNTS = RNG.integers(0, 4, len(X))
PROBLEMS = [
    (LinearRegression, QUANTITY),
    (LogisticRegression, BINARY),
    (LogisticRegression, TERNARY),
]


@pytest.mark.parametrize(("Model", "y"), PROBLEMS)
@pytest.mark.parametrize("penalty", [{}, {"l2": 0.1}, {"l1": 0.05}, {"l1": 0.05, "l2": 0.1}])
def test_integer_weights_equal_repeated_rows_at_any_scale(Model, y, penalty):
    expected = Model(**penalty).fit(X.repeat(COUNTS, axis=0), y.repeat(COUNTS))
    for scale in (1, 1e-12, 1e12):
        model = Model(**penalty).fit(X, y, scale * COUNTS)
        assert_allclose(model.coef_, expected.coef_, rtol=1e-8)
        assert_allclose(model.intercept_, expected.intercept_, rtol=1e-8)


@pytest.mark.parametrize(("Model", "y"), PROBLEMS)
def test_classical_summary_treats_weights_as_counts(Model, y):
    summary = Model().fit(X, y, COUNTS).summary()
    expected = Model().fit(X.repeat(COUNTS, axis=0), y.repeat(COUNTS)).summary()
    for column in summary.columns[1:]:
        assert_allclose(summary[column], expected[column], rtol=1e-7)


@pytest.mark.parametrize(("Model", "y"), PROBLEMS)
def test_fractional_weights_have_only_robust_standard_errors(Model, y):
    model = Model().fit(X, y, COUNTS / COUNTS.sum())
    with pytest.warns(UndefinedWarning, match="robust=True"):
        assert np.isnan(model.summary()["std_error"]).all()
    expected = Model().fit(X, y, COUNTS).summary(robust=True)
    assert_allclose(model.summary(robust=True)["low"], expected["low"], rtol=1e-8)


def test_zero_weight_row_has_no_effect_on_diagnostics():
    with pytest.raises(SeparationError):
        LogisticRegression().fit([1, 2, 3, 4, 5], [0, 0, 1, 1, 0], [1, 1, 1, 1, 0])
    with pytest.warns(DependentColumnsWarning):
        LinearRegression().fit([1, 1, 1, 1e300], [1, 2, 3, 4], [1, 1, 1, 0])
    assert LogisticRegression().fit(X, TERNARY, TERNARY != 1).classes_.tolist() == [0, 2]


@pytest.mark.parametrize("y", [BINARY, TERNARY])
@pytest.mark.parametrize("class_weight", ["balanced", {1: 3.5}])
@pytest.mark.parametrize("weights", [None, COUNTS + 1])
def test_class_weight_matches_scikit_learn(y, class_weight, weights):
    reference = sk.LogisticRegression(
        C=np.inf, class_weight=class_weight, solver="newton-cholesky", tol=1e-12
    ).fit(X, y, weights)
    model = LogisticRegression(class_weight=class_weight).fit(X, y, weights)
    assert_allclose(model.predict_proba(X), reference.predict_proba(X), atol=1e-8)
    with pytest.warns(UndefinedWarning, match="class_weight"):
        model.summary()


@pytest.mark.parametrize("class_weight", ["auto", {"1": 2}, {0: -1}, {0: 0, 1: 0}, [1, 2]])
def test_invalid_class_weight_is_rejected(class_weight):
    with pytest.raises(ValueError, match="class_weight"):
        LogisticRegression(class_weight=class_weight).fit(X, BINARY)


@pytest.mark.parametrize("weights", [-COUNTS, 0 * COUNTS, COUNTS[1:], COUNTS * np.nan, X])
def test_invalid_sample_weight_is_rejected(weights):
    with pytest.raises(ValueError, match="sample_weight"):
        LinearRegression().fit(X, QUANTITY, weights)


@pytest.mark.parametrize(("Model", "y"), PROBLEMS)
@pytest.mark.parametrize("weights", [None, COUNTS])
def test_score_matches_scikit_learn(Model, y, weights):
    model, metric = Model().fit(X, y), r2_score if Model is LinearRegression else accuracy_score
    assert_allclose(model.score(X, y, weights), metric(y, model.predict(X), sample_weight=weights))
