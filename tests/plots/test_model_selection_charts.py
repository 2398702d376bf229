"""The model selection charts, tested on the data that they draw."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, model_selection

from mlbook import plots
from mlbook.plots import colours

X = np.random.default_rng(0).normal(size=(60, 3))
Y = X @ [2, -1, 0] + np.random.default_rng(1).normal(size=60)
VALID_ARGUMENTS = {
    "validation_curve": ([1, 2], [0.9, 1.0], [0.8, 0.7]),
    "learning_curve": ([10, 20], [1.0, 0.9], [0.7, 0.8]),
    "coefficient_path": ([0.1, 1], [[2, 1], [1, 0]]),
    "coefficient_intervals": ([1, 2], [0, 1], [2, 3]),
}


def get_lines(ax, gid="curve"):
    return [line for line in ax.lines if line.get_gid() == gid]


def get_legend_labels(ax):
    return [text.get_text() for text in ax.get_legend().texts]


@pytest.mark.parametrize("name", VALID_ARGUMENTS)
def test_chart_uses_given_axes_or_creates_a_figure(name):
    chart, ax = getattr(plots, name), plots.panel()
    ax.set_xlabel("Custom label")
    assert chart(*VALID_ARGUMENTS[name]).figure is not ax.figure
    assert not ax.has_data()
    assert chart(*VALID_ARGUMENTS[name], ax=ax) is ax
    assert ax.has_data()
    assert ax.get_xlabel() == "Custom label"


def test_validation_curve_draws_sorted_means_and_percentile_bands():
    alphas = np.array([10, 0.1, 100])
    scores = model_selection.validation_curve(
        linear_model.Ridge(), X, Y, param_name="alpha", param_range=alphas
    )
    ax = plots.validation_curve(alphas, *scores, log_x=True)
    assert ax.get_xscale() == "log"
    assert get_legend_labels(ax) == ["Training", "Validation"]
    for line, band, expected in zip(get_lines(ax), ax.collections, scores, strict=True):
        assert_array_equal(line.get_xdata(), [0.1, 10, 100])
        assert_allclose(line.get_ydata(), expected.mean(axis=1)[[1, 0, 2]])
        limits = np.unique(band.get_paths()[0].vertices[:, 1])
        assert_allclose(limits, np.unique(np.percentile(expected, [10, 90], axis=1)))


def test_learning_curve_accepts_scikit_learn_results():
    sizes, train, validation = model_selection.learning_curve(linear_model.Ridge(), X, Y)
    ax = plots.learning_curve(sizes, train, validation)
    assert_allclose(get_lines(ax)[1].get_xydata(), np.column_stack([sizes, validation.mean(1)]))


def test_one_score_per_value_draws_no_band_and_keeps_nan():
    ax = plots.validation_curve([1, 2], [3, 2], [4, np.nan])
    assert not ax.collections
    assert_array_equal(get_lines(ax)[1].get_ydata(), [4, np.nan])


def test_coefficient_path_draws_each_column_and_labels_named_features():
    alphas, paths, _ = linear_model.lasso_path(X, Y, alphas=[1, 0.1, 0.01])
    ax = plots.coefficient_path(alphas, paths.T, ["a", None, "c"])
    assert_allclose([line.get_ydata() for line in get_lines(ax)], paths[:, ::-1])
    assert get_legend_labels(ax) == ["a", "c"]
    assert [line.get_color() == colours.muted for line in get_lines(ax)] == [False, True, False]
    assert ax.get_xscale() == "log"


def test_coefficient_intervals_draws_asymmetric_limits_and_reference():
    ax = plots.coefficient_intervals([2, 0.5], [1.5, np.nan], [4, np.nan], ["a", "b"], reference=1)
    assert_array_equal(get_lines(ax, "estimates")[0].get_xydata(), [[2, 0], [0.5, 1]])
    segments = [segment for segment in ax.collections[0].get_segments() if len(segment)]
    assert_array_equal(segments, [[[1.5, 0], [4, 0]]])
    assert_array_equal(ax.lines[0].get_xdata(), [1, 1])
    assert [label.get_text() for label in ax.get_yticklabels()] == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("validation_curve", ([1, 2], [1, 2, 3], [1, 2]), r"train_scores has shape \(3,\)"),
        ("learning_curve", ([1, 2], [1, 2], 3), "validation_scores .* 2 train_sizes"),
        ("coefficient_path", ([0, 1], [[1], [2]]), "penalties contains 0"),
        ("coefficient_path", ([1, 2], [[1], [2]], ["a", "b"]), "names has 2"),
        ("coefficient_intervals", ([1, 2], [0], [2, 3]), "low has 1"),
        ("coefficient_intervals", ([1], [2], [0]), r"low\[0\] is 2"),
    ],
)
def test_invalid_argument_is_named_in_error(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(plots, name)(*arguments)
