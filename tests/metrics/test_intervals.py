"""Confidence intervals: against independent computations, and by simulated coverage."""

import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special, stats
from sklearn import metrics as sk

from mlbook import metrics
from mlbook.exceptions import UndefinedWarning
from mlbook.metrics import bootstrap_interval, roc_auc_interval

pytestmark = pytest.mark.filterwarnings("error")

# Positives, negatives, true AUC, and the positives' standard deviation (None: exponential scores).
DESIGNS = [
    (5, 995, 0.95, 1),
    (5, 995, 0.99, 1),
    (5, 995, 0.7, 1),
    (5, 5, 0.8, 1),
    (5, 50, 0.9, 2),
    (10, 200, 0.95, 0.5),
    (20, 500, 0.99, 2),
    (50, 50, 0.99, 1),
    (200, 8, 0.9, 1),
    (15, 150, 0.95, None),
    (100, 100, 0.5, 1),
    (500, 500, 0.85, 1),
]


def simulate_auc_coverage(design, trial_count, **options):
    positive_count, negative_count, auc, deviation = design
    rng = np.random.default_rng(0)
    y = np.arange(positive_count + negative_count) < positive_count
    if deviation is None:
        scores = rng.exponential(np.where(y, auc / (1 - auc), 1), (trial_count, len(y)))
    else:
        mean = stats.norm.ppf(auc) * math.hypot(1, deviation)
        scores = rng.normal(y * mean, np.where(y, deviation, 1), (trial_count, len(y)))
    low, high = np.transpose([roc_auc_interval(y, row, **options) for row in scores])
    return np.mean((low <= auc) & (auc <= high))


def make_sample(row_count=80, decimals=1):
    rng = np.random.default_rng(row_count)
    y = (rng.random(row_count) < 0.4).astype(int)
    return y, rng.normal(y).round(decimals), rng.normal(y / 2).round(decimals)


@pytest.mark.parametrize("design", DESIGNS, ids=str)
def test_default_auc_interval_has_nominal_coverage(design):
    assert simulate_auc_coverage(design, 2000) >= 0.93


def test_default_auc_interval_matches_its_definition():
    y, scores, _ = make_sample()
    m, n, auc, z = y.sum(), len(y) - y.sum(), sk.roc_auc_score(y, scores), stats.norm.ppf(0.975)
    standard_error = np.ptp(roc_auc_interval(y, scores, method="delong")) / (2 * z)
    logit_scale = standard_error / (auc * (1 - auc))
    logit = special.expit(stats.t.interval(0.95, min(m, n) - 1, special.logit(auc), logit_scale))

    def compute_score_equation(t):
        inflation = 1 + ((m + n) / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t))
        return (auc - t) ** 2 - z**2 * t * (1 - t) * inflation / (m * n)

    limits = [*logit, *(optimize.brentq(compute_score_equation, auc, end) for end in (0, 1))]
    assert_allclose(roc_auc_interval(y, scores), [min(limits), max(limits)])


def test_default_auc_interval_approaches_delong_on_large_samples():
    y, scores, _ = make_sample(600, 6)
    classical = roc_auc_interval(y, scores, method="delong")
    assert np.ptp(roc_auc_interval(y, scores)) == pytest.approx(np.ptp(classical), rel=0.06)


def test_default_auc_interval_has_width_when_the_sample_variance_is_zero():
    y = [0, 0, 0, 1, 1, 1]
    low, high = roc_auc_interval(y, range(6))
    assert 0.4 < low < 0.7 and high == 1
    assert_allclose(roc_auc_interval(y, range(6), pos_label=0), (0, 1 - low))
    low, high = roc_auc_interval(y, [1] * 6)
    assert low == pytest.approx(1 - high) and low < 0.3


@pytest.mark.parametrize("decimals", [0, 1, 9])
@pytest.mark.parametrize("is_paired", [False, True])
def test_bootstrap_matches_scipy(decimals, is_paired):
    y, scores, baseline = make_sample(decimals=decimals)

    def compute_statistic(y, scores, baseline):
        return sk.roc_auc_score(y, scores) - (sk.roc_auc_score(y, baseline) if is_paired else 0)

    options = {"paired": True, "method": "percentile", "confidence_level": 0.9, "n_resamples": 50}
    expected = stats.bootstrap((y, scores, baseline), compute_statistic, rng=4, **options)
    arguments = (y, scores, baseline if is_paired else None)
    for metric in (metrics.roc_auc_score, sk.roc_auc_score):
        actual = bootstrap_interval(metric, *arguments, level=0.9, n_resamples=50, seed=4)
        assert_allclose(actual, expected.confidence_interval)


def test_bootstrap_has_nominal_coverage():
    rng, y = np.random.default_rng(0), np.arange(200) % 2
    true_difference = stats.norm.cdf(1 / math.sqrt(2)) - stats.norm.cdf(0.5 / math.sqrt(2))
    covered = []
    for seed in range(600):
        shared_noise = 0.8 * rng.normal(size=200)
        scores, baseline = shared_noise + rng.normal([y, y / 2], 0.6)
        options = {"n_resamples": 200, "seed": seed}
        low, high = bootstrap_interval(metrics.roc_auc_score, y, scores, baseline, **options)
        covered.append(low <= true_difference <= high)
    assert np.mean(covered) == pytest.approx(0.95, abs=0.03)


def test_bootstrap_accepts_options_and_pandas_objects():
    y, scores, _ = make_sample()
    expected = bootstrap_interval(metrics.roc_auc_score, y, scores, n_resamples=50)
    index = np.arange(len(y))[::-1]
    labels = pd.Series(np.array(["stay", "churn"])[y], index)
    metric = partial(metrics.roc_auc_score, pos_label="churn")
    for function in (metric, lambda *arguments: metric(*arguments)):
        actual = bootstrap_interval(function, labels, pd.Series(scores, index), n_resamples=50)
        assert_allclose(actual, expected)


@pytest.mark.parametrize("metric", [metrics.roc_auc_score, metrics.recall_score])
def test_bootstrap_reports_the_number_of_undefined_resamples(metric):
    y, predicted = np.arange(20) < 2, np.arange(20) % 3 == 0
    undefined_count = np.sum(np.random.default_rng(0).integers(20, size=(100, 20)).min(1) >= 2)
    with pytest.warns(UndefinedWarning, match=f"{undefined_count} of 100 resamples") as caught:
        assert np.isfinite(bootstrap_interval(metric, y, predicted, n_resamples=100)).all()
    assert [warning.filename for warning in caught] == [__file__]


def test_bootstrap_scores_resamples_that_lack_a_class():
    y, predicted = np.array([2, *[0, 1] * 10]), np.array([2, 2, *[1, 0] * 9, 0])
    probabilities = np.eye(3)[predicted] * 0.7 + 0.1
    for metric, reference, values in [
        (metrics.accuracy_score, sk.accuracy_score, predicted),
        (metrics.log_loss, partial(sk.log_loss, labels=[0, 1, 2]), probabilities),
    ]:
        expected = bootstrap_interval(reference, y, values, n_resamples=30)
        assert_allclose(bootstrap_interval(metric, y, values, n_resamples=30), expected)


def test_bootstrap_handles_degenerate_statistics():
    with pytest.warns(UndefinedWarning):
        assert np.isnan(bootstrap_interval(metrics.precision_score, [0, 1], [0, 0])).all()
    with pytest.warns(UndefinedWarning, match="zero width"):
        assert bootstrap_interval(metrics.accuracy_score, [0, 1], [0, 1], n_resamples=9) == (1, 1)
    low, high = bootstrap_interval(metrics.log_loss, [1] * 9, [0] + [0.5] * 8, n_resamples=50)
    assert (low, high) == (pytest.approx(math.log(2)), math.inf)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": "accuracy"}, "metric must be a function"),
        ({"metric": metrics.confusion_matrix}, "one number"),
        ({"level": 95}, "level"),
        ({"n_resamples": 0}, "n_resamples"),
        ({"baseline": [0, 1]}, "baseline has shape"),
        ({"y_score": [1, 2, 2]}, "coding"),
        ({"y_score": pd.Series([0, 1, 1]), "baseline": pd.Series([0, 1, 1])[::-1]}, "orders"),
    ],
)
def test_bootstrap_rejects_invalid_arguments(options, message):
    defaults = {"metric": metrics.accuracy_score, "y_true": [0, 1, 1], "y_score": [0, 0, 1]}
    with pytest.raises(ValueError, match=message):
        bootstrap_interval(**defaults | options)


@pytest.mark.parametrize("baseline", [0.5, np.float64(0.5), "majority"])
def test_scalar_baseline_is_rejected(baseline):
    with pytest.raises(ValueError, match="baseline must hold a second model's prediction"):
        bootstrap_interval(metrics.roc_auc_score, [0, 1, 0, 1], [1, 2, 3, 4], baseline)
