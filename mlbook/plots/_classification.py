"""Charts of a classifier: confusion matrix, score histograms and decision boundary."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from mlbook import _validation, metrics
from mlbook.plots import _inputs, colours
from mlbook.plots._style import panel, set_default_labels

_OUTCOMES = (("TN", "FP"), ("FN", "TP"))
_CLASS_NAMES = ("Negative", "Positive")


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: Sequence[Any] | None = None,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the confusion matrix, with the truth in rows. `names` replace the labels on the axes.

    Two classes get the marks TN, FP, FN and TP when it is known which is positive: 1 or True, or
    else the second of `labels`.
    """
    counts = metrics.confusion_matrix(y_true, y_pred, labels=labels)
    classes, class_count = _validation.resolve_matrix_classes(
        *_validation.validate_label_pair(y_true, y_pred), labels
    )
    has_default_labels = labels is None and classes in ([0, 1], [-1, 1])
    if names is None and not has_default_labels:
        names = [str(label) for label in classes[:class_count]]
    outcomes = has_default_labels or (labels is not None and len(classes) == 2)
    is_positive_first = classes in ([1, 0], [1, -1])
    return confusion_counts(
        counts, names=names, outcomes=outcomes, positive_first=is_positive_first, ax=ax
    )


def confusion_counts(
    counts: ArrayLike,
    *,
    names: Sequence[str] | None = None,
    outcomes: bool = True,
    positive_first: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw a confusion matrix that is already counted, such as `[[TN, FP], [FN, TP]]`.

    `outcomes` marks the cells of a 2 x 2 matrix with those four names. `positive_first` says that
    it is `[[TP, FN], [FP, TN]]`.
    """
    matrix = np.atleast_2d(_validation.as_float_array("counts", counts))
    size, order = len(matrix), -1 if positive_first else 1
    if matrix.shape != (size, size) or (matrix < 0).any():
        raise ValueError(
            f"counts must be square and non-negative, but has shape {matrix.shape} "
            f"and minimum {matrix.min():g}."
        )
    if names is None:
        names = _CLASS_NAMES[::order] if size == 2 else [str(index) for index in range(size)]
    names = [str(name) for name in names]
    _inputs.check_item_count(names, size, "classes")
    ax = ax or panel(width=4.2, height=3.4)
    for (row, column), count in np.ndenumerate(matrix):
        colour = colours.model if row == column else colours.accent
        fill_colour = to_rgba(colour, 0.08 + 0.47 * np.sqrt(count / (matrix.max() or 1)))
        ax.add_artist(
            Rectangle((column - 0.48, row - 0.48), 0.96, 0.96, facecolor=fill_colour, lw=0)
        )
        text = f"{count:,.0f}" if count.is_integer() else f"{count:,.4g}"
        has_outcome_labels = outcomes and size == 2
        font_size = min(16, 8 + 24 / size)
        ax.text(
            column, row + 0.09 * has_outcome_labels, text, ha="center", va="center", size=font_size
        )
        if has_outcome_labels:
            outcome = _OUTCOMES[::order][row][::order][column]
            ax.text(column, row - 0.19, outcome, ha="center", va="center")
    ax.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5))
    set_default_labels(ax, "Predicted", "Truth")
    ax.set_xticks(range(size), names, parse_math=False)
    is_rotated = size == 2 and max(map(len, names)) > 3
    ax.set_yticks(range(size), names, rotation=90 * is_rotated, va="center", parse_math=False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def score_histograms(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    threshold: float | None = None,
    bins: int | Sequence[float] = 30,
    density: bool = False,
    pos_label: Any = None,
    names: Sequence[str] = _CLASS_NAMES,
    ax: Axes | None = None,
) -> Axes:
    """Draw a histogram of the scores of each class, and shade those at or above `threshold`.

    `density` normalises each class to an area of 1, so that a rare class is visible.
    """
    is_positive, scores = _validation.validate_ranking(y_true, y_score, pos_label)
    scores = _validation.as_float_vector("y_score", scores)
    _inputs.check_item_count(names, 2, "classes")
    edges = np.histogram_bin_edges(scores, bins)
    ax = ax or panel()
    class_styles = ((~is_positive, colours.negative, "--"), (is_positive, colours.positive, "-"))
    for name, (mask, colour, line_style) in zip(names, class_styles, strict=True):
        heights = np.histogram(scores[mask], edges)[0].astype(float)
        if density and heights.any():
            heights /= heights.sum() * np.diff(edges)
        fill_style: dict[str, Any] = {
            "fill": True,
            "facecolor": to_rgba(colour, 0.3),
            "linewidth": 1.4,
        }
        ax.stairs(heights, edges, edgecolor=colour, linestyle=line_style, label=name, **fill_style)
    if threshold is not None:
        boundary = float(np.clip(threshold, edges[0], edges[-1]))
        ax.axvspan(boundary, edges[-1], ymax=0.87, color=colours.muted, alpha=0.15, lw=0, zorder=0)
        ax.axvline(threshold, ymax=0.87, color=colours.ink, linewidth=1.5)
    set_default_labels(ax, "Score", "Density" if density else "Examples")
    ax.margins(y=0.22)  # Room for the legend.
    ax.legend(loc="upper right", ncols=2, borderaxespad=0, columnspacing=1)
    return ax


def scatter_classes(
    X: ArrayLike,
    y: ArrayLike,
    *,
    pos_label: Any = None,
    names: Sequence[str] = _CLASS_NAMES,
    ax: Axes | None = None,
) -> Axes:
    """Draw examples with two features: negatives as blue dots, positives as orange triangles."""
    points = _inputs.check_two_columns("X", _validation.as_feature_matrix(X)[0])
    _validation.check_index_alignment(X=X, y=y)
    is_positive, _ = _validation.validate_binary_scores(y, pos_label, X=points)
    _inputs.check_item_count(names, 2, "classes")
    ax = ax or panel()
    class_styles = ((~is_positive, colours.negative, "o"), (is_positive, colours.positive, "^"))
    for name, (mask, colour, marker) in zip(names, class_styles, strict=True):
        x1, x2 = points[mask].T
        ax.scatter(x1, x2, s=26, color=colour, marker=marker, alpha=0.8, linewidths=0, label=name)
    set_default_labels(ax, *getattr(X, "columns", ("Feature 1", "Feature 2")))
    ax.legend()
    return ax


def decision_boundary(
    model: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    threshold: float = 0.5,
    names: Sequence[str] = _CLASS_NAMES,
    ax: Axes | None = None,
) -> Axes:
    """Shade a model's probability over two features, with a line where it equals `threshold`.

    `model` is a binary classifier with `predict_proba`, or a function from an (n, 2) array to n
    probabilities. The chart covers the rows of `X`, which are drawn too when `y` is given.
    """
    points = _inputs.check_two_columns("X", _validation.as_feature_matrix(X)[0])
    _inputs.check_feature_names(X, model)
    _validation.check_index_alignment(X=X, y=y)
    _validation.validate_number("threshold", threshold, high=1, above=True)
    margin = 0.06 * np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1)
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    x1, x2 = np.meshgrid(*np.linspace(low, high, 50).T)
    grid = np.column_stack([x1.ravel(), x2.ravel()])
    p = _predict_positive_probability(model, grid, X).reshape(x1.shape)
    # Log-odds interpolate more accurately than probabilities, which gives smooth contours.
    z, z_threshold = _compute_log_odds(p), float(_compute_log_odds(threshold))

    ax = ax or panel()
    fill_colours = [to_rgba(colours.negative, alpha) for alpha in (0.26, 0.16, 0.07)]
    fill_colours += [to_rgba(colours.positive, alpha) for alpha in (0.07, 0.16, 0.26)]
    levels = [-1000, *(z_threshold + np.log([1 / 9, 1 / 3, 1, 3, 9])), 1000]
    ax.contourf(x1, x2, z, levels=levels, colors=fill_colours, zorder=0)
    if z.min() < z_threshold < z.max():
        ax.contour(
            x1, x2, z, levels=[z_threshold], colors=colours.ink, linewidths=1.6, linestyles="-"
        )
    if y is not None:
        classes = getattr(model, "classes_", (None, None))
        scatter_classes(X, y, pos_label=classes[1], names=names, ax=ax)
    return ax


def _predict_positive_probability(
    model: Any, grid: _validation.Floats, X: Any
) -> _validation.Floats:
    """Return the probability of the positive class for each row of `grid`."""
    if not hasattr(model, "predict_proba"):
        if not callable(model):
            raise ValueError(
                f"model must have predict_proba or be a function, but is a {type(model).__name__}."
            )
        return _validation.as_probability_vector("model(X)", model(grid))
    # A scikit-learn pipeline that was fitted on a data frame may select its columns by name.
    has_names = hasattr(X, "iloc") and getattr(model, "feature_names_in_", None) is not None
    probabilities = model.predict_proba(type(X)(grid, columns=X.columns) if has_names else grid)
    if (class_count := probabilities.shape[1]) != 2:
        raise ValueError(
            f"model has {class_count} classes, but decision_boundary needs 2. For one class "
            "against the rest, pass lambda X: model.predict_proba(X)[:, k] with y as a mask."
        )
    return _validation.as_probability_vector("model.predict_proba(X)", probabilities[:, 1])


def _compute_log_odds(p: ArrayLike) -> Any:
    clipped = np.clip(np.asarray(p, dtype=float), 1e-15, 1 - 1e-15)
    return np.log(clipped / (1 - clipped))
