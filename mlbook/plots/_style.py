"""The book's style, and empty axes of the right size for a page."""

from collections.abc import Collection
from typing import Any

import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase

from mlbook.plots import colours
from mlbook.plots._rendering.layout import MAX_SVG_WIDTH

WIDTH, HEIGHT = MAX_SVG_WIDTH, 3.5

_STYLE: dict[str, Any] = {
    "figure.figsize": (WIDTH, HEIGHT),
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "text.color": colours.ink,
    "axes.prop_cycle": cycler(color=colours.cycle),
    "axes.facecolor": "none",
    "axes.edgecolor": colours.muted,
    "axes.labelcolor": colours.ink,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # Automatic title positioning measures every tick, in every frame.
    "axes.formatter.useoffset": False,
    "axes3d.xaxis.panecolor": (0.5, 0.5, 0.5, 0.04),
    "axes3d.yaxis.panecolor": (0.5, 0.5, 0.5, 0.07),
    "axes3d.zaxis.panecolor": (0.5, 0.5, 0.5, 0.10),
    "grid.color": colours.muted + "40",
    "grid.linewidth": 0.6,
    "xtick.color": colours.muted,
    "ytick.color": colours.muted,
    "xtick.labelcolor": colours.ink,
    "ytick.labelcolor": colours.ink,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "lines.linewidth": 2,
    "lines.markersize": 5.5,
    "lines.solid_capstyle": "round",
    "scatter.edgecolors": "none",
    "patch.edgecolor": colours.ink,
    "legend.fontsize": 10,
    "legend.facecolor": colours.paper,
    "legend.edgecolor": "none",
    "legend.framealpha": 0.75,
    "legend.handlelength": 1.5,
    "legend.labelspacing": 0.45,
}


def use_style() -> None:
    """Draw every later figure in the book's style. Importing `mlbook.plots` changes nothing."""
    plt.switch_backend(plt.get_backend())  # A notebook's backend sets styles when it first loads.
    plt.style.use(_STYLE)


def panel(*, width: float = WIDTH, height: float = HEIGHT, three_d: bool = False) -> Axes:
    """Create a figure with one set of axes, and return them. Sizes are in inches."""
    figure = plt.figure(figsize=(width, height), layout="constrained")
    return figure.add_subplot(projection="3d" if three_d else None)


def panels(
    count: int = 2, *, height: float = 3.2, share: bool = False, three_d: Collection[int] = ()
) -> list[Axes]:
    """Create a figure of panels that are side by side, and stack on a narrow screen.

    Two or three panels make one row; more make rows of two. `share` gives them all the same
    limits, and `three_d` lists the indices of the 3-D ones. `height` is one row's, in inches.
    """
    if count < 2:
        raise ValueError(f"count is {count}, but must be 2 or more. For one panel, use panel().")
    column_count = 3 if count == 3 else 2
    row_count = -(-count // column_count)
    figure = plt.figure(figsize=(7.6, height * row_count), layout="constrained")
    _disable_synchronous_redraw(figure.canvas)
    grid = figure.add_gridspec(row_count, column_count)
    axes: list[Axes] = []
    for index in range(count):
        shared_ax = axes[0] if share and axes else None
        projection = "3d" if index in three_d else None
        subfigure = figure.add_subfigure(grid[index])
        axes.append(
            subfigure.add_subplot(projection=projection, sharex=shared_ax, sharey=shared_ax)
        )
    return axes


def set_default_labels(ax: Axes, x: str, y: str) -> None:
    """Label the axes, unless the caller has done so already."""
    ax.set(xlabel=ax.get_xlabel() or x, ylabel=ax.get_ylabel() or y)


def _disable_synchronous_redraw(canvas: FigureCanvasBase) -> None:
    """Make `draw_idle` a no-op on a canvas that has no event loop, such as Agg or inline.

    Matplotlib calls it for each change of a limit that subfigures share. Without an event loop to
    defer to, each call renders the whole figure, which saving or showing renders again.
    """
    if type(canvas).draw_idle is FigureCanvasBase.draw_idle:
        vars(canvas)["draw_idle"] = lambda: None
