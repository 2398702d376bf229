"""Standard errors and intervals, checked against statsmodels and by simulated coverage."""

import pickle

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit

from mlbook.exceptions import DependentColumnsWarning, UndefinedWarning
from mlbook.linear_model import LinearRegression, LogisticRegression

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
X = RNG.normal(size=(60, 2)) + np.array([0, 300])
QUANTITY = X[:, 0] + RNG.normal(size=len(X)) * (1 + np.abs(X[:, 0]))
LABELS = (QUANTITY > 0).astype(int)
WEIGHTS = RNG.uniform(0.2, 3, len(X))
SIMULATION_COUNT = 600
COVERAGE_TOLERANCE = 3 * (0.95 * 0.05 / SIMULATION_COUNT) ** 0.5


def assert_summary_matches(summary, reference, level):
    expected = [reference.params, reference.bse, reference.tvalues, reference.pvalues]
    expected += list(reference.conf_int(1 - level).T)
    assert summary.columns == [
        "term",
        "estimate",
        "std_error",
        "statistic",
        "p_value",
        "low",
        "high",
    ]
    assert_allclose(np.asarray(summary[summary.columns[1:]]).T, expected, rtol=1e-7)


@pytest.mark.parametrize(("robust", "weights"), [(False, None), (True, None), (True, WEIGHTS)])
def test_linear_summary_matches_statsmodels(robust, weights):
    reference = sm.WLS(QUANTITY, sm.add_constant(X), 1 if weights is None else weights).fit(
        cov_type="HC3" if robust else "nonrobust", use_t=True
    )
    summary = LinearRegression().fit(X, QUANTITY, weights).summary(0.9, robust)
    assert_summary_matches(summary, reference, 0.9)


@pytest.mark.parametrize("robust", [False, True])
def test_logistic_summary_matches_statsmodels(robust):
    reference = sm.Logit(LABELS, sm.add_constant(X)).fit(
        disp=0, cov_type="HC0" if robust else "nonrobust"
    )
    assert_summary_matches(LogisticRegression().fit(X, LABELS).summary(0.8, robust), reference, 0.8)


@pytest.mark.parametrize("fit_intercept", [True, False])
def test_prediction_interval_matches_statsmodels(fit_intercept):
    add_intercept = sm.add_constant if fit_intercept else np.asarray
    prediction = sm.OLS(QUANTITY, add_intercept(X)).fit().get_prediction(add_intercept(X + 2))
    model = LinearRegression(fit_intercept=fit_intercept).fit(X, QUANTITY)
    expected = prediction.conf_int(obs=True, alpha=0.2).T
    assert_allclose(model.predict_interval(X + 2, level=0.8), expected, rtol=1e-8)


def simulate_small_linear(rng):
    x = rng.normal(size=6)
    return LinearRegression().fit(x, x + rng.normal(size=6)).summary()


def simulate_heteroscedastic(rng):
    x = rng.normal(size=150)
    return LinearRegression().fit(x, x + x * rng.normal(size=150)).summary(robust=True)


def simulate_logistic(rng):
    x = rng.normal(size=200)
    return LogisticRegression().fit(x, rng.random(200) < expit(x)).summary()


def simulate_class_weights(rng):
    y = rng.random(400) < 0.2  # Normal classes one deviation apart have a log-odds slope of 1.
    return LogisticRegression(class_weight="balanced").fit(rng.normal(y), y).summary(robust=True)


def simulate_softmax(rng):
    y = rng.integers(3, size=200)
    return LogisticRegression().fit(rng.normal(y), y).summary()


@pytest.mark.parametrize(
    "simulate",
    [
        simulate_small_linear,
        simulate_heteroscedastic,
        simulate_logistic,
        simulate_class_weights,
        simulate_softmax,
    ],
)
def test_confidence_interval_covers_true_slope(simulate):
    rng = np.random.default_rng(1)
    summaries = [simulate(rng) for _ in range(SIMULATION_COUNT)]
    coverage = np.mean([summary["low"][1] < 1 < summary["high"][1] for summary in summaries])
    assert coverage == pytest.approx(0.95, abs=COVERAGE_TOLERANCE)


def test_prediction_interval_covers_extrapolated_observation():
    rng, x = np.random.default_rng(1), np.array([0, 1, 2, 3, 4, 9])
    is_covered = []
    for y in x + rng.normal(size=(SIMULATION_COUNT, len(x))):
        low, high = LinearRegression().fit(x[:-1], y[:-1]).predict_interval(x[-1:])
        is_covered.append(low[0] < y[-1] < high[0])
    assert np.mean(is_covered) == pytest.approx(0.95, abs=COVERAGE_TOLERANCE)


def test_penalized_prediction_interval_is_nan():
    with pytest.warns(UndefinedWarning, match="penalty"):
        assert np.isnan(LinearRegression(l2=1).fit(X, QUANTITY).predict_interval(X)).all()


def test_prediction_interval_is_nan_only_where_dependence_is_broken():
    features = np.column_stack([X, X.sum(axis=1) + 5])
    with pytest.warns(DependentColumnsWarning):
        model = LinearRegression().fit(features, QUANTITY)
    expected = np.array(LinearRegression().fit(X, QUANTITY).predict_interval(X))
    features[3, 2] += 1
    expected[:, 3] = np.nan
    with pytest.warns(UndefinedWarning, match="row 3"):
        assert_allclose(model.predict_interval(features), expected)


def test_robust_error_is_nan_for_category_with_one_row():
    model = LinearRegression().fit(np.column_stack([X, np.arange(len(X)) == 0]), QUANTITY)
    with pytest.warns(UndefinedWarning, match="leverage"):
        errors = model.summary(robust=True)["std_error"]
    expected = LinearRegression().fit(X[1:], QUANTITY[1:]).summary(robust=True)["std_error"]
    assert_allclose(errors, [*expected, np.nan])


@pytest.mark.parametrize("level", [0, 1, 95, None])
def test_invalid_level_is_rejected(level):
    model = LinearRegression().fit(X, QUANTITY)
    with pytest.raises(ValueError, match="level"):
        model.summary(level)
    with pytest.raises(ValueError, match="level"):
        model.predict_interval(X, level)


@pytest.mark.parametrize("Model", [LinearRegression, LogisticRegression])
@pytest.mark.parametrize("robust", [False, True])
def test_summary_is_unaffected_by_later_changes_to_arguments(Model, robust):
    arguments = [X - X.mean(axis=0), LABELS.astype(float), np.ceil(WEIGHTS)]
    expected = Model().fit(*arguments).summary(robust=robust)["std_error"]
    model = Model().fit(*arguments)
    for argument in arguments:
        argument[::2] = 1
    assert_allclose(model.summary(robust=robust)["std_error"], expected)


@pytest.mark.parametrize("modify", [RNG.shuffle, lambda features: features.put(4001, 0)])
def test_modified_large_features_raise_instead_of_giving_wrong_errors(modify):
    features, y = RNG.normal(size=(30_000, 10)), RNG.integers(2, size=30_000)
    linear, logistic = LinearRegression().fit(features, y), LogisticRegression().fit(features, y)
    expected = LinearRegression().fit(features, y).summary()["std_error"]
    modify(features)
    assert_allclose(linear.summary()["std_error"], expected)
    for model, robust in [(linear, True), (logistic, False), (logistic, True)]:
        for copy in (model, pickle.loads(pickle.dumps(model))):
            with pytest.raises(ValueError, match="modified in place"):
                copy.summary(robust=robust)


@pytest.mark.parametrize("Model", [LinearRegression, LogisticRegression])
def test_pickle_has_standard_errors_and_no_training_data(Model):
    model = Model().fit(np.tile(X, (100, 1)), np.tile(LABELS, 100))
    serialized = pickle.dumps(model)
    assert len(serialized) < 3000
    restored = pickle.loads(pickle.dumps(pickle.loads(serialized)))
    for robust in (False, True):
        assert_allclose(restored.summary(robust=robust)["low"], model.summary(robust=robust)["low"])
    if Model is LinearRegression:
        assert_allclose(restored.predict_interval(X), model.predict_interval(X))


@pytest.mark.parametrize("slope", [0, 2])
def test_rounding_error_in_perfect_fit_is_not_significant(slope):
    p_values = LinearRegression().fit(X, 3 + slope * X[:, 0]).summary()["p_value"]
    assert (p_values < 0.05).tolist() == [True, slope != 0, False]
