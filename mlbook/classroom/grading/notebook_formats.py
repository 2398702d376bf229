"""Parse a notebook, or its export as a script, into cells. Stored outputs are ignored."""

import ast
import json
import re
from itertools import pairwise
from typing import Any

from mlbook.classroom.grading.records import NotebookCell
from mlbook.classroom.grading.verdicts import SCORING_LOCK

MAX_SOURCE_CHARACTERS = 1_000_000
# Written by nbconvert, and by VS Code and jupytext.
CELL_MARKER_PATTERN = re.compile(r"^# ?(?:In\[[\d ]*\]:|%%.*)$", re.MULTILINE)
# Markdown embeds a pasted image as a data URL.
DATA_URL_PATTERN = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")


class UnreadableSubmissionError(Exception):
    """A file cannot be graded. The message is the note in its row."""


def parse_cells(content: bytes, file_name: str) -> list[NotebookCell]:
    """Return the cells of a notebook in nbformat 3 or 4, or of a `.py` file."""
    if not content.strip():
        raise UnreadableSubmissionError("The file is empty.")
    is_script = file_name.lower().endswith(".py") and b"{" not in content[:4]
    cells = _parse_script(content) if is_script else _parse_notebook(content)
    if sum(len(cell.source) + 1 for cell in cells) > MAX_SOURCE_CHARACTERS:
        raise UnreadableSubmissionError(
            f"Too large: the limit is {MAX_SOURCE_CHARACTERS:,} characters of code and text."
        )
    return cells


def _parse_notebook(content: bytes) -> list[NotebookCell]:
    try:
        notebook = json.loads(content)
        sheets = notebook.get("worksheets") or [notebook]
        return [_parse_cell(cell) for sheet in sheets for cell in sheet["cells"]]
    except (ValueError, RecursionError):
        if b"{" in content[:8]:
            message = "The notebook is cut off or damaged: it is not valid JSON."
            raise UnreadableSubmissionError(message) from None
        if content.startswith(b"PK"):
            message = "Not a notebook: it is a zip or an Office file."
            raise UnreadableSubmissionError(message) from None
    except (AttributeError, KeyError, TypeError):
        pass
    raise UnreadableSubmissionError("Not a notebook. The file to hand in is the .ipynb.")


def _parse_cell(cell: Any) -> NotebookCell:
    source = "".join(cell["input"] if "input" in cell else cell.get("source", ""))
    source = source.replace("\r\n", "\n").encode(errors="replace").decode()
    if cell["cell_type"] == "code":
        return NotebookCell("code", source)
    if cell["cell_type"] == "raw":
        return NotebookCell("raw", source)
    heading = "## " if cell["cell_type"] == "heading" else ""
    return NotebookCell("markdown", heading + DATA_URL_PATTERN.sub("embedded-image", source))


def _parse_script(content: bytes) -> list[NotebookCell]:
    text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    if len(text) > MAX_SOURCE_CHARACTERS:
        return [NotebookCell("code", text)]
    has_markers = CELL_MARKER_PATTERN.search(text)
    sources = CELL_MARKER_PATTERN.split(text) if has_markers else _split_statements(text)
    return [NotebookCell("code", source.strip("\n")) for source in sources if source.strip()]


def _split_statements(text: str) -> list[str]:
    """Make a cell of each top-level statement, so that one which raises stops no other."""
    try:
        with SCORING_LOCK:
            body = ast.parse(re.sub(r"(?m)^([ \t]*)[!%].*", r"\1pass", text)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return re.split(r"\n\n(?=def |class |import |from |\w+ = |# mlbook )", text)
    lines = text.split("\n")
    ends = sorted({0, *(statement.end_lineno or 0 for statement in body), len(lines)})
    return ["\n".join(lines[start:end]) for start, end in pairwise(ends)]
