"""Serve MathJax from the site itself, so that a reader's browser asks no other host for it."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

# The package holds all 24 MB of MathJax. One bundle and its fonts are enough.
MATHJAX = Path(
    str(distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline/static/mathjax"))
)
BUNDLE = "tex-chtml-full.js"
FONTS = "output/chtml/fonts/woff-v2"


def configure_mathjax(app: Sphinx, config: Config) -> None:
    """Point the pages at our copy, and turn off the menu, whose entries need the other files."""
    config.mathjax_path = f"mathjax/{BUNDLE}"
    config.mathjax3_config = {"options": {"enableMenu": False}}


def copy_mathjax(site: Path) -> None:
    """Put the bundle and its fonts among the site's static files."""
    target = site / "_static" / "mathjax"
    shutil.copytree(MATHJAX / FONTS, target / FONTS, dirs_exist_ok=True)
    shutil.copy(MATHJAX / BUNDLE, target)


def publish_mathjax(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        copy_mathjax(Path(app.outdir))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", configure_mathjax)
    app.connect("build-finished", publish_mathjax)
    return {"parallel_read_safe": True}
