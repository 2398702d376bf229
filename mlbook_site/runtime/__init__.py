"""Serve Python, the editor and the page scripts from the site, and mark runnable lesson cells."""

import json
import shutil
import zipfile
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from mlbook_site.reader_notebooks import WHEEL_NAME
from mlbook_site.runtime import fetch

logger = logging.getLogger(__name__)

NPM_MISSING_MESSAGE = (
    "npm was not found, so the site has no editor, no Run or Check button and no slides. "
    "Multiple-choice questions, hints and solutions work. Install Node.js and build again."
)


def publish_runtime(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    if (downloads := fetch.fetch_runtime()) is None:
        logger.info(NPM_MISSING_MESSAGE)
        return
    target = Path(app.outdir, "_static", "runtime")
    shutil.copytree(downloads / "runtime", target, dirs_exist_ok=True)
    shutil.copy(fetch.SOURCE_DIRECTORY / "worker.js", target)
    with zipfile.ZipFile(target / "in_page.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(fetch.SOURCE_DIRECTORY.glob("in_page/*.py")):
            archive.write(path, path.relative_to(fetch.SOURCE_DIRECTORY))
    # The worker shows progress against these sizes, which a compressing server does not send.
    urls = [*fetch.PYODIDE_DATA, f"../../{WHEEL_NAME}", "in_page.zip"]
    sizes = {url: (target / url).stat().st_size for url in urls}
    (target / "sizes.json").write_text(json.dumps(sizes), encoding="utf-8")


def prefetch_runtime(app: Sphinx) -> None:
    """Let a failed download stop the build before the notebooks are executed."""
    if app.builder.format == "html":
        fetch.fetch_runtime()


def mark_runnable_cells(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Give each visible code cell the class and the id that lesson-loader.js selects."""
    if app.builder.format != "html" or not fetch.fetch_runtime():
        return
    for cell in doctree.findall(nodes.container):
        if cell_id := cell.attributes.get("cell_metadata", {}).get("visible_cell_id"):
            cell["classes"].append("runnable")
            cell["ids"].append(f"cell-{cell_id}")


def add_page_assets(
    app: Sphinx, page: str, template: str, context: object, doctree: nodes.document | None
) -> None:
    """Add the scripts only to notebooks, and to other pages that have a question."""
    if doctree is None:
        return
    is_notebook = str(app.env.doc2path(page)).endswith(".ipynb")
    if is_notebook or any("question" in node["classes"] for node in doctree.findall(nodes.Element)):
        app.add_css_file("page/questions.css", priority=900)
        app.add_js_file("page/start.js", loading_method="defer")


def add_static_directory(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(fetch.SOURCE_DIRECTORY / "static"))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("mlbook_site.wheel")
    app.connect("config-inited", add_static_directory)
    app.connect("builder-inited", prefetch_runtime)
    app.connect("doctree-resolved", mark_runnable_cells)
    app.connect("html-page-context", add_page_assets)
    app.connect("build-finished", publish_runtime)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
