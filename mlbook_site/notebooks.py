"""Prepare each notebook before MyST-NB parses it: exercises, outputs, figures and prose checks."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from jupyter_cache.executors.utils import single_nb_execution
from myst_nb.core.execute import direct
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from mlbook_site.execution import KERNEL_CONFIG, CellError, fill_outputs
from mlbook_site.exercises.cells import rewrite_cells
from mlbook_site.figures import CELLS_KEY, extract_figures
from mlbook_site.prose_numbers import describe_unchecked_numbers
from mlbook_site.refresh import COLLAPSED_TAGS

logger = logging.getLogger(__name__)


class NotebookError(SphinxError):
    category = "A notebook raised an exception"


def is_visible_code(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and not COLLAPSED_TAGS & set(cell.metadata.get("tags", ()))


def read_notebook(path: Path) -> NotebookNode:
    """Return the notebook at `path`, with directives in place of its exercise and quiz cells."""
    notebook: NotebookNode = nbformat.read(path, 4)
    notebook.cells = list(rewrite_cells(notebook.cells))
    return notebook


def run_notebook(path: Path, notebook: NotebookNode) -> None:
    try:
        fill_outputs(notebook)
    except CellError as error:
        raise NotebookError(f"{path}\n{error}") from None


def prepare_notebook(path: Path, *, execute: bool = True) -> NotebookNode:
    """Return the notebook at `path` as the site shows it."""
    notebook = read_notebook(path)
    if execute:
        run_notebook(path, notebook)
    for cell in notebook.cells:
        extract_figures(cell)
        if is_visible_code(cell):
            cell.metadata["visible_cell_id"] = cell.id  # MyST-NB keeps metadata, but not the id.
    return notebook


def is_execution_enabled(app: Sphinx) -> bool:
    return bool(app.config.nb_execution_mode != "off")


def list_notebook_paths(env: BuildEnvironment) -> dict[str, Path]:
    """Map the name of each document that is a notebook to its source file."""
    paths = {docname: Path(env.doc2path(docname)) for docname in sorted(env.found_docs)}
    return {docname: path for docname, path in paths.items() if path.suffix == ".ipynb"}


def execute_markdown_page(app: Sphinx, notebook: NotebookNode, **options: Any) -> Any:
    """Execute the code cells of a Markdown page for MyST-NB, and extract their figures."""
    result = single_nb_execution(notebook, config=KERNEL_CONFIG, **options)
    for cell in notebook.cells:
        extract_figures(cell)
    app.env.temp_data[CELLS_KEY] = notebook.cells
    return result


class NotebookReader:
    """Executes notebooks in the background, one for each core, while Sphinx reads other pages."""

    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(os.cpu_count())
        self.runs: dict[Path, Future[None]] = {}

    def start_runs(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        paths = list_notebook_paths(env)
        docnames.sort(key=paths.__contains__)  # Sphinx reads in this order: notebooks last.
        if is_execution_enabled(app):
            for path in (paths[docname] for docname in docnames if docname in paths):
                # Reading stays in this thread: `ast.parse` is not thread-safe in Python 3.11.
                self.runs[path] = self.pool.submit(run_notebook, path, read_notebook(path))

    def replace_source(self, app: Sphinx, docname: str, source: list[str]) -> None:
        path = Path(app.env.doc2path(docname))
        if path.suffix != ".ipynb":
            return
        if path in self.runs:
            self.runs[path].result()  # The outputs are then in the cache.
        notebook = prepare_notebook(path, execute=is_execution_enabled(app))
        if problem := describe_unchecked_numbers(notebook):
            logger.warning(problem, location=docname)
        app.env.temp_data[CELLS_KEY] = notebook.cells
        notebook.metadata["mystnb"] = {"execution_mode": "off"}
        source[0] = nbformat.writes(notebook)

    def cancel_runs(self, app: Sphinx, error: Exception | None) -> None:
        self.pool.shutdown(cancel_futures=True)


def setup(app: Sphinx) -> ExtensionMetadata:
    # MyST-NB executes Markdown pages itself, and has no hook for the kernel's settings or outputs.
    vars(direct)["single_nb_execution"] = partial(execute_markdown_page, app)
    reader = NotebookReader()
    app.connect("env-before-read-docs", reader.start_runs)
    app.connect("source-read", reader.replace_source)
    app.connect("build-finished", reader.cancel_runs)
    return {"parallel_read_safe": False}  # A forked reader could not wait for the runs.
