"""Extract the code that a student sees from the source of an exercise file."""

import ast
import functools
import io
import re
import textwrap
import tokenize
from collections.abc import Callable, Iterator

import numpy as np

TextEdit = tuple[int, int, str]


def find_definition(source: str, function: Callable[..., object]) -> ast.FunctionDef:
    """Find the top-level definition of `function` in the text of its file."""
    line = function.__code__.co_firstlineno
    return next(
        node
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef) and line <= (node.end_lineno or 0)
    )


@functools.lru_cache(maxsize=1024)  # The grader asks again for each notebook.
def get_display_source(source: str, function: Callable[..., object], name: str) -> str:
    """Return a function's code, comments included, renamed and without type annotations."""
    node = find_definition(source, function)
    code = ast.get_source_segment(source, node) or ""
    code = re.sub(r"def\s+\w+", f"def {name}", code, count=1)
    text = code.encode()  # The parser counts columns in bytes.
    for start, end, replacement in sorted(_find_annotation_edits(text), reverse=True):
        text = text[:start] + replacement.encode() + text[end:]
    return text.decode()


def _find_annotation_edits(text: bytes) -> Iterator[TextEdit]:
    """Yield the edits that take the annotations out of some code."""
    lines = text.splitlines(keepends=True)

    def get_offset(line: int | None, column: int | None) -> int:
        return sum(map(len, lines[: (line or 1) - 1])) + (column or 0)

    def get_end_offset(node: ast.expr) -> int:
        return get_offset(node.end_lineno, node.end_col_offset)

    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.AnnAssign) and node.value:
            yield get_end_offset(node.target), get_end_offset(node.annotation), ""
        elif isinstance(node, ast.FunctionDef) and node.returns:
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            header = f"def {node.name}({ast.unparse(node.args)})"
            yield get_offset(node.lineno, node.col_offset), get_end_offset(node.returns), header
        elif isinstance(node, ast.arg) and node.annotation:
            yield (
                get_offset(node.lineno, node.col_offset),
                get_end_offset(node.annotation),
                node.arg,
            )


def strip_comments(code: str) -> str:
    """Return a function's code without the comments and the docstring that its author wrote.

    >>> print(strip_comments('def f():\\n    "Gives 2."\\n    # 1 + 1\\n    return "#2"  # two'))
    def f():
        return "#2"
    """
    lines = code.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip()
    node = ast.parse(code).body[0]
    assert isinstance(node, ast.FunctionDef)
    if ast.get_docstring(node):
        del lines[node.body[0].lineno - 1 : node.body[0].end_lineno]
    return "\n".join(filter(None, lines))


def split_body(code: str) -> tuple[str, str]:
    """Split a function into its header with any docstring, and its remaining statements."""
    node = ast.parse(code).body[0]
    assert isinstance(node, ast.FunctionDef)
    header = f"def {node.name}({ast.unparse(node.args)}):\n"
    body = node.body
    if ast.get_docstring(node):
        header += f"    {ast.get_source_segment(code, body[0])}\n"
        body = body[1:]
    return header, textwrap.indent(ast.unparse(ast.Module(body, [])), "    ")


def format_literal(value: object) -> str:
    """Return code that evaluates exactly to `value`: a number, string, list or array.

    >>> format_literal(np.array([0.5, 2.0])), format_literal(np.int64(3))
    ('np.array([0.5, 2.0])', '3')
    """
    if isinstance(value, np.ndarray):
        return f"np.array({format_literal(value.tolist())})"
    if isinstance(value, float) and not np.isfinite(value):
        return str(value).replace("nan", "np.nan").replace("inf", "np.inf")
    if isinstance(value, list):
        return f"[{', '.join(map(format_literal, value))}]"
    return repr(value.item() if isinstance(value, np.generic) else value)
