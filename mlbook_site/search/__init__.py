"""Replace Sphinx's search with Pagefind. static/search.js runs the queries."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from mlbook_site.search.index import build_search_index

PACKAGE_DIRECTORY = Path(__file__).parent


def add_search_page(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(PACKAGE_DIRECTORY / "templates")]
    config.html_static_path.append(str(PACKAGE_DIRECTORY / "static"))
    config.html_additional_pages = {**config.html_additional_pages, "search": "search.html"}


def disable_sphinx_index(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def publish_search_index(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        names = [Path(app.env.doc2path(name, base=False)).as_posix() for name in app.env.found_docs]
        build_search_index(Path(app.outdir), names)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", add_search_page)
    app.connect("builder-inited", disable_sphinx_index)
    app.connect("build-finished", publish_search_index)
    return {"parallel_read_safe": True}
