"""Charts of a regression: the line, its residuals and its coefficients."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

from mlbook import _validation
from mlbook.linear_model import LinearRegression
from mlbook.plots import _inputs, colours
from mlbook.plots._style import panel, set_default_labels


def fitted_line(
    x: ArrayLike,
    y: ArrayLike,
    slope: float | None = None,
    intercept: float | None = None,
    *,
    residuals: Literal["lines", "squares"] | None = "lines",
    points: bool = True,
    label: str | None = None,
    colour: str = colours.model,
    ax: Axes | None = None,
) -> Axes:
    """Draw points, the line y = slope * x + intercept, and each residual as a line or a square.

    Without a slope and an intercept, the line is the least-squares one.
    """
    xs, ys = _validation.as_float_vectors(x=x, y=y)
    _validation.check_choice("residuals", residuals, "lines", "squares", None)
    if slope is None and intercept is None:
        model = LinearRegression().fit(xs[:, np.newaxis], ys)
        slope, intercept = model.coef_[0], model.intercept_
    if slope is None or intercept is None:
        raise ValueError(
            f"Got slope={slope} and intercept={intercept}. Pass both slope and intercept, "
            "or neither for the least-squares line."
        )
    ax = ax or panel()
    y_pred = slope * xs + intercept
    if residuals == "squares":
        ax.add_collection(_ResidualSquares(xs, ys, y_pred, slope), autolim=False)
    if residuals:
        # One line with gaps is much quicker to draw than a line for each residual.
        segment_y = np.column_stack([ys, y_pred, np.full_like(ys, np.nan)]).ravel()
        ax.plot(np.repeat(xs, 3), segment_y, color=colours.accent, linewidth=1.2, zorder=1.5)
    x_range = np.array([xs.min(), xs.max()])
    ax.plot(x_range, slope * x_range + intercept, color=colour, label=label)
    if points:
        _scatter_points(ax, xs, ys)
    set_default_labels(ax, "x", "y")
    if label:
        ax.legend()
    return ax


def residuals(y_true: ArrayLike, y_pred: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw each residual, y_true - y_pred, against its prediction."""
    actual, predicted = _validation.as_float_vectors(y_true=y_true, y_pred=y_pred)
    ax = ax or panel()
    ax.axhline(0, color=colours.model)
    _scatter_points(ax, predicted, actual - predicted)
    set_default_labels(ax, "Prediction", "Residual")
    return ax


def coefficients(
    model: Any,
    names: Sequence[str] | None = None,
    *,
    errors: ArrayLike | None = None,
    sort: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw a bar for each coefficient of a fitted model, or for each of a list of numbers.

    For a multiclass model, pass one row of `coef_`. `errors` are the half-widths of error bars.
    `sort` puts the largest in magnitude at the top.
    """
    values = _get_coefficient_vector(model)
    if names is None:
        names = getattr(model, "feature_names_in_", None)
    if names is None:
        names = [f"Feature {j + 1}" for j in range(len(values))]
    _inputs.check_item_count(names, len(values), "coefficients")
    _validation.check_index_alignment(model=model, errors=errors)
    order = np.argsort(-np.abs(values), kind="stable") if sort else np.arange(len(values))
    rows = np.arange(len(values))
    ax = ax or panel(height=max(1.8, 0.8 + 0.3 * len(values)))
    bar_colours = [colours.positive if value > 0 else colours.negative for value in values[order]]
    ax.barh(rows, values[order], height=0.62, color=bar_colours)
    if errors is not None:
        widths = np.asarray(errors, dtype=float)  # A standard error may be NaN.
        _inputs.check_item_count(widths, len(values), "coefficients", "errors")
        ax.errorbar(values[order], rows, xerr=widths[order], fmt="none", color=colours.ink, lw=1.2)
    ax.axvline(0, color=colours.muted, linewidth=1)
    ax.set_yticks(rows, np.asarray(names)[order], parse_math=False)
    ax.set_ylim(len(values) - 0.4, -0.6)
    set_default_labels(ax, "Coefficient", "")
    ax.use_sticky_edges = False
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    return ax


def _get_coefficient_vector(model: Any) -> _validation.Floats:
    """Return `model.coef_`, or `model` itself if it is an array, as a vector."""
    if hasattr(model, "fit") and not hasattr(model, "coef_"):
        raise ValueError(
            f"model is a {type(model).__name__} with no coef_. Pass a fitted linear model."
        )
    values = np.squeeze(np.asarray(getattr(model, "coef_", model)))
    if values.ndim > 1:
        raise ValueError(
            f"model has coefficients of shape {values.shape}, a row for each class or target. "
            "Pass one row, such as model.coef_[0], with names."
        )
    return _validation.as_float_vector("coefficients", np.ravel(values))


def _scatter_points(ax: Axes, x: _validation.Floats, y: _validation.Floats) -> None:
    size, alpha = (34, 1.0) if len(x) <= 50 else (16, 0.65) if len(x) <= 2000 else (5, 0.3)
    zorder = 2.5 if len(x) <= 50 else 1.8  # A dense scatter is drawn behind the line.
    ax.scatter(x, y, s=size, color=colours.data, alpha=alpha, linewidths=0, zorder=zorder)


class _ResidualSquares(PolyCollection):
    """Squares on the residuals. They are sized when drawn, to be square whatever the units."""

    def __init__(
        self,
        x: _validation.Floats,
        y: _validation.Floats,
        y_pred: _validation.Floats,
        slope: float,
    ) -> None:
        edge, fill = to_rgba(colours.accent, 0.6), to_rgba(colours.accent, 0.16)
        super().__init__([], facecolor=fill, edgecolor=edge, linewidth=0.7)
        self._x, self._y, self._y_pred = x, y, y_pred
        self._x_direction = -1 if slope >= 0 else 1  # Each square extends away from the line.

    def draw(self, renderer: RendererBase) -> None:
        assert self.axes is not None
        x, y, y_pred = self._x, self._y, self._y_pred
        x_scale, y_scale = np.abs(np.diag(self.axes.transData.get_affine().get_matrix())[:2])
        x_opposite = x + self._x_direction * (y - y_pred) * y_scale / x_scale
        corners = np.array([[x, y], [x_opposite, y], [x_opposite, y_pred], [x, y_pred]])
        self.set_verts(list(corners.transpose(2, 0, 1)))
        super().draw(renderer)
