"""Make the output of `mlbook.plots.show` and `slider` into numbered figures.

The output holds markup and a PNG. MyST-NB later selects the markup for the site and the PNG for
the PDF; this extension wraps both in a figure with its caption.
"""

from pathlib import Path
from typing import Any

from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxTransform
from sphinx.util.typing import ExtensionMetadata

import mlbook

ASSET_DIRECTORY = Path(mlbook.__file__).parent / "plots" / "assets"
STYLE_SHEET, SCRIPT = "mlbook-figure.css", "mlbook-slider.js"
# The key in Sphinx's `env.temp_data` for the executed cells of the page that is being read.
CELLS_KEY = "mlbook_cells"
# Dollar signs in a figure are text, and not formulas.
FIGURE_CLASSES = ["mlbook-figure", "tex2jax_ignore", "mathjax_ignore"]


def extract_figures(cell: NotebookNode) -> None:
    """Reduce each figure's HTML to its body, and list the captions in the cell's metadata."""
    for output in cell.get("outputs", []):
        figure = output.get("metadata", {}).get("mlbook", {})
        if "body_span" in figure:
            output.data["text/html"] = output.data["text/html"][slice(*figure["body_span"])]
            cell.metadata.setdefault("figures", []).append(figure)
        elif "text/markdown" in output.get("data", {}):
            output.data.pop("text/html", None)  # `show_source` becomes an ordinary code block.


def is_figure_bundle(node: nodes.Node) -> bool:
    """Return whether `node` is a MIME bundle that has both HTML and a PNG."""
    if not isinstance(node, nodes.container) or node.get("nb_element") != "mime_bundle":
        return False
    mime_types = {child["mime_type"] for child in node if isinstance(child, nodes.Element)}
    return {"text/html", "image/png"} <= mime_types


class NumberFigures(SphinxTransform):
    """Wrap each figure's output in a figure node, which Sphinx numbers."""

    default_priority = 200  # Before Sphinx gives figures their ids, at 210.

    def apply(self, **kwargs: Any) -> None:
        if CELLS_KEY not in self.env.temp_data:
            return
        for cell in list(self.document.findall(nodes.container)):
            if cell.get("nb_element") != "cell_code":
                continue
            figures = self.env.temp_data[CELLS_KEY][cell["cell_index"]].metadata.get("figures", [])
            for data, bundle in zip(figures, list(cell.findall(is_figure_bundle)), strict=False):
                figure = nodes.figure(classes=FIGURE_CLASSES)
                bundle.parent.replace(bundle, figure)
                figure += bundle
                if caption := data["caption"]:
                    figure += nodes.caption(caption, caption, frame_text=data["line"])


def add_frame_caption(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """In print a slider is one frame, so its caption gives that frame's numbers."""
    if app.builder.format != "html":
        for caption in doctree.findall(nodes.caption):
            if frame_text := caption.get("frame_text"):
                caption += nodes.Text(f" Shown here: {frame_text}")


def add_assets(app: Sphinx, config: Config) -> None:
    """Serve the style sheet and the script once for the whole site."""
    config.html_static_path.append(str(ASSET_DIRECTORY))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("mlbook_site.notebooks")
    app.add_transform(NumberFigures)
    app.connect("config-inited", add_assets)
    app.connect("doctree-resolved", add_frame_caption)
    app.add_css_file(STYLE_SHEET)
    app.add_js_file(SCRIPT, loading_method="defer")
    return {"parallel_read_safe": True, "parallel_write_safe": True}
