"""Charts for model selection: validation and learning curves, coefficient paths and intervals."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from mlbook import _validation
from mlbook._validation import Floats
from mlbook.plots import _inputs, colours
from mlbook.plots._style import panel, set_default_labels

_LINE_STYLES = ("-", "--", ":", "-.")


def validation_curve(
    values: ArrayLike,
    train_scores: ArrayLike,
    validation_scores: ArrayLike,
    *,
    log_x: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw the training and validation scores against the values of a hyperparameter.

    Each array of scores has a row for each value and, optionally, a column for each fold, as
    scikit-learn's `validation_curve` returns them. The line is the mean of a row. The band spans
    its 10th to 90th percentile, and is not a confidence interval. Errors serve as well as scores.
    """
    ax = _draw_score_curves("values", values, train_scores, validation_scores, log_x, ax)
    set_default_labels(ax, "Hyperparameter", "Score")
    return ax


def learning_curve(
    train_sizes: ArrayLike,
    train_scores: ArrayLike,
    validation_scores: ArrayLike,
    *,
    log_x: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw the training and validation scores against the number of training examples.

    The arguments are the results of scikit-learn's `learning_curve`, in order. Lines and bands are
    as in `validation_curve`.
    """
    ax = _draw_score_curves("train_sizes", train_sizes, train_scores, validation_scores, log_x, ax)
    set_default_labels(ax, "Training examples", "Score")
    return ax


def coefficient_path(
    penalties: ArrayLike,
    coefficients: ArrayLike,
    names: Sequence[str | None] | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw each coefficient against the penalty strength, on a logarithmic axis.

    `coefficients` has a row for each penalty and a column for each feature. A feature whose name
    is `None` is drawn in grey and left out of the legend.
    """
    strengths = _as_x_values("penalties", penalties, log_x=True)
    paths = _as_rows("coefficients", coefficients, len(strengths), "penalties")
    if names is None:
        names = [f"Feature {j + 1}" for j in range(paths.shape[1])]
    _inputs.check_item_count(names, paths.shape[1], "features")
    order = np.argsort(strengths)
    ax = ax or panel()
    ax.axhline(0, color=colours.muted, linewidth=0.8)
    named_lines: list[Line2D] = []
    for name, path in zip(names, paths[order].T, strict=True):
        (line,) = ax.plot(strengths[order], path, gid="curve")
        if name is None:
            line.set(color=colours.muted, linewidth=0.8, alpha=0.7, zorder=1.9)
            continue
        index = len(named_lines)
        palette = colours.series[:-1]  # The last series colour is the grey of unnamed features.
        line.set(
            color=palette[index % len(palette)],
            linestyle=_LINE_STYLES[index % len(_LINE_STYLES)],
            label=name,
        )
        named_lines.append(line)
    ax.set_xscale("log")
    set_default_labels(ax, "Penalty strength λ", "Coefficient")
    if named_lines:
        for text in ax.legend(handles=named_lines).get_texts():
            text.set_parse_math(False)
    return ax


def coefficient_intervals(
    estimates: ArrayLike,
    low: ArrayLike,
    high: ArrayLike,
    names: Sequence[str] | None = None,
    *,
    reference: float = 0.0,
    ax: Axes | None = None,
) -> Axes:
    """Draw each estimate as a dot on its interval, with a vertical line at `reference`.

    The arguments are the columns `estimate`, `low`, `high` and `term` of a model's `summary()`.
    An interval with a NaN limit is left out. For odds ratios, pass `reference=1`.
    """
    _validation.check_index_alignment(estimates=estimates, low=low, high=high, names=names)
    values = _validation.as_float_vector("estimates", estimates)
    lower, upper = np.asarray(low, dtype=float).ravel(), np.asarray(high, dtype=float).ravel()
    if names is None:
        names = [f"Feature {j + 1}" for j in range(len(values))]
    _inputs.check_item_count(lower, len(values), "estimates", "low")
    _inputs.check_item_count(upper, len(values), "estimates", "high")
    _inputs.check_item_count(names, len(values), "estimates", "names")
    if np.any(lower > upper):
        index = np.argmax(lower > upper)
        raise ValueError(
            f"low[{index}] is {lower[index]:g}, above high[{index}], {upper[index]:g}."
        )
    rows = np.arange(len(values))
    ax = ax or panel(height=max(1.8, 0.8 + 0.3 * len(values)))
    ax.axvline(reference, color=colours.muted, linewidth=1)
    ax.hlines(rows, lower, upper, color=colours.model, gid="intervals")
    ax.plot(values, rows, "o", color=colours.model, gid="estimates")
    ax.set_yticks(rows, list(names), parse_math=False)
    ax.set_ylim(len(values) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    set_default_labels(ax, "Coefficient", "")
    return ax


def _draw_score_curves(
    x_name: str,
    x_values: ArrayLike,
    train_scores: ArrayLike,
    validation_scores: ArrayLike,
    log_x: bool,
    ax: Axes | None,
) -> Axes:
    """Draw the mean and the percentile band of both score arrays against `x_values`."""
    x = _as_x_values(x_name, x_values, log_x=log_x)
    train = _as_rows("train_scores", train_scores, len(x), x_name)
    validation = _as_rows("validation_scores", validation_scores, len(x), x_name)
    order = np.argsort(x)
    ax = ax or panel()
    for label, scores, line_format, colour in [
        ("Training", train[order], "s--", colours.model),
        ("Validation", validation[order], "o-", colours.accent),
    ]:
        means = scores.mean(axis=1)
        ax.plot(x[order], means, line_format, color=colour, markersize=4, label=label, gid="curve")
        if scores.shape[1] > 1:
            lower, upper = np.percentile(scores, [10, 90], axis=1)
            ax.fill_between(x[order], lower, upper, color=colour, alpha=0.16, linewidth=0)
    if log_x:
        ax.set_xscale("log")
    ax.legend()
    return ax


def _as_x_values(name: str, values: ArrayLike, *, log_x: bool) -> Floats:
    """Convert `values` to a vector, which must be positive if `log_x` is true."""
    x = _validation.as_float_vector(name, values)
    if log_x and x.min() <= 0:
        raise ValueError(f"{name} contains {x.min():g}, but a logarithmic axis needs values > 0.")
    return x


def _as_rows(name: str, values: ArrayLike, row_count: int, x_name: str) -> Floats:
    """Convert `values` to a matrix of `row_count` rows. NaN, as from a failed fit, is kept."""
    matrix = np.asarray(values, dtype=float)
    if matrix.ndim not in (1, 2) or len(matrix) != row_count:
        raise ValueError(
            f"{name} has shape {matrix.shape}, but needs a row for each of the "
            f"{row_count} {x_name}."
        )
    return matrix.reshape(row_count, -1)
