"""Each rule about input, run over every metric that it applies to."""

from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mlbook import metrics
from mlbook.exceptions import UndefinedWarning
from mlbook.table import Table

pytestmark = pytest.mark.filterwarnings("error")

POSITIVE_CLASS_METRICS = [
    "precision_score",
    "recall_score",
    "f1_score",
    "fbeta_score",
    "specificity_score",
]
SYMMETRIC_METRICS = [
    "confusion_matrix",
    "classification_report",
    "accuracy_score",
    "balanced_accuracy_score",
    "matthews_corrcoef",
]
LABEL_METRICS = POSITIVE_CLASS_METRICS + SYMMETRIC_METRICS
RANKING_METRICS = [
    "roc_curve",
    "roc_auc_score",
    "roc_auc_interval",
    "precision_recall_curve",
    "average_precision_score",
    "best_threshold",
]
PROBABILITY_METRICS = ["log_loss", "brier_score_loss", "calibration_curve"]
SCORE_METRICS = RANKING_METRICS + PROBABILITY_METRICS
REGRESSION_METRICS = [
    "mean_squared_error",
    "root_mean_squared_error",
    "mean_absolute_error",
    "r2_score",
]
BINARY_METRICS = POSITIVE_CLASS_METRICS + SCORE_METRICS
ALL_METRICS = LABEL_METRICS + SCORE_METRICS + REGRESSION_METRICS
REQUIRED_OPTIONS = {"fbeta_score": {"beta": 2}, "best_threshold": {"fp_cost": 1, "fn_cost": 3}}

Y = np.array([0, 1, 0, 1, 1, 0, 0, 0, 1])
PREDICTED = np.array([0, 1, 1, 0, 1, 0, 1, 0, 1])
SCORES = np.array([2, 14, 9, 4, 9, 1, 12, 4, 15]) / 16  # exact in every float type
NUMERIC_DTYPES = [*np.typecodes["AllInteger"], *np.typecodes["Float"], ">i4", ">f8", object]


def parametrize_metrics(names):
    return pytest.mark.parametrize("name", names)


def evaluate_metric(name, y, predictions, **options):
    result = partial(getattr(metrics, name), **REQUIRED_OPTIONS.get(name, {}))(
        y, predictions, **options
    )
    if isinstance(result, Table):
        result = np.asarray(result[result.columns[1:]])
    return np.hstack(result).astype(float) if isinstance(result, tuple) else np.ravel(result)


def get_predictions(name):
    return PREDICTED if name in LABEL_METRICS else SCORES


def relabel_inputs(name, negative, positive):
    def relabel(y):
        return np.where(y == 1, positive, negative)

    return relabel(Y), relabel(PREDICTED) if name in LABEL_METRICS else SCORES


def generate_containers(values):
    descending_index = range(len(values), 0, -1)
    yield from (values.tolist(), tuple(values), values[:, None], values[:, None].tolist())
    yield from (np.repeat(values, 2)[::2], np.ma.array(values), values.astype(object))
    yield from (pd.Series(values, descending_index), pd.DataFrame({"a": values}), pd.Index(values))
    yield from (pd.Categorical(values), pd.Series(values).convert_dtypes())
    yield pd.Categorical(values, categories=np.unique(values)[::-1], ordered=True)


def test_metric_lists_are_complete():
    assert sorted([*ALL_METRICS, "bootstrap_interval"]) == sorted(metrics.__all__)


@parametrize_metrics(ALL_METRICS)
def test_result_is_independent_of_container_type(name):
    expected = evaluate_metric(name, Y, get_predictions(name))
    for y in generate_containers(Y):
        assert_allclose(evaluate_metric(name, y, pd.Series(get_predictions(name))), expected)
    for predictions in generate_containers(get_predictions(name)):
        assert_allclose(evaluate_metric(name, pd.Series(Y), predictions), expected)


@parametrize_metrics(ALL_METRICS)
def test_result_is_independent_of_dtype(name):
    expected = evaluate_metric(name, Y, get_predictions(name))
    for dtype in [bool, *NUMERIC_DTYPES]:
        assert_allclose(
            evaluate_metric(name, Y.astype(dtype), get_predictions(name)), expected, rtol=1e-14
        )
    for dtype in [bool, *NUMERIC_DTYPES] if name in LABEL_METRICS else np.typecodes["Float"]:
        assert_allclose(
            evaluate_metric(name, Y, get_predictions(name).astype(dtype)), expected, rtol=1e-14
        )
    assert_allclose(
        evaluate_metric(name, pd.array(Y == 1, dtype="boolean"), get_predictions(name)), expected
    )
    assert_allclose(
        evaluate_metric(name, Y, [Decimal(v) for v in get_predictions(name).tolist()]), expected
    )


@parametrize_metrics(RANKING_METRICS + REGRESSION_METRICS)
def test_small_integer_dtypes_do_not_overflow(name):
    y, predictions = (Y if name in RANKING_METRICS else 120 * Y), 128 * SCORES
    for dtype in NUMERIC_DTYPES:
        assert_allclose(
            evaluate_metric(name, y.astype(dtype), predictions.astype(dtype)),
            evaluate_metric(name, y, predictions),
        )


@parametrize_metrics(ALL_METRICS)
def test_metric_is_permutation_invariant_and_does_not_mutate_inputs(name):
    y, predictions = Y.astype(float), get_predictions(name).astype(float)
    y.flags.writeable = predictions.flags.writeable = False
    for seed in range(5):
        order = np.random.default_rng(seed).permutation(len(y))
        assert_allclose(
            evaluate_metric(name, y[order], predictions[order]),
            evaluate_metric(name, y, predictions),
        )


@parametrize_metrics(LABEL_METRICS + SCORE_METRICS)
def test_minus_one_is_negative(name):
    assert_allclose(
        evaluate_metric(name, *relabel_inputs(name, -1, 1)),
        evaluate_metric(name, Y, get_predictions(name)),
    )


@parametrize_metrics(BINARY_METRICS)
@pytest.mark.parametrize("pair", [("stay", "churn"), ("0", "1"), (1, 2), (2, 0), (-1.0, 0.0)])
def test_nonstandard_labels_require_pos_label(name, pair):
    y, predictions = relabel_inputs(name, *pair)
    with pytest.raises(ValueError, match="pos_label"):
        evaluate_metric(name, y, predictions)
    for container in generate_containers(y):
        assert_allclose(
            evaluate_metric(name, container, predictions, pos_label=pair[1]),
            evaluate_metric(name, Y, get_predictions(name)),
        )


@parametrize_metrics(LABEL_METRICS)
@pytest.mark.parametrize("dtype", ["S", "O", "T"])
def test_all_string_dtypes_are_accepted(name, dtype):
    y, predictions = relabel_inputs(name, "no", "yes")
    options = {"pos_label": "yes"} if name in BINARY_METRICS else {}
    assert_allclose(
        evaluate_metric(name, y.astype(dtype), predictions, **options),
        evaluate_metric(name, Y, PREDICTED),
    )


@parametrize_metrics(BINARY_METRICS)
def test_pos_label_zero_swaps_the_classes(name):
    assert_allclose(
        evaluate_metric(name, *relabel_inputs(name, 1, 0), pos_label=0),
        evaluate_metric(name, Y, get_predictions(name)),
    )


@parametrize_metrics(BINARY_METRICS)
@pytest.mark.parametrize("label", [2, "1", 0.5, np.nan, [1]])
def test_pos_label_must_be_a_label(name, label):
    for y, predictions in [(Y, get_predictions(name)), (Y[:0:-7], get_predictions(name)[:0:-7])]:
        if label == 2 and len(set(y)) == 1:
            continue  # a sample of 1s may come from labels 1 and 2
        with pytest.raises(ValueError, match="pos_label"):
            evaluate_metric(name, y, predictions, pos_label=label)


@parametrize_metrics(BINARY_METRICS)
def test_binary_metric_rejects_three_classes(name):
    for third in (2, -1):
        with pytest.raises(ValueError, match="Two classes"):
            evaluate_metric(name, np.append(Y[:-1], third), get_predictions(name))


@parametrize_metrics(LABEL_METRICS)
def test_probabilities_are_not_labels(name):
    for scores in generate_containers(SCORES):
        with pytest.raises(ValueError, match=r"y_pred.*threshold"):
            evaluate_metric(name, Y, scores)


@parametrize_metrics(SCORE_METRICS)
def test_swapped_arguments_are_rejected(name):
    with pytest.raises(ValueError, match="order of the arguments"):
        evaluate_metric(name, SCORES, Y)


@parametrize_metrics(ALL_METRICS)
def test_numeric_strings_are_rejected(name):
    for predictions in generate_containers(get_predictions(name).astype(str)):
        with pytest.raises(ValueError, match=r"(?i)text"):
            evaluate_metric(name, Y, predictions)
    with pytest.raises(ValueError, match="only numbers or only text"):
        evaluate_metric(name, ["1", *Y[1:].tolist()], get_predictions(name))


def generate_with_missing_value(values):
    rest = values[1:].tolist()
    yield from ([missing, *rest] for missing in (None, np.nan, pd.NA, pd.NaT))
    yield pd.Series([None, *rest]).convert_dtypes()
    yield pd.Categorical([None, *rest])
    yield np.ma.array(values, mask=np.arange(len(values)) == 0)


@parametrize_metrics(ALL_METRICS)
def test_a_missing_value_is_an_error(name):
    for y in [
        *generate_with_missing_value(Y),
        *generate_with_missing_value(Y == 1),
        *generate_with_missing_value(Y.astype(str)),
    ]:
        with pytest.raises(ValueError, match=r"y_true.*missing"):
            evaluate_metric(name, y, get_predictions(name))
    for predictions in generate_with_missing_value(get_predictions(name)):
        with pytest.raises(ValueError, match=r"y_(pred|score|prob).*missing"):
            evaluate_metric(name, Y, predictions)


@parametrize_metrics(ALL_METRICS)
def test_infinite_complex_and_time_values_are_errors(name):
    with pytest.raises(ValueError, match=r"infinite.*row 8"):
        evaluate_metric(name, Y, np.append(get_predictions(name)[1:], -np.inf))
    for dtype in (complex, "datetime64[D]", "timedelta64[s]"):
        with pytest.raises(ValueError, match="real numbers"):
            evaluate_metric(name, Y, PREDICTED.astype(dtype))


@parametrize_metrics(ALL_METRICS)
def test_incompatible_shapes_are_rejected(name):
    predictions = get_predictions(name)
    both_columns = np.column_stack([1 - predictions, predictions])
    for invalid, message in [
        (predictions[1:], r"\(9,\).*\(8,\)"),
        (predictions[:1], r"\(9,\).*\(1,\)"),
        *([] if name == "log_loss" else [(both_columns, r"\(9, 2\).*predict_proba")]),
        (predictions[None], r"\(1, 9\)"),
        (predictions[0], r"shape \(\)"),
        (iter(predictions), "list or an array"),
        (set(predictions), "list or an array"),
        ([[1], [1, 0]], "cannot be read"),
    ]:
        with pytest.raises(ValueError, match=message):
            evaluate_metric(name, Y, invalid)
    with pytest.raises(ValueError, match=r"empty.*\(0,\)"):
        evaluate_metric(name, [], [])


@parametrize_metrics(PROBABILITY_METRICS)
def test_out_of_range_probabilities_are_rejected(name):
    for scores in (SCORES * 100, SCORES - 0.5):
        with pytest.raises(ValueError, match="from 0 to 1"):
            evaluate_metric(name, Y, scores)


@pytest.mark.parametrize(
    ("name", "y", "predictions", "reason"),
    [
        ("precision_score", [1, 0, 1, 0], [0, 0, 0, 0], "predicted positive"),
        ("recall_score", [0, 0], [0, 1], "truly positive"),
        ("f1_score", [0, 0], [0, 0], "predicted positive or truly"),
        ("fbeta_score", [False], [False], "predicted positive or truly"),
        ("specificity_score", [1, 1], [0, 1], "truly negative"),
        ("balanced_accuracy_score", [1, 1], [0, 1], "one class"),
        ("matthews_corrcoef", [0, 1], [1, 1], "one class"),
        ("roc_auc_score", [1, 1, 1], [0.1, 0.2, 0.3], "one class"),
        ("roc_auc_score", [0, 0, 0], [0.1, 0.2, 0.3], "one class"),
        ("roc_auc_interval", [0, 0, 1], [0.1, 0.2, 0.3], "fewer than two"),
        ("roc_curve", [1, 1], [0.1, 0.2], "no negative"),
        ("roc_curve", [0, 0], [0.1, 0.2], "no positive"),
        ("precision_recall_curve", [0, 0], [0.1, 0.2], "no positive"),
        ("average_precision_score", [0, 0], [0.1, 0.2], "no positive"),
        ("r2_score", [0.1, 0.1, 0.1], [0.1, 0.1, 0.2], "the same"),
    ],
)
def test_undefined_result_is_nan_and_warns_at_call_site(name, y, predictions, reason):
    with pytest.warns(UndefinedWarning, match=reason) as caught:
        assert np.isnan(evaluate_metric(name, y, predictions)).any()
    assert [warning.filename for warning in caught] == [__file__]


@parametrize_metrics(LABEL_METRICS)
@pytest.mark.parametrize("repeat_count", [1, 2, 3, 12_000])
def test_mismatched_binary_codings_are_rejected(name, repeat_count):
    y = np.tile(Y, repeat_count)
    strings = np.array(["no", "yes"])[y]
    pairs = [(2 * Y - 1, Y == 1), (2 * y - 1, y), (y + 1, y), (strings, np.char.upper(strings))]
    for truth, predicted in [*pairs, (y, np.arange(len(y)))]:
        with pytest.raises(ValueError, match="threshold"):
            evaluate_metric(name, truth, predicted)


@parametrize_metrics(LABEL_METRICS + SCORE_METRICS)
def test_empty_text_is_a_missing_label(name):
    with pytest.raises(ValueError, match="missing"):
        evaluate_metric(name, *relabel_inputs(name, "", "yes"))


MULTICLASS_METRICS = [*SYMMETRIC_METRICS, "f1_score"]


def evaluate_multiclass(name, y, predictions, **options):
    averaging = {"average": "macro"} if name == "f1_score" else {}
    return evaluate_metric(name, y, predictions, **averaging, **options)


@parametrize_metrics(MULTICLASS_METRICS)
@pytest.mark.parametrize("row_count", [3, 19, 20, 150])
@pytest.mark.parametrize(
    ("classes", "recoded"),
    [
        ([0, 1, 0], [1, 2, 1]),
        ([1, 2, 3], [0, 1, 2]),
        ([1, 2, 3], [0, 1, 1]),
        ([0, 2, 4], [0, 1, 2]),
        ([3, 4, 5], [0, 1, 2]),
        ([0, 1, 2], [False, True, True]),
        (["a", "b", "c"], ["a", "B ", "c"]),
        (["a", "b", "c"], ["x", "y", "z"]),
        (["ham", "spam", "ham"], ["not spam", "spam", "not spam"]),
    ],
)
def test_mismatched_codings_are_rejected_at_every_size(name, row_count, classes, recoded):
    with pytest.raises(ValueError, match="one coding"):
        evaluate_multiclass(name, np.resize(classes, row_count), np.resize(recoded, row_count))


@pytest.mark.parametrize("row_count", [20, 99_999, 100_000])
@pytest.mark.parametrize("unknown_count", [2, 12])
def test_unknown_predicted_labels_are_rejected_at_every_size(row_count, unknown_count):
    y = np.arange(row_count) % 2
    predictions = np.append(y[:-unknown_count], 2 + np.arange(unknown_count))
    with pytest.raises(ValueError, match="one coding"):
        metrics.accuracy_score(y, predictions)
    accuracy = metrics.accuracy_score(y, predictions, labels=range(14))
    assert accuracy == (row_count - unknown_count) / row_count


@pytest.mark.parametrize("repeat_count", [1, 20_000])
def test_predicted_class_may_be_absent_from_y_true(repeat_count):
    for y, predictions in [("aabb", "acbb"), ("abcc", "abcd"), ([0, 1, 2, 2], [0, 1, 2, 3])]:
        assert (
            metrics.accuracy_score(list(y) * repeat_count, list(predictions) * repeat_count) == 0.75
        )
    assert metrics.accuracy_score(["no"] * repeat_count, ["yes"] * repeat_count) == 0


@parametrize_metrics(["accuracy_score", "confusion_matrix", "matthews_corrcoef", "f1_score"])
@pytest.mark.parametrize("repeat_count", [1, 20_000])
@pytest.mark.parametrize("first_label", [0, 1])
@pytest.mark.parametrize("classes", [[0, 1, 1, 0], [0, 2, 2, 0], [1, 1, 2, 1]])
def test_three_class_test_set_may_lack_a_class(name, repeat_count, first_label, classes):
    y, predictions = np.tile([classes, [0, 1, 2, 0]], repeat_count) + first_label
    expected = evaluate_multiclass(name, y, predictions, labels=np.arange(3) + first_label)
    assert np.array_equal(evaluate_multiclass(name, y, predictions), expected)


def test_sparse_sample_of_many_classes_is_accepted():
    for y, noise in np.random.default_rng(0).integers(100, size=(50, 2, 120)):
        predictions = np.where(np.arange(120) < 60, y, noise)
        assert metrics.accuracy_score(y, predictions) == np.mean(y == predictions)


@parametrize_metrics(["specificity_score", "best_threshold", *PROBABILITY_METRICS])
@pytest.mark.parametrize(("label", "pos_label"), [("spam", "Spam"), ("spam", "junk"), (2, 1)])
def test_absent_pos_label_is_rejected_where_a_number_would_result(name, label, pos_label):
    predictions = [label] * 3 if name in LABEL_METRICS else [0.1, 0.2, 0.3]
    with pytest.raises(ValueError, match="not among the labels"):
        evaluate_metric(name, [label] * 3, predictions, pos_label=pos_label)


def test_pos_label_error_names_the_class_of_the_second_probability_column():
    with pytest.raises(ValueError, match=r"\[:, 1\].*pos_label='dead'"):
        metrics.roc_auc_score(["dead", "alive"], [0.9, 0.1])


@parametrize_metrics(ALL_METRICS)
def test_permuted_pandas_index_is_rejected(name):
    y, predictions = pd.Series(Y), pd.Series(get_predictions(name))[::-1]
    with pytest.raises(ValueError, match=r"different orders.*\.loc\[y_true.index\]"):
        evaluate_metric(name, y, predictions)
    expected = evaluate_metric(name, Y, get_predictions(name))
    assert_allclose(evaluate_metric(name, y, predictions.loc[y.index]), expected)


@parametrize_metrics(LABEL_METRICS)
def test_intervals_are_accepted_as_labels(name):
    y, predictions = pd.cut(Y, [-1, 0, 1]), pd.cut(PREDICTED, [-1, 0, 1])
    options = {"pos_label": pd.Interval(0, 1)} if name in BINARY_METRICS else {}
    expected = evaluate_metric(name, Y, PREDICTED)
    assert_allclose(evaluate_metric(name, y, predictions, **options), expected)
