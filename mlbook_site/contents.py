"""The pages of the book, as _toc.yml lists them, and where they are built."""

from pathlib import Path, PurePosixPath

from nbformat import NotebookNode
from sphinx_external_toc.parsing import parse_toc_yaml

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "_build" / "html"
PDF = ROOT / "_build" / "mlbook.pdf"


def list_pages() -> list[str]:
    """Return the source file of every page, in reading order, relative to the project's root."""
    return list(parse_toc_yaml(ROOT / "_toc.yml"))


def get_html_path(name: str) -> str:
    """Return where a source file's page is, relative to the site's root."""
    return str(PurePosixPath(name).with_suffix(".html"))


def get_title(notebook: NotebookNode) -> str:
    """Return the text of a notebook's first level-1 heading."""
    markdown = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return next(line[2:].strip() for line in markdown.splitlines() if line.startswith("# "))


def is_lesson(name: str) -> bool:
    """Return whether the source file `name` is a notebook other than an exercise page."""
    path = PurePosixPath(name)
    return path.suffix == ".ipynb" and path.stem != "exercises"
