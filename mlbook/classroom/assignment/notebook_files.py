"""Write cells as an .ipynb file. Grading avoids this module: nbformat can take seconds to load."""

from collections.abc import Callable
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlbook.classroom.assignment.handout import Cell

NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
CELL_CONSTRUCTORS: dict[str, Callable[..., nbformat.NotebookNode]] = {
    "code": new_code_cell,
    "markdown": new_markdown_cell,
}


def write_notebook(cells: list[Cell], path: Path, file_contents: dict[str, bytes]) -> None:
    """Write a notebook, and beside it the data files that it reads."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for name, content in file_contents.items():
        (path.parent / name).write_bytes(content)
    nodes = [
        CELL_CONSTRUCTORS[cell.kind](cell.source, id=f"cell-{index}", metadata=cell.metadata)
        for index, cell in enumerate(cells)
    ]
    nbformat.write(new_notebook(cells=nodes, metadata=NOTEBOOK_METADATA), path)
