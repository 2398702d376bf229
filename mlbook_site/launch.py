"""Put Binder, Colab, download and slide buttons under each title, and publish the downloads."""

import shutil
from functools import partial
from html import escape
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util import logging
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

from mlbook_site import colab, slides
from mlbook_site.contents import PDF, ROOT
from mlbook_site.notebooks import list_notebook_paths
from mlbook_site.reader_notebooks import WHEEL_NAME, create_reader_copy
from mlbook_site.repository import Repository, find_repository, run_git

logger = logging.getLogger(__name__)


def has_colab_copy(root: Path, repository: Repository, notebook: str) -> bool:
    """Return whether a copy of `notebook` that installs from `repository` is committed."""
    notebook_text = run_git(root, "show", f"HEAD:{colab.get_colab_path(notebook)}")
    return repository.on_github and rf"\"{repository.pip_url}\"" in notebook_text


def render_link(text: str, url: str, attributes: str = "") -> str:
    return f'<a href="{escape(url)}"{attributes}>{text}</a>'


def render_button_row(links: list[str]) -> str:
    return f'<p class="launch">{" ".join(links)}</p>' if links else ""


def render_notebook_buttons(
    root: Path, repository: Repository | None, notebook: str, *, has_deck: bool = False
) -> str:
    """Return the buttons for `notebook`, given by its path in the repository."""
    links = []
    if repository:
        links.append(render_link("Run in Binder", repository.get_binder_url(notebook)))
        if has_colab_copy(root, repository, notebook):
            colab_url = repository.get_colab_url(colab.get_colab_path(notebook))
            links.append(render_link("Open in Colab", colab_url))
    notebook_url, wheel_url = Path(notebook).name, relative_uri(notebook, WHEEL_NAME)
    links += [
        render_link("Download the notebook", notebook_url, ' class="notebook-link" download'),
        render_link("Download the library", wheel_url, ' class="wheel-link" download'),
    ]
    if has_deck:
        links.append(render_link("Slides", relative_uri(notebook, slides.get_deck_path(notebook))))
    return render_button_row(links)


def render_front_buttons(repository: Repository | None, docname: str) -> str:
    """Return the buttons for the first page, or "" if there is nothing to offer."""
    links = []
    if PDF.exists():
        links.append(render_link("Download the book as a PDF", relative_uri(docname, PDF.name)))
    if repository:
        links.append(render_link("Get the repository", repository.url))
    return render_button_row(links)


def add_buttons(
    repository: Repository | None, app: Sphinx, doctree: nodes.document, docname: str
) -> None:
    """Put the row under the title of a notebook's page, and of the first page."""
    title = next(doctree.findall(nodes.title), None)
    if app.builder.format != "html" or title is None:
        return
    if docname in list_notebook_paths(app.env):
        has_deck = slides.is_deck_built(app, docname)
        row = render_notebook_buttons(ROOT, repository, f"{docname}.ipynb", has_deck=has_deck)
    elif docname == app.config.root_doc:
        row = render_front_buttons(repository, docname)
    else:
        return
    title.parent.insert(1, nodes.raw("", row, format="html", classes=["no-search"]))


def write_downloads(repository: Repository | None, app: Sphinx, error: Exception | None) -> None:
    """Put each reader's copy beside its page, and say how to get any button that is missing."""
    if error or app.builder.format != "html":
        return
    paths = list_notebook_paths(app.env)
    for docname, path in paths.items():
        notebook = create_reader_copy(path, repository.pip_url if repository else "")
        nbformat.write(notebook, Path(app.outdir, f"{docname}.ipynb"))
    if PDF.exists():
        shutil.copy(PDF, app.outdir)
    if repository is None:
        logger.info(f"No Binder or Colab buttons. {colab.NO_ADDRESS_MESSAGE}")
    elif not repository.on_github:
        logger.info("No Colab buttons: Colab opens notebooks only from GitHub.")
    elif not all(has_colab_copy(ROOT, repository, f"{docname}.ipynb") for docname in paths):
        logger.info("Some pages have no Colab button. Run `make colab`, and commit its output.")


def clear_theme_repository(app: Sphinx, config: Config) -> None:
    """Keep the raw setting from the theme, which rejects hosts that it does not know."""
    config.html_theme_options["repository_url"] = ""


def setup(app: Sphinx) -> ExtensionMetadata:
    try:
        repository = find_repository(ROOT)
    except ValueError as error:
        raise ConfigError(str(error)) from None
    if repository:
        app.tags.add("published")  # For `only` blocks that mention the buttons.
    app.connect("config-inited", clear_theme_repository)
    app.connect("doctree-resolved", partial(add_buttons, repository))
    app.connect("build-finished", partial(write_downloads, repository))
    return {"parallel_read_safe": True}
