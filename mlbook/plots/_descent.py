"""Charts of a cost function and of gradient descent: contours, surface, path and cost curves."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from mlbook import _validation
from mlbook.plots import _inputs, colours
from mlbook.plots._style import panel, set_default_labels

Cost = Callable[[_validation.Floats], Any]
Limits = tuple[float, float]

_MAX_MARKERS = 60  # On a longer path, a marker for each step would hide the line.
_MAX_MAGNITUDE = 1e100  # Larger values can overflow in the axis transforms.


def cost_contours(
    cost: Cost, xlim: Limits, ylim: Limits, *, levels: int = 10, ax: Axes | None = None
) -> Axes:
    """Draw the contours of `cost(w)`, with w[0] on x and w[1] on y. Darker is lower."""
    w0, w1, costs = _evaluate_cost_grid(cost, xlim, ylim, 61)
    # Quadratically spaced levels give evenly spaced contours for a quadratic cost.
    boundaries = costs.min() + np.ptp(costs) * np.linspace(0, 1, levels + 2) ** 2
    ax = ax or panel(height=3.8)
    if np.ptp(costs) > 0:
        fill_colours = [
            to_rgba(colours.data, 0.32 * intensity**2)
            for intensity in np.linspace(1, 0, levels + 1)
        ]
        ax.contourf(w0, w1, costs, levels=boundaries, colors=fill_colours, zorder=0)
        line_style: dict[str, Any] = {
            "colors": colours.data,
            "linewidths": 0.6,
            "linestyles": "-",
            "alpha": 0.6,
        }
        ax.contour(w0, w1, costs, levels=boundaries[1:-1], zorder=0.5, **line_style)
    ax.set(xlim=xlim, ylim=ylim)
    set_default_labels(ax, "w₀", "w₁")
    return ax


def cost_surface(
    cost: Cost, xlim: Limits, ylim: Limits, *, path: Any = None, ax: Axes | None = None
) -> Axes:
    """Draw `cost(w)` as a surface, and a descent's `path` on it. `ax` must be 3-D."""
    if ax is not None and ax.name != "3d":
        raise ValueError(f"ax must be 3-D, but is {ax.name}. Use panel(three_d=True).")
    w0, w1, costs = _evaluate_cost_grid(cost, xlim, ylim, 21)
    ax_3d: Any = ax or panel(height=4.2, three_d=True)
    ax_3d.computed_zorder = False  # Otherwise the surface can be painted over the path.
    surface_style = {"color": to_rgba(colours.data, 0.14), "edgecolor": to_rgba(colours.data, 0.5)}
    ax_3d.plot_surface(w0, w1, costs, shade=False, linewidth=0.4, **surface_style)
    ax_3d.set(xlim=xlim, ylim=ylim, zlim=ax_3d.get_zlim(), zlabel="Cost")
    set_default_labels(ax_3d, "w₀", "w₁")
    ax_3d.zaxis.set_rotate_label(True)
    ax_3d.zaxis.labelpad = 1
    ax_3d.set_box_aspect((4, 4, 3), zoom=0.82)  # The layout ignores 3-D axis labels.
    ax_3d.locator_params(nbins=4)
    ax_3d.tick_params(pad=0)
    if path is not None:
        descent_path(path, cost=cost, ax=ax_3d)
    return ax_3d  # type: ignore[no-any-return]


def descent_path(
    path: Any,
    *,
    cost: Cost | None = None,
    label: str | None = None,
    colour: str = colours.positive,
    ax: Axes | None = None,
) -> Axes:
    """Draw the path of a descent in two coefficients, from a ring to a large dot.

    `path` is a `Descent` or its rows. With `cost`, the contours are drawn behind it; on 3-D axes,
    `cost` gives the path its height instead.
    """
    points = _inputs.check_two_columns("path", _truncate_divergent(path, "path"))
    if ax is not None and ax.name == "3d":
        if cost is None:
            raise ValueError("On 3-D axes, cost is required to compute the z values of path.")
        points = np.column_stack([points, [cost(w) for w in points]])
    elif cost is not None:
        margin = 0.3 * np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1)
        xlim, ylim = zip(points.min(axis=0) - margin, points.max(axis=0) + margin, strict=True)
        ax = cost_contours(cost, xlim, ylim, ax=ax)
    ax = ax or panel()
    marker = "o" if len(points) <= _MAX_MARKERS else ""
    ax.plot(*points.T, color=colour, linewidth=1.5, marker=marker, markersize=3, label=label)
    ax.plot(*points[:1].T, "o", color=colour, markerfacecolor=colours.paper, mew=1.5, ms=7)
    ax.plot(*points[-1:].T, "o", color=colour, markeredgecolor=colours.paper, ms=8.5)
    if label:
        ax.legend()
    return ax


def cost_curves(runs: Any, *, log: bool = False, ax: Axes | None = None) -> Axes:
    """Draw the cost after each epoch, for one run or for a dictionary of named runs.

    A run is a `Descent` or its costs. `log` makes the cost's axis logarithmic.
    """
    runs_by_name = runs if isinstance(runs, Mapping) else {None: runs}
    ax = ax or panel()
    for index, (name, run) in enumerate(runs_by_name.items()):
        (costs,) = _validation.as_float_vectors(costs=_truncate_divergent(run, "costs"))
        colour = colours.series[index % len(colours.series)]
        line_style = ("-", "--", "-.", ":")[index % 4]
        ax.plot(
            costs, color=colour, linestyle=line_style, label=None if name is None else str(name)
        )
    if log:
        ax.set_yscale("log")
        # Decimal labels are easier to compare with printed costs than powers of ten.
        ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        low, high = ax.get_ylim()
        if high > 30 * low:
            ax.yaxis.set_minor_formatter(NullFormatter())
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    set_default_labels(ax, "Epoch", "Cost")
    if isinstance(runs, Mapping):
        ax.legend()
    return ax


def _evaluate_cost_grid(
    cost: Cost, xlim: Limits, ylim: Limits, size: int
) -> tuple[_validation.Floats, _validation.Floats, _validation.Floats]:
    w0, w1 = np.meshgrid(np.linspace(*xlim, size), np.linspace(*ylim, size))
    costs = np.array([cost(w) for w in np.column_stack([w0.ravel(), w1.ravel()])], dtype=float)
    if costs.size != w0.size or not np.isfinite(costs).all():
        raise ValueError(
            f"cost(w) must return one finite number for every w within xlim={xlim} and ylim={ylim}."
        )
    return w0, w1, costs.reshape(w0.shape)


def _truncate_divergent(run: Any, attribute: str) -> _validation.Floats:
    """Return a run's path or costs, truncated at the first value that is too large to plot."""
    if run is None:
        raise ValueError(
            f'{attribute} is None. A model has a descent_ only if fitted with solver="descent".'
        )
    rows = np.atleast_1d(np.asarray(getattr(run, attribute, run), dtype=float))
    is_in_range = (np.abs(rows) < _MAX_MAGNITUDE).all(axis=tuple(range(1, rows.ndim)))
    return rows[np.logical_and.accumulate(is_in_range)]
