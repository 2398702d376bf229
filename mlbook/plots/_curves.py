"""Charts that evaluate scores: ROC, precision-recall and calibration."""

from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlbook import _validation, metrics
from mlbook.plots import colours
from mlbook.plots._style import panel, set_default_labels

_RESOLUTION = 1000  # Cells along each axis: finer than a printed figure can show.


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    label: str | None = None,
    colour: str | None = None,
    shade: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw the ROC curve over the chance diagonal, with its AUC in the legend.

    `shade` fills the area. Call it again on the same axes to compare models.
    """
    fpr, tpr = _downsample_curve(*metrics.roc_curve(y_true, y_score, pos_label=pos_label)[:2])
    auc = metrics.roc_auc_score(y_true, y_score, pos_label=pos_label)
    ax = _prepare_unit_axes(ax, "False positive rate", "True positive rate (recall)")
    _draw_baseline(ax, [0, 1])
    colour = colour or _get_next_colour(ax)
    ax.plot(
        fpr, tpr, color=colour, label=_format_legend_label(label, f"AUC {auc:.3f}"), gid="curve"
    )
    if shade:
        ax.fill_between(fpr, tpr, color=colour, alpha=0.18, linewidth=0)
    ax.legend(loc="lower right")
    return ax


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Any = None,
    label: str | None = None,
    colour: str | None = None,
    shade: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw precision against recall, as the steps whose area is the average precision (AP).

    The dashed line is the prevalence, which is the precision of a random classifier.
    """
    precision, recall, _ = metrics.precision_recall_curve(y_true, y_score, pos_label=pos_label)
    average_precision = metrics.average_precision_score(y_true, y_score, pos_label=pos_label)
    ax = _prepare_unit_axes(ax, "Recall", "Precision")
    _draw_baseline(
        ax, [precision[0]] * 2
    )  # At the lowest threshold every example is predicted positive.
    recall, precision = _downsample_curve(recall, precision)
    colour = colour or _get_next_colour(ax)
    legend_label = _format_legend_label(label, f"AP {average_precision:.3f}")
    ax.plot(
        recall, precision, drawstyle="steps-post", color=colour, label=legend_label, gid="curve"
    )
    if shade:
        ax.fill_between(recall, precision, step="post", color=colour, alpha=0.18, linewidth=0)
    ax.legend(loc="upper right" if average_precision < 0.5 else "lower left")
    return ax


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    n_bins: int = 5,
    strategy: Literal["uniform", "quantile"] = "uniform",
    pos_label: Any = None,
    label: str | None = None,
    colour: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each bin's fraction of positives against its mean probability, over the diagonal."""
    observed, predicted = metrics.calibration_curve(
        y_true, y_prob, n_bins=n_bins, strategy=strategy, pos_label=pos_label
    )
    ax = _prepare_unit_axes(ax, "Predicted probability", "Share that were positive")
    _draw_baseline(ax, [0, 1])
    ax.plot(
        predicted, observed, "o-", color=colour or _get_next_colour(ax), label=label, gid="curve"
    )
    if label:
        ax.legend(loc="upper left")
    return ax


def _prepare_unit_axes(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    ax = ax or panel(width=4.4, height=4.0)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    set_default_labels(ax, xlabel, ylabel)
    return ax


def _draw_baseline(ax: Axes, y_values: list[float]) -> None:
    baselines = (line.get_ydata() for line in ax.lines if line.get_gid() == "baseline")
    if not any(np.array_equal(other, y_values) for other in baselines):
        ax.plot([0, 1], y_values, "--", color=colours.muted, linewidth=1.2, gid="baseline")


def _get_next_colour(ax: Axes) -> str:
    curve_count = sum(line.get_gid() == "curve" for line in ax.lines)
    return colours.series[curve_count % len(colours.series)]


def _format_legend_label(label: str | None, score: str) -> str:
    return f"{label}, {score}" if label else score


def _downsample_curve(
    x: _validation.Floats, y: _validation.Floats
) -> tuple[_validation.Floats, _validation.Floats]:
    """Keep the endpoints of a curve in the unit square, and the points where it changes cell."""
    changes_cell = (np.diff(np.floor(x * _RESOLUTION)) != 0) | (
        np.diff(np.floor(y * _RESOLUTION)) != 0
    )
    is_kept = np.append(True, changes_cell) | np.append(changes_cell, True)
    return x[is_kept], y[is_kept]
