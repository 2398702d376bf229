"""Show a figure with its caption, or a function's source, in a notebook."""

import base64
import inspect
import io
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from mlbook.plots import colours
from mlbook.plots._rendering import html, layout
from mlbook.plots._rendering.svg import render_svg_parts

PRINT_DPI = 200


def show(caption: str = "", *, alt: str = "", file: str | Path | None = None) -> None:
    """Show the current figure with its caption, and close it.

    `alt` says what the figure shows to a reader who cannot see it. Both are plain text. With
    `file`, the figure is written there as a web page instead.
    """
    if not plt.get_fignums():
        raise ValueError("There is no figure to show. Draw one first, in the same cell.")
    if file is None and not is_in_notebook():
        plt.show()
        return
    figure = plt.gcf()
    try:
        layout.limit_width(figure)
        layout.replace_log_formatters(figure)
        layout.freeze_layout(figure)
        alt = alt or caption or "A figure"
        body = html.render_static_html(html.Frame(render_svg_parts(figure)), alt)
        publish_figure(body, render_png(figure), caption=caption, alt=alt, file=file)
    finally:
        plt.close(figure)


def show_source(*functions: Callable[..., Any]) -> None:
    """Show the source of functions or classes, highlighted as Python."""
    sources = [textwrap.dedent(inspect.getsource(function)).rstrip() for function in functions]
    source = "\n\n\n".join(sources)
    if not is_in_notebook():
        print(source)
        return
    # Sphinx highlights the Markdown. JupyterLab, with its MyST extension, needs the markup.
    bundle = {
        "text/markdown": f"````python\n{source}\n````",
        "text/html": html.highlight_source(source),
    }
    _display_bundle(bundle | {"text/plain": source}, {})


def is_in_notebook() -> bool:
    """Return whether this code runs in a Jupyter kernel."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def render_png(figure: Figure) -> bytes:
    """Return the figure as a PNG with a white background, at `PRINT_DPI`."""
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=PRINT_DPI, facecolor=colours.paper)
    return image.getvalue()


def publish_figure(
    body: str, png: bytes, *, caption: str, alt: str, file: str | Path | None, line: str = ""
) -> None:
    """Write a figure to `file`, or display it in the notebook as HTML, PNG and plain text."""
    markup = html.render_figure(body, caption)
    if file is not None:
        Path(file).write_text(html.render_page(markup, caption or alt), encoding="utf-8")
        return
    bundle = {
        "text/html": markup,
        "image/png": base64.b64encode(png).decode(),
        "text/plain": f"Figure: {caption}\n{line}".strip(),
    }
    # The site extracts the body, and serves the style sheet and the script once.
    body_span = [start := markup.index(body), start + len(body)]
    metadata = {"caption": caption, "alt": alt, "line": line, "body_span": body_span}
    _display_bundle(bundle, {"mlbook": metadata})


def _display_bundle(bundle: dict[str, str], metadata: dict[str, Any]) -> None:
    sys.modules["IPython"].display.display(bundle, metadata=metadata, raw=True)
