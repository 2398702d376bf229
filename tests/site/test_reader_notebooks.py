"""The reader's copy of each notebook: its markup, and changed numbers."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from mlbook_site.contents import ROOT, list_pages
from mlbook_site.execution import CELL_TIMEOUT_SECONDS, KERNEL_CONFIG
from mlbook_site.notebooks import is_visible_code
from mlbook_site.reader_notebooks import create_reader_copy, write_reader_copies

NOTEBOOKS = [name for name in list_pages() if name.endswith(".ipynb")]
LESSONS = [name for name in NOTEBOOKS if not name.endswith("exercises.ipynb")]
SEED = re.compile(r"((?:default_rng\(|seed ?= ?|random_state=))(\d+)")
THRESHOLD_OR_RATE = re.compile(r"((?:threshold|learning_rate|rate) ?= ?|>=? ?)(0\.\d+)")
COST = re.compile(r"(_cost ?= ?)(\d+)")
ARRAY_ELEMENT = re.compile(r"(np\.array\(\[-?[\d.]+, -?)([2-9]|\d\d+|\d+\.\d+)(?=,)")
# A lesson's code still draws every frame, and each figure is still rendered once, as a small PNG.
RENDERING_PATCH_CODE = """from mlbook.plots._rendering import display, layout, slider
display.PRINT_DPI = 30
display.render_svg_parts = slider.render_svg_parts = lambda *arguments: ["<svg></svg>"]
layout.freeze_layout = layout.remove_layout_engine"""


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_copy_has_no_check_cell_and_no_myst_directive(name):
    notebook = create_reader_copy(ROOT / name)
    nbformat.validate(notebook)
    for cell in notebook.cells:
        assert "slides" not in cell.metadata
        if cell.cell_type == "markdown":
            assert not re.search(r"^(:::|```\{|\(.*\)=$)", cell.source, re.MULTILINE), cell.source
        elif cell.metadata.get("jupyter", {}).get("source_hidden"):
            assert cell.metadata.cellView == "form"
            assert not re.search(r"^\s*assert ", cell.source, re.MULTILINE), cell.source


@pytest.fixture(scope="module")
def execute_in_shared_kernel(tmp_path_factory):
    """Run notebooks in one kernel, each in an empty namespace. Imports are half of their time."""
    client = NotebookClient(new_notebook(), timeout=CELL_TIMEOUT_SECONDS, config=KERNEL_CONFIG)

    def execute_notebook(notebook):
        client.nb = notebook
        notebook.cells.insert(0, new_code_cell("%reset -f"))
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)

    with client.setup_kernel(cwd=tmp_path_factory.mktemp("reader")):
        execute_notebook(new_notebook(cells=[new_code_cell(RENDERING_PATCH_CODE)]))
        yield execute_notebook


@pytest.mark.parametrize("name", LESSONS)
def test_copy_runs_to_the_end_after_numbers_are_changed(execute_in_shared_kernel, name):
    notebook = create_reader_copy(ROOT / name)
    cells = [cell for cell in notebook.cells if is_visible_code(cell) and cell.id != "install"]
    original = [cell.source for cell in cells]
    for cell in cells:
        cell.source = SEED.sub(lambda m: f"{m[1]}{int(m[2]) + 17}", cell.source)
        for pattern in (THRESHOLD_OR_RATE, COST, ARRAY_ELEMENT):
            cell.source = pattern.sub(lambda m: f"{m[1]}{0.8 * float(m[2]):g}", cell.source)
    assert [cell.source for cell in cells] != original
    execute_in_shared_kernel(notebook)  # Raises if a cell does.


def test_existing_copy_is_not_overwritten(tmp_path):
    assert write_reader_copies(ROOT / "book", tmp_path, overwrite=False) == 0
    path = tmp_path / "2-metrics" / "roc-auc.ipynb"
    path.write_text("edited")
    assert write_reader_copies(ROOT / "book", tmp_path, overwrite=False) > 0
    assert path.read_text() == "edited"
