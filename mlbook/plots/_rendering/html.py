"""HTML for static figures and sliders. All user-supplied text is escaped here."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from mlbook.plots._rendering.svg import ID_PREFIX

ASSET_DIRECTORY = Path(__file__).parents[1] / "assets"
STYLE_SHEET, SCRIPT = "mlbook-figure.css", "mlbook-slider.js"

_SOURCE_START_TAG = '<div class="highlight mlbook-source">'
_FIGURE_START_TAG = '<figure class="mlbook-figure tex2jax_ignore mathjax_ignore">'


@dataclass(frozen=True)
class Control:
    """One slider: its label, the text of each of its values, and its initial index."""

    label: str
    values: list[str]
    start: int


@dataclass(frozen=True)
class Frame:
    """One frame: its SVG fragments and its status line."""

    parts: list[str]
    line: str = ""


def render_static_html(frame: Frame, alt: str) -> str:
    """Return the markup of a static figure."""
    return _render_image(frame, alt, _compute_id_prefix(frame.parts, alt))


def render_slider_html(
    frames: Sequence[Frame], initial_frame: Frame, controls: Sequence[Control], alt: str
) -> str:
    """Return the markup of a slider, which shows `initial_frame` until its script runs."""
    part_indices: dict[str, int] = {}
    frame_part_indices = [
        [part_indices.setdefault(part, len(part_indices)) for part in frame.parts]
        for frame in frames
    ]
    prefix = _compute_id_prefix(part_indices, alt)
    data = {
        "parts": [part.replace(ID_PREFIX, prefix) for part in part_indices],
        "frames": frame_part_indices,
        "lines": [frame.line for frame in frames],
        "values": [control.values for control in controls],
    }
    # Only these two sequences change the HTML parser state inside a script element.
    payload = re.sub(r"<(?=/script|!--)", r"\\u003c", json.dumps(data), flags=re.IGNORECASE)
    control_markup, status = "".join(map(_render_control, controls)), escape(initial_frame.line)
    return (
        f"<mlbook-slider>{_render_image(initial_frame, alt, prefix)}"
        f'<div class="mlbook-controls" hidden>{control_markup}</div>'
        f'<div class="mlbook-line" role="status" aria-live="polite">{status}</div>'
        f'<script type="application/json">{payload}</script></mlbook-slider>'
    )


def render_figure(body: str, caption: str) -> str:
    """Return a captioned figure that has its style sheet and script inline."""
    style, script = ((ASSET_DIRECTORY / name).read_text("utf-8") for name in (STYLE_SHEET, SCRIPT))
    return (
        f"{_FIGURE_START_TAG}{body}<figcaption>{escape(caption)}</figcaption></figure>"
        f"<style>{style}</style><script>{script}</script>"
    )


def highlight_source(source: str) -> str:
    """Return Python source marked up with the classes that JupyterLab's themes colour."""
    # Pygments comes with every Jupyter kernel, but mlbook does not depend on it.
    from pygments import formatters, highlight, lexers  # type: ignore[import-untyped]

    formatter = formatters.HtmlFormatter(nowrap=True)
    markup = highlight(source, lexers.PythonLexer(), formatter)
    return f"{_SOURCE_START_TAG}<pre>{markup}</pre></div>"


def render_page(markup: str, title: str) -> str:
    """Return a complete HTML document that contains `markup`."""
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark">'
        f"<title>{escape(title)}</title>"
        f'<body style="font-family:system-ui,sans-serif"><main>{markup}</main></body></html>'
    )


def _render_image(frame: Frame, alt: str, prefix: str) -> str:
    svg = "".join(frame.parts).replace(ID_PREFIX, prefix)
    return f'<div class="mlbook-picture" role="img" aria-label="{escape(alt)}">{svg}</div>'


def _render_control(control: Control) -> str:
    label = escape(control.label)
    # Without data-lm-suppress-shortcuts, JupyterLab intercepts the arrow keys.
    return (
        f'<div class="mlbook-control"><span aria-hidden="true">{label}</span>'
        f'<button type="button" aria-label="Play: {label}" aria-pressed="false" '
        'data-lm-suppress-shortcuts="true"></button>'
        f'<input type="range" min="0" max="{len(control.values) - 1}" value="{control.start}" '
        f'aria-label="{label}" autocomplete="off" data-lm-suppress-shortcuts="true">'
        '<span class="mlbook-value" aria-hidden="true"></span></div>'
    )


def _compute_id_prefix(parts: Iterable[str], alt: str) -> str:
    """Return a digest of the figure as an id prefix, which keeps ids unique within a page."""
    return "f" + hashlib.sha256("".join([*parts, alt]).encode()).hexdigest()[:6]
