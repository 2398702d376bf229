"""Replace a notebook's exercise cells with directives when Sphinx reads it."""

import ast
import itertools
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from mlbook.exercises import get

QUIZ_IMPORT = "from mlbook.exercises import quiz"


def split_quiz(source: str) -> tuple[str, list[str]]:
    """Return the code before a cell's closing `quiz(...)` call, and the ids in that call."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # IPython's magics are not Python.
        return source, []
    match statements:
        case [*_, ast.Expr(ast.Call(ast.Name("quiz"), arguments)) as call]:
            preceding_code = "\n".join(source.splitlines()[: call.lineno - 1]).strip()
            return preceding_code, [ast.literal_eval(argument) for argument in arguments]
    return source, []


def format_directive(name: str, *arguments: str) -> str:
    return f"```{{{name}}} {' '.join(arguments)}\n```"


def rewrite_cells(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """Yield the cells that the book shows. The roles are set by exercise_notebooks.py."""
    numbers = itertools.count(1)
    for cell in cells:
        tags = cell.metadata.get("mlbook", {})
        role = tags.get("role")
        code, questions = split_quiz(cell.source) if cell.cell_type == "code" else ("", [])
        if role == "instructions":
            yield new_markdown_cell(format_directive("exercise-overview"))
        elif role == "statement":
            exercise = get(tags["exercise"])
            body = format_directive("exercise", exercise.id, str(next(numbers)))
            yield new_markdown_cell(f"### {exercise.title}\n\n{body}")
        elif questions:
            slides = {"slides": cell.metadata.pop("slides")} if "slides" in cell.metadata else {}
            if code not in ("", QUIZ_IMPORT):
                yield new_code_cell(code, metadata=cell.metadata)
            directives = (format_directive("question", key) for key in questions)
            yield new_markdown_cell("\n\n".join(directives), metadata=slides)
        elif role not in ("setup", "answer", "check"):
            yield cell
