"""The metrics' values: against scikit-learn, against their definitions, and in hard cases."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve as sk_calibration_curve

from mlbook import metrics
from mlbook.exceptions import UndefinedWarning

pytestmark = pytest.mark.filterwarnings("error")
seeded_settings = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@st.composite
def draw_tied_scores(draw):
    """Labels with at least two of each class, and scores with many ties."""
    y = [0, 0, 1, 1, *draw(st.lists(st.integers(0, 1), max_size=25))]
    scores = draw(st.lists(st.integers(-5, 5), min_size=len(y), max_size=len(y)))
    return np.array(y), np.array(scores)


@pytest.fixture(params=[(40, 1), (500, 2), (3000, 12)])
def sample(request):
    n, decimals = request.param
    rng = np.random.default_rng(n)
    p = rng.beta(2, 3, n).round(decimals).clip(0.01, 0.99)
    return (rng.random(n) < p).astype(int), p


@pytest.mark.parametrize("classes", [[0, 1], [0, 1, 2], [-7, 3, 10**9], list("dcab")])
def test_label_metrics_agree_with_scikit_learn(classes):
    y, predicted = np.random.default_rng(0).choice(classes, (2, 300))
    predicted[:100] = y[:100]
    for name in [
        "confusion_matrix",
        "accuracy_score",
        "balanced_accuracy_score",
        "matthews_corrcoef",
    ]:
        assert_allclose(getattr(metrics, name)(y, predicted), getattr(sk, name)(y, predicted))
    for average in ["macro", "weighted", "micro", None] + ["binary"] * (len(classes) == 2):
        for name, beta in [("precision", {}), ("recall", {}), ("f1", {}), ("fbeta", {"beta": 0.5})]:
            actual, expected = (getattr(module, f"{name}_score") for module in (metrics, sk))
            options = {"average": average, **beta}
            assert_allclose(actual(y, predicted, **options), expected(y, predicted, **options))
    for labels in (classes[::-1], classes[:1], [*classes, 2 * max(classes) * 3]):
        expected = sk.confusion_matrix(y, predicted, labels=[*labels, *set(classes) - set(labels)])
        actual = metrics.confusion_matrix(y, predicted, labels=labels)
        assert_array_equal(actual, expected[: len(labels), : len(labels)])


def test_score_metrics_agree_with_scikit_learn(sample):
    y, p = sample
    for name in [
        *("roc_auc_score", "average_precision_score", "log_loss", "brier_score_loss"),
        *("mean_squared_error", "root_mean_squared_error", "mean_absolute_error", "r2_score"),
    ]:
        assert getattr(metrics, name)(y, p) == pytest.approx(getattr(sk, name)(y, p), rel=1e-12)
    assert metrics.specificity_score(y, p > 0.4) == sk.recall_score(y, p > 0.4, pos_label=0)
    assert_allclose(metrics.roc_curve(y, p), sk.roc_curve(y, p, drop_intermediate=False))
    actual, expected = metrics.precision_recall_curve(y, p), sk.precision_recall_curve(y, p)
    assert_allclose(np.hstack(actual), np.hstack(expected))


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_calibration_agrees_with_scikit_learn(sample, strategy):
    options = {"n_bins": 8, "strategy": strategy}
    assert_allclose(
        metrics.calibration_curve(*sample, **options), sk_calibration_curve(*sample, **options)
    )


@seeded_settings
@given(draw_tied_scores())
def test_auc_equals_concordance_and_trapezoidal_area(data):
    y, scores = data
    differences = scores[y == 1, None] - scores[y == 0]
    auc = metrics.roc_auc_score(y, scores)
    fpr, tpr, _ = metrics.roc_curve(y, scores)
    assert auc == pytest.approx(np.mean((differences > 0) + (differences == 0) / 2))
    assert auc == pytest.approx(np.trapezoid(tpr, fpr))
    assert metrics.roc_auc_score(y, -scores) == pytest.approx(1 - auc)
    assert metrics.roc_auc_score(y, np.exp(scores)) == auc


@seeded_settings
@given(draw_tied_scores(), st.integers(0, 4), st.integers(1, 4))
def test_best_threshold_is_the_highest_cost_minimiser(data, fp_cost, fn_cost):
    y, scores = data

    def compute_cost(t):
        return fp_cost * np.sum((scores >= t) & (y == 0)) + fn_cost * np.sum(
            (scores < t) & (y == 1)
        )

    expected = min([np.inf, *np.unique(scores)[::-1]], key=compute_cost)
    assert metrics.best_threshold(y, scores, fp_cost=fp_cost / 10, fn_cost=fn_cost / 10) == expected


@seeded_settings
@given(draw_tied_scores(), st.integers(2, 5))
def test_recall_and_auc_are_invariant_to_repeated_negatives(data, repeat_count):
    y, scores = data
    repeats = np.where(y == 1, 1, repeat_count)
    repeated_y, repeated_scores = y.repeat(repeats), scores.repeat(repeats)
    assert metrics.recall_score(repeated_y, repeated_scores > 0) == metrics.recall_score(
        y, scores > 0
    )
    assert metrics.roc_auc_score(repeated_y, repeated_scores) == pytest.approx(
        metrics.roc_auc_score(y, scores)
    )


def test_interval_agrees_with_a_jackknife_within_each_class(sample):
    y, p = (values[:60] for values in sample)
    auc = sk.roc_auc_score(y, p)
    leave_one_out = np.array(
        [sk.roc_auc_score(np.delete(y, i), np.delete(p, i)) for i in range(len(y))]
    )
    variance = sum((np.sum(y == c) - 1) * leave_one_out[y == c].var() for c in (0, 1))
    assert_allclose(
        metrics.roc_auc_interval(y, p, 0.8, method="delong"),
        norm.interval(0.8, auc, np.sqrt(variance)),
    )


def test_interval_covers_the_true_auc():
    rng, y, truth = np.random.default_rng(0), np.arange(300) < 100, norm.cdf(1 / np.sqrt(2))
    low, high = np.transpose([metrics.roc_auc_interval(y, rng.normal(y)) for _ in range(1000)])
    assert np.mean((low < truth) & (truth < high)) == pytest.approx(0.95, abs=0.02)


def test_zero_width_delong_interval_warns():
    with pytest.warns(UndefinedWarning, match="no width"):
        assert metrics.roc_auc_interval([0, 0, 1, 1], [1, 2, 3, 4], method="delong") == (1, 1)


def test_defined_values_are_returned():
    assert metrics.confusion_matrix([0, 0, 0], [0, 0, 0]).tolist() == [[3, 0], [0, 0]]
    assert metrics.confusion_matrix([1.0], [True]).tolist() == [[0, 0], [0, 1]]
    assert metrics.recall_score([1, 0, 1, 0], [0, 0, 0, 0]) == metrics.f1_score([1, 0], [0, 0]) == 0
    assert (
        metrics.specificity_score([False], [False])
        == metrics.specificity_score([0], [0], pos_label=1)
        == 1
    )
    assert metrics.balanced_accuracy_score([0, 1, 0, 1], [0, 2, 0, 1], labels=[0, 1, 2]) == 0.75
    assert metrics.average_precision_score([1, 1], [0.2, 0.3]) == 1
    assert metrics.log_loss([1, 1], [0, 0.5]) == metrics.log_loss([0], [1]) == math.inf
    assert metrics.log_loss([1], [1e-300]) == pytest.approx(300 * math.log(10))
    assert repr(metrics.log_loss([1, 0], np.float32([1, 0]))) == "0.0"
    assert metrics.precision_score([1, 1, 2, 2], [1, 2, 2, 2], pos_label=2) == 2 / 3
    assert metrics.mean_squared_error(np.uint8([10, 200]), np.uint8([30, 100])) == 5200


def test_an_undefined_class_makes_the_macro_average_undefined():
    with pytest.warns(UndefinedWarning, match="predicted 'c'"):
        assert math.isnan(metrics.precision_score(list("abc"), list("abb"), average="macro"))


def test_scores_are_ranked_exactly_as_given():
    y = [0, 0, 1, 1]
    assert metrics.roc_auc_score(y, [0.9, 0.4, 0.5, 0.1]) == 0.25
    for scores in (40 + np.arange(4), 2**62 + np.arange(4), 1 + 2.0**-52 * np.arange(4)):
        assert metrics.roc_auc_score(y, scores) == metrics.average_precision_score(y, scores) == 1
        assert len(metrics.roc_curve(y, scores)[0]) == 5
        assert metrics.best_threshold(y, scores, fp_cost=1, fn_cost=1) == scores[2]
    assert metrics.roc_auc_score([0, 1], [0.0, -0.0]) == 0.5


def test_mcc_does_not_overflow():
    y = np.arange(400_000) % 2
    assert metrics.matthews_corrcoef(y, y) == 1


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (metrics.confusion_matrix, {"labels": ["0", "1"]}, "Spell each"),
        (metrics.confusion_matrix, {"labels": [0, 1, 0]}, "twice"),
        (metrics.f1_score, {"average": "samples"}, "average"),
        (metrics.f1_score, {"zero_division": 2}, "zero_division"),
        (metrics.f1_score, {"labels": [1]}, "no effect"),
        (metrics.confusion_matrix, {"normalize": True}, "normalize"),
        (metrics.roc_auc_interval, {"method": "exact"}, "method"),
        (metrics.classification_report, {"target_names": ["a"]}, "target_names"),
        (metrics.fbeta_score, {"beta": -1}, "beta"),
        (metrics.roc_auc_interval, {"level": 95}, "level"),
        (metrics.best_threshold, {"fp_cost": np.nan, "fn_cost": 1}, "fp_cost"),
        (metrics.best_threshold, {"fp_cost": 0, "fn_cost": 0}, "both 0"),
        (metrics.calibration_curve, {"n_bins": 0}, "n_bins"),
        (metrics.calibration_curve, {"strategy": "equal"}, "strategy"),
    ],
)
def test_invalid_parameter_is_named_in_the_error(function, options, message):
    with pytest.raises(ValueError, match=message):
        function([0, 1], [0, 1], **options)


def test_class_count_above_the_limit_is_rejected():
    with pytest.raises(ValueError, match="limit is 10,000"):
        metrics.confusion_matrix(np.arange(50_000), np.arange(50_000))


def test_macro_average_omits_an_absent_class():
    assert metrics.f1_score([1, 1], [1, 1], average="macro") == 1


@pytest.mark.parametrize("offset", [1e-200, 1.0, 1.7e18, 1e160])
def test_r2_equals_exact_arithmetic_when_the_target_barely_varies(offset):
    rng = np.random.default_rng(0)
    y, predicted = offset + np.spacing(offset) * rng.integers(0, 16, (2, 37))
    exact_y, exact_predicted = (np.array([*map(Fraction, values)]) for values in (y, predicted))
    expected = 1 - sum((exact_y - exact_predicted) ** 2) / sum((exact_y - exact_y.mean()) ** 2)
    assert metrics.r2_score(y, predicted) == pytest.approx(float(expected), rel=1e-13)


def test_a_target_that_varies_only_by_rounding_is_constant():
    with pytest.warns(UndefinedWarning):
        assert math.isnan(metrics.r2_score([0.1 + 0.2, 0.3], [0.3, 0.31]))


@pytest.mark.parametrize("name", ["precision_score", "recall_score", "f1_score"])
@pytest.mark.parametrize("average", ["macro", "weighted", "micro", None])
@pytest.mark.parametrize("zero_division", [0, 1, np.nan])
@pytest.mark.parametrize("labels", [None, [3, 0], [5, 4, 3, 2, 1, 0]])
def test_labels_and_zero_division_agree_with_scikit_learn(name, average, zero_division, labels):
    y, predicted = [0, 0, 1, 1, 2, 0, 1, 5], [0, 1, 1, 3, 0, 0, 1, 5]
    options = {"average": average, "zero_division": zero_division, "labels": labels}
    expected = getattr(sk, name)(y, predicted, **options)
    assert_allclose(getattr(metrics, name)(y, predicted, **options), expected)


def test_weighted_average_ignores_an_undefined_class_of_zero_support():
    assert metrics.recall_score(list("aabb"), list("acbb"), average="weighted") == 0.75


@pytest.mark.parametrize("normalize", ["true", "pred", "all"])
def test_normalized_matrix_agrees_with_scikit_learn(normalize):
    y, predicted = np.random.default_rng(0).integers(3, size=(2, 50))
    expected = sk.confusion_matrix(y, predicted, normalize=normalize)
    assert_allclose(metrics.confusion_matrix(y, predicted, normalize=normalize), expected)


def test_normalized_row_of_an_absent_class_is_undefined():
    with pytest.warns(UndefinedWarning, match="normalize='true'"):
        matrix = metrics.confusion_matrix([0, 0], [0, 1], normalize="true")
    assert_allclose(matrix, [[0.5, 0.5], [np.nan, np.nan]])


@pytest.mark.parametrize("options", [{}, {"labels": [5, 1]}, {"target_names": list("xyz")}])
def test_report_agrees_with_scikit_learn(options):
    y, predicted = np.random.default_rng(0).choice([1, 2, 5], (2, 90))
    report = metrics.classification_report(y, predicted, **options)
    expected = sk.classification_report(y, predicted, output_dict=True, **options)
    if "accuracy" in expected:
        expected["accuracy"] = dict.fromkeys(report.columns[1:4], expected["accuracy"])
        expected["accuracy"]["support"] = 90
    assert report["label"].tolist() == list(expected)
    for name in report.columns[1:]:
        assert_allclose(report[name], [row[name] for row in expected.values()])


def test_report_marks_an_undefined_precision():
    with pytest.warns(UndefinedWarning, match="predicted 'c'"):
        report = metrics.classification_report(list("abc"), list("abb"))
    assert_allclose(report["precision"], [1, 0.5, np.nan, 2 / 3, np.nan, np.nan])


@pytest.mark.parametrize("classes", [[0, 1], ["churn", "stay"], [1, 2, 7], list("abcd")])
def test_matrix_log_loss_agrees_with_scikit_learn(classes):
    rng = np.random.default_rng(0)
    y, p = rng.choice(classes, 50), rng.dirichlet(np.ones(len(classes)), 50)
    expected = pytest.approx(sk.log_loss(y, p))
    assert metrics.log_loss(y, p) == expected
    assert metrics.log_loss(y, pd.DataFrame(p)) == expected
    assert metrics.log_loss(y, p[:, ::-1], labels=classes[::-1]) == expected
    assert metrics.log_loss(y, pd.DataFrame(p, columns=classes).iloc[:, ::-1]) == expected


def test_log_loss_labels_name_an_absent_class():
    assert metrics.log_loss(["a"], [[0.25, 0.75]], labels=["a", "b"]) == math.log(4)
    assert metrics.log_loss(["a"], [0.75], labels=["a", "b"]) == math.log(4)


@pytest.mark.parametrize(
    ("y", "p", "options", "message"),
    [
        ([0, 1], [[0.5, 0.6], [0.5, 0.5]], {}, "row 0 sums to 1.1"),
        ([0, 1], [[-0.5, 1.5], [0.5, 0.5]], {}, "from 0 to 1"),
        ([0, 1], [[np.nan, 1], [0.5, 0.5]], {}, "missing"),
        ([0, 2], np.eye(3)[:2], {}, "labels=model.classes_"),
        ([0, 2], np.eye(2), {"labels": [0, 1]}, "labels is"),
        ([0, 1], np.eye(2), {"pos_label": 0}, "applies to a vector"),
        ([0, 1], [0.5, 0.5], {"labels": [0, 1, 2]}, "negative, positive"),
        (["c", "c"], [0.5, 0.5], {"labels": ["a", "b"]}, "labels"),
        (["c", "b"], [0.5, 0.5], {"labels": ["a", "b"]}, "labels"),
    ],
)
def test_log_loss_rejects_inconsistent_probabilities(y, p, options, message):
    with pytest.raises(ValueError, match=message):
        metrics.log_loss(y, p, **options)


@pytest.mark.parametrize("n_bins", [5, 10, 20])
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_calibration_bins_are_independent_of_rounding(n_bins, dtype):
    steps = np.arange(1, n_bins + 1)
    for p in (steps / n_bins, steps * (1 / n_bins)):
        observed, _ = metrics.calibration_curve(steps % 2, p.astype(dtype), n_bins=n_bins)
        assert_array_equal(observed, steps % 2)


@pytest.mark.parametrize("class_count", [3, 30, 600])  # the last has hash collisions
@pytest.mark.parametrize("byte_order", "<>")
def test_string_array_labels_match_their_integer_codes(class_count, byte_order):
    rng = np.random.default_rng(0)
    names = np.unique(["".join(row).strip() for row in rng.choice(list("abé中 z"), (3000, 8))])
    names = names[np.sort(rng.choice(len(names), class_count, replace=False))]
    y, predicted = rng.integers(class_count, size=(2, 20 * class_count))
    strings = names[y].astype(f"{byte_order}U9").repeat(2)[::2], names[predicted]
    assert_array_equal(metrics.confusion_matrix(*strings), sk.confusion_matrix(y, predicted))


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_rmse_and_r2_are_right_where_squares_overflow_or_underflow(unit):
    y, predicted = np.array([1.0, 2, 4]), np.array([1.5, 2, 3])
    rmse = metrics.root_mean_squared_error(y * unit, predicted * unit)
    assert_allclose(rmse / unit, sk.root_mean_squared_error(y, predicted), rtol=1e-12)
    assert_allclose(metrics.r2_score(y * unit, predicted * unit), sk.r2_score(y, predicted))
