"""Draw the frames of a slider in sequence, with fixed axes positions and limits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from mlbook.plots._rendering import layout

FrameArguments = Mapping[str, Any]


class FrameRenderer:
    """Calls a drawing function, and removes its artists before the next call.

    The figure that is open at the start is the base figure, which all frames share. A function
    that creates its own figure is supported, but slower.
    """

    def __init__(self, draw: Callable[..., object]) -> None:
        self._draw = draw
        self._base_figure = plt.gcf() if plt.get_fignums() else None
        self._limits: dict[tuple[int, str], tuple[float, float]] = {}
        self._positions: list[Bbox] = []

    def compute_limits(self, argument_sets: Sequence[FrameArguments]) -> None:
        """Compute limits that contain every frame, for each axis whose limits are not set."""
        for arguments in argument_sets:
            with self._call_draw(arguments) as (figure, _):
                for key, (low, high) in _get_autoscaled_limits(figure):
                    bounds = (low, high, *self._limits.get(key, ()))
                    extent = min(bounds), max(bounds)
                    self._limits[key] = extent if low < high else (extent[1], extent[0])
            if not self._limits:
                break

    @contextmanager
    def draw_frame(self, arguments: FrameArguments) -> Iterator[tuple[Figure, str]]:
        """Yield the figure and status line for `arguments`. The first call freezes the layout."""
        with self._call_draw(arguments) as (figure, line):
            for (index, name), limits in self._limits.items():
                if index < len(figure.axes):
                    figure.axes[index].set(**{f"{name}lim": limits})
            layout.limit_width(figure)
            layout.replace_log_formatters(figure)
            if not self._positions:
                layout.freeze_layout(figure)
                self._positions = [ax.get_position(original=True) for ax in figure.axes]
            layout.remove_layout_engine(figure)
            for ax, position in zip(figure.axes, self._positions, strict=False):
                ax.set_position(position)
            yield figure, line

    def close(self) -> None:
        """Close the base figure, so that the notebook does not show it a second time."""
        if self._base_figure is not None:
            plt.close(self._base_figure)

    @contextmanager
    def _call_draw(self, arguments: FrameArguments) -> Iterator[tuple[Figure, str]]:
        initial_figure_numbers = set(plt.get_fignums())
        try:
            with _restore_on_exit(self._base_figure):
                line = self._draw(**arguments)
                if not plt.get_fignums() or not plt.gcf().axes:
                    raise ValueError("draw created no axes. It must plot, and not call show().")
                yield plt.gcf(), line if isinstance(line, str) else ""
        except Exception as error:
            error.add_note(f"The slider was drawing the frame for {dict(arguments)}.")
            raise
        finally:
            for number in set(plt.get_fignums()) - initial_figure_numbers:
                plt.close(number)


def _get_autoscaled_limits(figure: Figure) -> Iterator[tuple[tuple[int, str], tuple[float, float]]]:
    for index, ax in enumerate(figure.axes):
        for name in "xyz" if ax.name == "3d" else "xy":
            if getattr(ax, f"get_autoscale{name}_on")():
                yield (index, name), getattr(ax, f"get_{name}lim")()


@contextmanager
def _restore_on_exit(figure: Figure | None) -> Iterator[None]:
    """Remove, on exit, the artists that were added to the figure inside the block."""
    if figure is None:
        yield
        return
    initial_artists = set(_list_removable_artists(figure))
    legends = [(ax, ax.get_legend(), list(ax.containers)) for ax in figure.axes]
    titles = [(text, text.get_text()) for ax in figure.axes for text in _list_titles(ax)]
    for ax in figure.axes:
        _reset_colour_cycle(ax)
    yield
    for artist in _list_removable_artists(figure):  # Remove a colour bar before its mappable.
        colour_bar = getattr(artist, "colorbar", None)
        if colour_bar is not None and colour_bar.ax not in initial_artists:
            colour_bar.remove()
    for artist in _list_removable_artists(figure):
        if artist not in initial_artists:
            artist.remove()
    for ax, legend, containers in legends:
        ax.legend_, ax.containers = legend, containers
    for text, content in titles:
        text.set_text(content)


def _list_titles(ax: Axes) -> list[Text]:
    return [text for text in ax.get_children() if isinstance(text, Text) and text not in ax.texts]


def _list_removable_artists(figure: Figure) -> list[Artist]:
    artists: list[Artist] = []
    for ax in figure.axes:
        artists += [*ax.lines, *ax.collections, *ax.patches, *ax.texts, *ax.images]
        artists += [*ax.artists, *ax.tables, *ax.child_axes]
    return [*artists, *figure.legends, *figure.axes]


def _reset_colour_cycle(ax: Axes) -> None:
    """Reset the colour cycle to the first colour that the base figure has not used."""
    cycle = mpl.rcParams["axes.prop_cycle"]
    used_count = (len(ax.lines) + len(ax.collections)) % len(cycle)
    ax.set_prop_cycle(cycle[used_count:].concat(cycle[:used_count]) if used_count else cycle)
