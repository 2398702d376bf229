"""Convert a figure to compact inline SVG that inherits the text and background colours."""

import functools
import io
import re
from collections.abc import Iterator
from html import escape
from typing import Any
from xml.etree import ElementTree

import matplotlib as mpl
from matplotlib.figure import Figure

from mlbook.plots import colours
from mlbook.plots._rendering.layout import MAX_SVG_WIDTH
from mlbook.plots._rendering.ticks import TickCache

# Placeholder for the id prefix of a figure. XML text cannot hold this character.
ID_PREFIX = "\0"

_MAX_MARKERS = 2000  # A larger scatter plot is smaller, and quicker to show, as a bitmap.
_POINTS_PER_INCH = 72
_PIXELS_PER_POINT = 96 / 72
_SVG_RC_PARAMS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "mlbook",
    "svg.image_inline": True,
    "savefig.bbox": None,
}
_GEOMETRY_ATTRIBUTES = {"d", "x", "y", "width", "height"}
_STYLE_SUBSTITUTIONS = [
    (re.compile(f"{colours.ink}|#000000"), "currentColor"),
    (re.compile(colours.paper), "var(--mlbook-background)"),
    (re.compile(r"font-family: 'DejaVu Sans', [^;]*sans-serif;?"), ""),
    (re.compile("font-size:"), "--size:"),  # The style sheet computes the font size from this.
    (re.compile(r"(?<=[:;]) +"), ""),
]


def render_svg_parts(figure: Figure, tick_cache: TickCache | None = None) -> list[str]:
    """Return markup fragments that concatenate to one `<svg>` for each panel of the figure.

    Each artist is one fragment, so the frames of a slider can share those that do not change.
    """
    root = tick_cache.render(figure, _render_document) if tick_cache else _render_document(figure)
    figure_group = root.findall("{*}g")[0]
    clip_paths = root.findall("{*}defs")[1:]  # The first holds a style sheet for the whole page.

    parts = []
    for group, box in _split_panels(figure, figure_group):
        parts += [
            _format_svg_tag(*box),
            *_serialise_artists(group),
            *map(_serialise_element, clip_paths),
            "</svg>",
        ]
        clip_paths = []
    return parts


def _render_document(figure: Figure) -> ElementTree.Element:
    for ax in figure.axes:
        for collection in ax.collections:
            if len(collection.get_offsets()) > _MAX_MARKERS:  # type: ignore[arg-type]
                collection.set_rasterized(True)
    text = io.StringIO()
    with mpl.rc_context(_SVG_RC_PARAMS):
        figure.savefig(text, format="svg", dpi=150, transparent=True, metadata={"Date": None})
    return ElementTree.fromstring(text.getvalue())


def _split_panels(
    figure: Figure, figure_group: ElementTree.Element
) -> Iterator[tuple[ElementTree.Element, tuple[float, ...]]]:
    """Yield each panel's SVG group with its left, top, width and height in points."""
    groups = [group for group in figure_group if group.get("id", "").startswith("subfigure")]
    spans_panels = len(figure.get_children()) > len(figure.subfigs) + 1  # One is the background.
    scale = _POINTS_PER_INCH / figure.dpi
    pairs = zip([figure_group], [figure.bbox], strict=True)
    if groups and not spans_panels:
        pairs = zip(groups, [subfigure.bbox for subfigure in figure.subfigs], strict=True)
    for group, box in pairs:
        edges = (box.x0, figure.bbox.y1 - box.y1, box.width, box.height)
        yield group, tuple(edge * scale for edge in edges)


def _format_svg_tag(left: float, top: float, width: float, height: float) -> str:
    is_wide = round(width / _POINTS_PER_INCH, 2) > MAX_SVG_WIDTH
    class_attribute = ' class="mlbook-wide"' if is_wide else ""
    return (
        f'<svg{class_attribute} viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}" '
        f'aria-hidden="true" style="--width:{width * _PIXELS_PER_POINT:.0f}px">'
    )


def _serialise_artists(group: ElementTree.Element) -> Iterator[str]:
    for child in group:
        if child.get("id", "").startswith(("axes_", "subfigure")):
            yield from _serialise_artists(child)
        else:
            yield _serialise_element(child)


def _serialise_element(element: ElementTree.Element) -> str:
    tag = element.tag.rpartition("}")[2]
    text = element.text if tag in ("text", "tspan") and len(element) == 0 else None
    content = escape(text or "", quote=False) + "".join(map(_serialise_element, element))
    attributes = "".join(
        _serialise_attribute(name.rpartition("}")[2], value)
        for name, value in element.items()
        if not (name == "id" and tag in ("g", "image"))  # Nothing refers to these.
    )
    if tag == "g" and not attributes:
        return content
    return f"<{tag}{attributes}>{content}</{tag}>" if content else f"<{tag}{attributes}/>"


@functools.lru_cache(maxsize=4096)  # Most attributes are the same in every frame of a slider.
def _serialise_attribute(name: str, value: str) -> str:
    if name in _GEOMETRY_ATTRIBUTES:
        value = " ".join(re.sub(r"-?\d+\.\d+", _round_coordinate, value).split())
    elif name == "id":
        value = ID_PREFIX + value
    elif name == "href" and value.startswith("#"):
        value = f"#{ID_PREFIX}{value[1:]}"
    elif name == "transform" and value.startswith(("rotate(-0 ", "rotate(0 ")):
        return ""
    elif name == "style":
        for pattern, replacement in _STYLE_SUBSTITUTIONS:
            value = pattern.sub(replacement, value)
    value = escape(value).replace("url(#", f"url(#{ID_PREFIX}")
    return f' {name}="{value}"'


def _round_coordinate(number: re.Match[str]) -> str:
    """Round to a tenth of a point. Markers are drawn around 0, and small ones need a hundredth."""
    value = float(number[0])
    return f"{round(value, 2 if abs(value) < 10 else 1):g}"
