"""Tests of the data that each chart draws."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import calibration
from sklearn import metrics as reference
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression as ReferenceLogisticRegression
from sklearn.pipeline import make_pipeline

from mlbook import plots
from mlbook.linear_model import LinearRegression, LogisticRegression
from mlbook.optimize import gradient_descent
from mlbook.plots import colours
from mlbook.table import Table

RNG = np.random.default_rng(0)
Y = (RNG.random(300) < 0.3).astype(int)
P = np.round(1 / (1 + np.exp(1 - 1.5 * Y - RNG.normal(size=300))), 2)  # Rounded, to have ties.
X = RNG.normal(size=(300, 2)) + Y[:, None]
FRAME, LABELS = pd.DataFrame(X, columns=["a", "b"]), pd.Series(Y)


def fit_multiclass():
    return LogisticRegression().fit(X, np.arange(len(X)) % 3)


def compute_quadratic_cost(w):
    return (w[0] - 1) ** 2 + 4 * (w[1] + 2) ** 2


def get_curves(ax):
    return [line.get_xydata() for line in ax.lines if line.get_gid() == "curve"]


def get_strings(texts):
    return [text.get_text() for text in texts]


CHART_ARGUMENTS = {
    "calibration_curve": (Y, P),
    "coefficients": ([1, -2],),
    "confusion_counts": ([[1, 2], [3, 4]],),
    "confusion_matrix": (Y, P > 0.5),
    "cost_contours": (compute_quadratic_cost, (0, 2), (-3, 0)),
    "cost_curves": ([3, 2, 1],),
    "cost_surface": (compute_quadratic_cost, (0, 2), (-3, 0)),
    "decision_boundary": (lambda grid: 1 / (1 + np.exp(-grid[:, 0])), X, Y),
    "descent_path": ([[0, 0], [1, 1]],),
    "fitted_line": (X[:, 0], X[:, 1]),
    "precision_recall_curve": (Y, P),
    "residuals": (X[:, 0], X[:, 1]),
    "roc_curve": (Y, P),
    "scatter_classes": (X, Y),
    "score_histograms": (Y, P),
}


@pytest.mark.parametrize("name", CHART_ARGUMENTS)
def test_chart_uses_given_axes_and_preserves_labels(name):
    ax = plots.panel(three_d=name == "cost_surface")
    ax.set_xlabel("Mine")
    assert getattr(plots, name)(*CHART_ARGUMENTS[name], ax=ax) is ax
    assert ax.has_data() or ax.texts
    assert ax.get_xlabel() == "Mine"
    assert len(plt.get_fignums()) == 1


@pytest.mark.parametrize("name", CHART_ARGUMENTS)
def test_chart_without_axes_creates_figure(name):
    existing_ax = plots.panel()
    assert getattr(plots, name)(*CHART_ARGUMENTS[name]).figure is not existing_ax.figure
    assert not existing_ax.has_data()


def test_roc_curve_matches_reference_points_and_auc():
    ax = plots.roc_curve(Y, P, label="Model")
    fpr, tpr, _ = reference.roc_curve(Y, P, drop_intermediate=False)
    assert_allclose(get_curves(ax)[0], np.column_stack([fpr, tpr]))
    assert get_strings(ax.get_legend().texts) == [f"Model, AUC {reference.roc_auc_score(Y, P):.3f}"]


def test_two_roc_curves_differ_in_colour_and_share_a_diagonal():
    ax = plots.roc_curve(Y, -P, ax=plots.roc_curve(Y, P))
    assert len({line.get_color() for line in ax.lines}) == len(ax.lines) == 3


def test_downsampled_curve_preserves_endpoints_and_area():
    rng = np.random.default_rng(1)
    y = rng.random(1_000_000) < 0.2
    scores = rng.normal(size=y.size) + y
    fpr, tpr = get_curves(plots.roc_curve(y, scores))[0].T
    assert len(fpr) <= 4002
    assert (fpr[0], tpr[0], fpr[-1], tpr[-1]) == (0, 0, 1, 1)
    assert np.trapezoid(tpr, fpr) == pytest.approx(reference.roc_auc_score(y, scores), abs=1e-4)


def test_step_area_equals_average_precision():
    baseline, curve = plots.precision_recall_curve(Y, P).lines
    recall, precision = curve.get_path().vertices.T
    area = -np.trapezoid(precision, recall)
    assert area == pytest.approx(reference.average_precision_score(Y, P))
    assert_allclose(baseline.get_ydata(), Y.mean())


def test_calibration_curve_matches_reference():
    observed, predicted = calibration.calibration_curve(Y, P + 0.001, n_bins=4)
    drawn = get_curves(plots.calibration_curve(Y, P + 0.001, n_bins=4))[0]
    assert_allclose(drawn, np.column_stack([predicted, observed]))


def test_confusion_matrix_rows_are_true_labels():
    ax = plots.confusion_matrix([0] * 3 + [1] * 7, [0, 1, 1, 0, 0, 0, 1, 1, 1, 1])
    cells = {}
    for text in ax.texts:
        column, row = np.round(text.get_position())
        cells.setdefault((row, column), set()).add(text.get_text())
    assert cells == {
        (0, 0): {"TN", "1"},
        (0, 1): {"FP", "2"},
        (1, 0): {"FN", "3"},
        (1, 1): {"TP", "4"},
    }
    assert (ax.get_ylabel(), ax.get_xlabel(), ax.yaxis_inverted()) == ("Truth", "Predicted", True)


def test_confusion_matrix_does_not_infer_positive_class():
    truth, predicted = ["churn", "churn", "stay"], ["churn", "churn", "churn"]
    ax = plots.confusion_matrix(truth, predicted)
    assert get_strings(ax.texts) == ["2", "0", "1", "0"]
    assert get_strings(ax.get_xticklabels()) == ["churn", "stay"]
    labelled_ax = plots.confusion_matrix(truth, predicted, labels=["stay", "churn"])
    assert get_strings(labelled_ax.texts) == ["0", "TN", "1", "FP", "0", "FN", "2", "TP"]


def test_confusion_matrix_with_the_positive_class_first():
    ax = plots.confusion_matrix([1, 1, 1, 0], [1, 1, 0, 0], labels=[1, 0])
    assert get_strings(ax.texts) == ["2", "TP", "1", "FN", "0", "FP", "1", "TN"]


def test_histograms_count_each_class_and_mark_the_threshold():
    edges = np.linspace(0, 1, 6)
    names = np.where(Y, "late", "on time")
    ax = plots.score_histograms(names, P, pos_label="late", bins=edges, threshold=0.4)
    negative, positive, shading = ax.patches
    assert_array_equal(negative.get_data().values, np.histogram(P[Y == 0], edges)[0])
    assert_array_equal(positive.get_data().values, np.histogram(P[Y == 1], edges)[0])
    assert to_hex(positive.get_edgecolor()) == colours.positive
    assert (shading.get_x(), shading.get_width()) == (0.4, 0.6)
    assert_allclose(ax.lines[0].get_xdata(), 0.4)


@pytest.mark.parametrize("threshold", [0.5, 0.2])
def test_boundary_probability_equals_threshold(threshold):
    model = LogisticRegression().fit(X, Y)
    ax = plots.decision_boundary(model, X, Y, threshold=threshold)
    _, boundary, negatives, positives = ax.collections
    assert_allclose(model.predict_proba(boundary.get_paths()[0].vertices)[:, 1], threshold)
    assert_allclose(negatives.get_offsets(), X[Y == 0])
    assert_allclose(positives.get_offsets(), X[Y == 1])


def test_constant_probability_draws_no_boundary():
    ax = plots.decision_boundary(lambda grid: np.full(len(grid), 0.5), X)
    assert len(ax.collections) == 1


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(l1=0.01, l2=0.01),
        make_pipeline(
            make_column_transformer(("passthrough", ["a", "b"])), ReferenceLogisticRegression()
        ),
    ],
)
def test_boundary_accepts_penalised_model_fitted_on_data_frame(model):
    ax = plots.decision_boundary(model.fit(FRAME, LABELS), FRAME, LABELS)
    boundary = pd.DataFrame(ax.collections[1].get_paths()[0].vertices, columns=FRAME.columns)
    assert_allclose(model.predict_proba(boundary)[:, 1], 0.5)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("a", "b")


def test_boundary_rejects_reordered_columns():
    table = Table({"a": X[:, 0], "b": X[:, 1]})
    model = LogisticRegression().fit(table, Y)
    assert plots.decision_boundary(model, table, Y).get_ylabel() == "b"
    with pytest.raises(ValueError, match="in that order"):
        plots.decision_boundary(model, table[["b", "a"]], Y)


def test_default_line_is_least_squares_with_vertical_residuals():
    x, y = X[:8].T
    residual_lines, line = plots.fitted_line(x, y).lines
    fit = np.poly1d(np.polyfit(x, y, 1))
    assert_allclose(line.get_ydata(), fit(line.get_xdata()))
    assert_allclose(residual_lines.get_xydata()[0::3], X[:8])
    assert_allclose(residual_lines.get_xydata()[1::3], np.column_stack([x, fit(x)]))


def test_residual_squares_are_square_in_display_coordinates():
    ax = plots.fitted_line([1, 2, 3], [900, 2500, 2800], 1000, 0, residuals="squares")
    ax.set_xlim(-5, 5)
    ax.figure.canvas.draw()
    for square, residual in zip(ax.collections[0].get_paths(), [100, 500, 200], strict=True):
        width, height = np.ptp(ax.transData.transform(square.vertices), axis=0)
        assert width == pytest.approx(height)
        assert np.ptp(square.vertices[:, 1]) == pytest.approx(residual)


def test_residuals_of_unsigned_integers_do_not_wrap():
    ax = plots.residuals(np.uint8([10, 200]), np.uint8([30, 100]))
    assert_array_equal(ax.collections[0].get_offsets(), [[30, -20], [100, 100]])


def test_sorted_coefficients_keep_their_names_and_errors():
    ax = plots.coefficients([1, -3, 2], ["a", "b", "c"], errors=[0.1, 0.3, 0.2], sort=True)
    assert [bar.get_width() for bar in ax.patches] == [-3, 2, 1]
    assert get_strings(ax.get_yticklabels()) == ["b", "c", "a"]
    assert_allclose([np.ptp(s[:, 0]) for s in ax.collections[0].get_segments()], [0.6, 0.4, 0.2])


def test_coefficient_names_default_to_feature_names():
    model = LogisticRegression().fit(Table({"a": X[:, 0], "b": X[:, 1]}), Y)
    ax = plots.coefficients(model)
    assert get_strings(ax.get_yticklabels()) == ["a", "b"]
    assert_allclose([bar.get_width() for bar in ax.patches], model.coef_)


def test_contour_vertices_have_equal_cost():
    contours = plots.cost_contours(compute_quadratic_cost, (-2, 4), (-4, 1)).collections[1]
    for level, path in zip(contours.levels, contours.get_paths(), strict=True):
        assert_allclose(compute_quadratic_cost(path.vertices.T), level, atol=0.02)


def test_descent_path_is_within_contour_limits():
    path = np.array([[3, 0], [2, -3], [1.2, -1.8]])
    ax = plots.descent_path(path, cost=compute_quadratic_cost)
    assert_array_equal(ax.lines[0].get_xydata(), path)
    assert all(ax.viewLim.contains(*point) for point in path)
    assert ax.collections


def test_surface_path_z_equals_cost():
    path = np.array([[3, 0], [2, -3], [1.2, -1.8]])
    line = plots.cost_surface(compute_quadratic_cost, (-2, 4), (-4, 1), path=path).lines[0]
    assert_allclose(line.get_data_3d(), [*path.T, compute_quadratic_cost(path.T)])


@pytest.mark.parametrize("plot", [plots.cost_curves, plots.descent_path])
def test_missing_descent_raises(plot):
    with pytest.raises(ValueError, match='solver="descent"'):
        plot(LinearRegression().fit(X, Y).descent_)


def test_cost_curves_and_path_accept_diverged_descent(html_path):
    def run_descent(rate):
        return gradient_descent(
            lambda w, X, y: np.mean((X @ w - y) ** 2),
            lambda w, X, y: 2 * X.T @ (X @ w - y) / len(y),
            X,
            Y,
            learning_rate=rate,
        )

    converged, diverged = run_descent(0.1), run_descent(50)
    left, right = plots.panels(2)
    plots.cost_curves(
        {"good": converged, "bad": diverged, "worse": [1, 1e200, np.inf]}, log=True, ax=left
    )
    plots.descent_path(diverged, ax=right)
    plots.show(file=html_path)
    assert diverged.status == "diverged"
    assert_array_equal(left.lines[0].get_ydata(), converged.costs)
    assert_array_equal(left.lines[2].get_ydata(), [1])
    assert_array_equal(right.lines[0].get_xydata()[:2], diverged.path[:2])
    assert get_strings(left.get_legend().texts) == ["good", "bad", "worse"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.roc_curve(["a", "b"], [0.1, 0.2]), "pos_label"),
        (lambda: plots.score_histograms([0, 1], [0.1, np.nan]), "y_score has a missing"),
        (lambda: plots.confusion_matrix([0, 1], [0.2, 0.9]), "threshold"),
        (lambda: plots.confusion_counts([[1, 2, 3]]), "square"),
        (lambda: plots.confusion_counts([[1, 2], [3, 4]], names=["a"]), "names has 1"),
        (lambda: plots.scatter_classes(np.ones((2, 3)), [0, 1]), r"X has shape \(2, 3\)"),
        (lambda: plots.decision_boundary(lambda grid: grid[:, 0], X), "probabilities from 0 to 1"),
        (lambda: plots.descent_path(np.ones((4, 3))), r"path has shape \(4, 3\)"),
        (lambda: plots.fitted_line([1, 2], [1, 2, 3]), "lengths differ"),
        (lambda: plots.fitted_line([1, 2], [1, 2], slope=1), "both slope and intercept"),
        (lambda: plots.coefficients([1, 2], ["a"]), "2 coefficients"),
        (lambda: plots.cost_contours(lambda w: w, (0, 1), (0, 1)), "one finite number"),
        (lambda: plots.panels(1), "use panel"),
        (lambda: plots.score_histograms(LABELS, FRAME["a"][::-1]), "different orders"),
        (lambda: plots.scatter_classes(FRAME[::-1], LABELS), "different orders"),
        (lambda: plots.decision_boundary(fit_multiclass(), X), "model has 3 classes"),
        (lambda: plots.decision_boundary(LinearRegression().fit(X, Y), X), "predict_proba"),
        (lambda: plots.coefficients(fit_multiclass()), r"shape \(3, 2\)"),
        (lambda: plots.coefficients(LinearRegression()), "fitted"),
    ],
)
def test_invalid_input_raises_before_figure_is_created(call, message):
    with pytest.raises(ValueError, match=message):
        call()
    assert not plt.get_fignums()
