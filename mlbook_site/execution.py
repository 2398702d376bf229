"""Execute notebooks, and cache their outputs for the site, the slides and the PDF to share."""

import hashlib
import json
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

# This import writes Matplotlib's font cache. A kernel that wrote it would, on a slow machine,
# print a notice into a cell's output.
import matplotlib.font_manager  # noqa: F401
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from traitlets.config import Config

from mlbook_site.contents import ROOT

CACHE_DIRECTORY = ROOT / "_build" / "outputs"
CELL_TIMEOUT_SECONDS = 300
# Without encryption each kernel prints a warning.
KERNEL_CONFIG = Config({"KernelManager": {"transport_encryption": "auto"}})
ANSI_ESCAPE = re.compile(r"\x1b\[[\d;]*m")


class CellError(Exception):
    """A cell of a notebook raised an exception."""


def execute_notebook(notebook: NotebookNode) -> None:
    """Run every cell in a new kernel, in a temporary directory, and set the cells' outputs."""
    with tempfile.TemporaryDirectory() as working_directory:
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            timeout=CELL_TIMEOUT_SECONDS,
            record_timing=False,
            coalesce_streams=True,
            resources={"metadata": {"path": working_directory}},
            config=KERNEL_CONFIG,
        )
        try:
            client.execute()
        except CellExecutionError as error:
            raise CellError(ANSI_ESCAPE.sub("", str(error))) from None


@cache
def compute_environment_digest() -> str:
    """Hash what outputs depend on apart from the cells: Python, the pins and the library."""
    digest = hashlib.sha256(sys.version.encode())
    for path in [ROOT / "requirements.txt", *sorted((ROOT / "mlbook").rglob("*"))]:
        name = path.relative_to(ROOT)
        if path.is_file() and not {"__pycache__", "classroom"} & set(name.parts):
            digest.update(name.as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def fill_outputs(notebook: NotebookNode) -> None:
    """Set the outputs of the code cells, executing them unless the cache has this exact run."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if not cells:
        return
    key = json.dumps([compute_environment_digest(), [cell.source for cell in cells]])
    cache_path = CACHE_DIRECTORY / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
    if cache_path.exists():
        for cell, outputs in zip(cells, json.loads(cache_path.read_bytes()), strict=True):
            cell.outputs = nbformat.from_dict(outputs)
        return
    execute_notebook(notebook)
    CACHE_DIRECTORY.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=CACHE_DIRECTORY, delete=False) as partial_file:
        json.dump([cell.outputs for cell in cells], partial_file)
    Path(partial_file.name).replace(cache_path)
