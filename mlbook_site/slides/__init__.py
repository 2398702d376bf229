"""Build a reveal.js deck from each lesson. docs/slides.md describes the cell metadata."""

import shutil
import zipfile
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from mlbook_site.figures import SCRIPT, STYLE_SHEET
from mlbook_site.licences import LICENCES_PAGE
from mlbook_site.notebooks import is_execution_enabled, list_notebook_paths, prepare_notebook
from mlbook_site.runtime.fetch import fetch_runtime
from mlbook_site.slides.deck import has_slides, render_deck
from mlbook_site.slides.parts import SlideError

logger = logging.getLogger(__name__)

STATIC_DIRECTORY = Path(__file__).with_name("static")
ARCHIVE_NAME = "slides.zip"
# The files under `_static` that a deck loads.
SHARED_FILE_PATTERNS = ["favicon.svg", "fonts/*", "mathjax/**/*", SCRIPT, STYLE_SHEET]


def get_deck_path(lesson: Path | str) -> str:
    """Return the path of a lesson's deck, relative to the root of the site."""
    return f"slides/{Path(lesson).stem}.html"


def copy_deck_assets(runtime_directory: Path, site: Path) -> None:
    for source in (runtime_directory / "reveal", STATIC_DIRECTORY):
        shutil.copytree(source, site / "slides" / "assets", dirs_exist_ok=True)


def write_archive(site: Path) -> None:
    """Zip the decks with every file that they load, for a lecture room with no network."""
    patterns = ["slides/**/*", LICENCES_PAGE, *(f"_static/{name}" for name in SHARED_FILE_PATTERNS)]
    with zipfile.ZipFile(site / ARCHIVE_NAME, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(path for pattern in patterns for path in site.glob(pattern)):
            archive.write(path, path.relative_to(site))


def can_build_decks(app: Sphinx) -> bool:
    return bool(app.builder.format == "html" and is_execution_enabled(app) and fetch_runtime())


def add_slides_tag(app: Sphinx) -> None:
    """Enable the `only` blocks that link to decks."""
    if can_build_decks(app):
        app.tags.add("slides")


def is_deck_built(app: Sphinx, docname: str) -> bool:
    """Return whether this build makes a deck from the notebook `docname`."""
    return can_build_decks(app) and has_slides(nbformat.read(app.env.doc2path(docname), 4))


def write_decks(app: Sphinx, error: Exception | None) -> None:
    paths = list_notebook_paths(app.env).items()
    decks = {docname: path for docname, path in paths if is_deck_built(app, docname)}
    if error or not decks or not (runtime_directory := fetch_runtime()):
        return
    site = Path(app.outdir)
    copy_deck_assets(runtime_directory, site)
    for docname, path in decks.items():
        try:
            html = render_deck(prepare_notebook(path), f"../{docname}.html")
        except SlideError as slide_error:
            logger.warning(str(slide_error), location=docname)
            app.statuscode = 1
        else:
            (site / get_deck_path(path)).write_text(html, encoding="utf-8")
    write_archive(site)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("mlbook_site.notebooks")
    app.connect("builder-inited", add_slides_tag)
    app.connect("build-finished", write_decks, priority=600)  # After MathJax has been copied.
    return {"parallel_read_safe": True}
