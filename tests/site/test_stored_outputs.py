"""Each notebook's stored outputs are those that its cells give now.

The build has already run the lessons, so their outputs come from its cache.
"""

import copy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from mlbook_site.contents import ROOT, list_pages
from mlbook_site.execution import CellError, fill_outputs
from mlbook_site.exercises.cells import QUIZ_IMPORT
from mlbook_site.notebooks import read_notebook

NOTEBOOKS = [name for name in list_pages() if name.endswith(".ipynb")]


def get_output_text(cell):
    """Return a cell's plain text, which holds its numbers. A figure's is its caption."""
    texts = [output.get("text") or output.data.get("text/plain") for output in cell.outputs]
    return [text for text in texts if text]


def find_outdated_cells(notebook):
    """Return the source, the stored text and the current text of each cell where they differ."""
    executed = copy.deepcopy(notebook)
    fill_outputs(executed)
    return [
        (stored.source, get_output_text(stored), get_output_text(current))
        for stored, current in zip(notebook.cells, executed.cells, strict=True)
        if stored.cell_type == "code" and get_output_text(stored) != get_output_text(current)
    ]


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_stored_outputs_are_current(name):
    assert find_outdated_cells(read_notebook(ROOT / name)) == [], "Run `make refresh`."


def test_stored_outputs_of_quiz_and_exercise_cells_are_current():
    """The build replaces these cells with directives, and so does not run them."""
    cells = [new_code_cell(QUIZ_IMPORT)]
    for name in NOTEBOOKS:
        built_ids = {cell.id for cell in read_notebook(ROOT / name).cells}
        cells += [cell for cell in nbformat.read(ROOT / name, 4).cells if cell.id not in built_ids]
    notebook = new_notebook()
    notebook.cells = cells
    assert any("quiz(" in cell.source for cell in cells)
    assert find_outdated_cells(notebook) == [], "Run `make refresh`."


def test_changed_number_and_error_are_detected():
    cells = [
        new_code_cell(source, outputs=[new_output("stream", name="stdout", text="42\n")])
        for source in ("print(6 * 7)", "print(6 * 8)")
    ]
    assert find_outdated_cells(new_notebook(cells=cells)) == [("print(6 * 8)", ["42\n"], ["48\n"])]
    with pytest.raises(CellError, match="ZeroDivisionError"):
        find_outdated_cells(new_notebook(cells=[new_code_cell("1 / 0")]))
