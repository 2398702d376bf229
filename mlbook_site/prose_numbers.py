"""Find numbers in a lesson's prose that none of its code or outputs contains.

The assertions in a lesson's check cells fail when a computed value changes. This module covers
the other direction: a number that was mistyped or edited in the prose.
"""

import re
from collections.abc import Iterator
from decimal import Decimal

from nbformat import NotebookNode

NUMBER = re.compile(r"(?<![\w.])(\d[\d_]*(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e-?\d+)?)(\\?%)?")
# Text whose numbers are not results: link targets, inline code, reading times, years, and the
# objectives box.
EXEMPT_TEXT = re.compile(
    r"\]\([^)]*\)|`[^`]*`|\d+ (?:more )?minutes|\b(?:1[89]|20)\d\d\b(?![.,]\d)"
    r"|:class: objectives.*?\n:::",
    re.DOTALL,
)
# Counts up to this value are written freely, as in "chapter 3" or "a 2 x 2 table".
MAX_EXEMPT_INTEGER = 10


def find_numbers(text: str) -> Iterator[tuple[str, set[Decimal]]]:
    """Yield each number as written, with its values: 8.7% has the values 8.7 and 0.087."""
    for match in NUMBER.finditer(text.replace("{,}", ",")):
        value = Decimal(re.sub("[_,]", "", match[1]))
        yield match[0], {value, value / 100} if match[2] else {value}


def find_prose_numbers(markdown: str) -> dict[str, set[Decimal]]:
    """Map each number in `markdown` that could be a computed result to its values."""
    return {
        text: values
        for text, values in find_numbers(EXEMPT_TEXT.sub(" ", markdown))
        if not (text.isdigit() and int(text) <= MAX_EXEMPT_INTEGER)
    }


def describe_unchecked_numbers(notebook: NotebookNode) -> str:
    """Name the numbers in a lesson's Markdown that are in no code cell and no text output.

    Return "" if there is none, or if the notebook is generated from the exercise bank.
    """
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if not code_cells or any("mlbook" in cell.metadata for cell in code_cells):
        return ""
    texts = [cell.source for cell in code_cells] + [
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for cell in code_cells
        for output in cell.outputs
    ]
    computed = {value for _, values in find_numbers("\n".join(texts)) for value in values}
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    unchecked = [
        text for text, values in find_prose_numbers(prose).items() if not values & computed
    ]
    return f"No output or check cell contains {', '.join(unchecked)}." if unchecked else ""
