"""Cache the SVG of ticks and axis labels, which dominate a slider frame's rendering time."""

from collections.abc import Callable, Hashable
from xml.etree.ElementTree import Element

from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

_AXIS_GROUP_ID = "matplotlib.axis"  # Matplotlib's id prefix for an axis group.


class TickCache:
    """Caches the SVG groups of a figure's axis objects until their state changes."""

    def __init__(self) -> None:
        self._key: Hashable = None
        self._groups: list[Element] = []

    def render(self, figure: Figure, to_svg: Callable[[Figure], Element]) -> Element:
        """Return `to_svg(figure)`, without drawing any axis if none has changed."""
        if any(ax.child_axes for ax in figure.axes):  # An inset is positioned at draw time.
            self._key = None
            return to_svg(figure)
        cartesian_axes = [ax for ax in figure.axes if ax.name == "rectilinear" and ax.axison]
        axis_objects = [
            axis for ax in cartesian_axes for axis in (ax.xaxis, ax.yaxis) if axis.get_visible()
        ]
        key = (len(figure.axes), *map(_compute_cache_key, axis_objects))
        if key != self._key:
            document = to_svg(figure)
            self._key, self._groups = key, _find_axis_groups(document)
            return document
        try:
            for axis in axis_objects:
                vars(axis)["draw"] = _draw_empty_group
            document = to_svg(figure)
        finally:
            for axis in axis_objects:
                del vars(axis)["draw"]
        for group, cached_group in zip(_find_axis_groups(document), self._groups, strict=False):
            if len(group) == 0:
                group.extend(cached_group)
        return document


def _compute_cache_key(axis: Axis) -> Hashable:
    """Return the state that determines how `axis` is rendered."""
    # get_ticklabels would run the locators several times, which dominates a cached frame.
    major, minor = axis.get_majorticklocs(), axis.get_minorticklocs()
    ticks = [*axis.get_major_ticks(len(major)), *axis.get_minor_ticks(len(minor))]
    texts = [axis.label, *(label for tick in ticks for label in (tick.label1, tick.label2))]
    return (
        axis.axes.get_position().bounds,
        axis.get_scale(),
        tuple(axis.get_view_interval()),
        (*major, *minor),
        axis.get_label_text(),
        tuple(axis.get_major_formatter().format_ticks(list(major))),
        tuple(axis.get_minor_formatter().format_ticks(list(minor))),
        tuple(tick.gridline.get_visible() for tick in ticks),
        tuple((text.get_visible(), str(text.get_color()), text.get_fontweight()) for text in texts),
    )


def _draw_empty_group(renderer: RendererBase) -> None:
    renderer.open_group(_AXIS_GROUP_ID)
    renderer.close_group(_AXIS_GROUP_ID)


def _find_axis_groups(document: Element) -> list[Element]:
    return [group for group in document.iter() if group.get("id", "").startswith(_AXIS_GROUP_ID)]
