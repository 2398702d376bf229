"""Serialise an exercise's test inputs for a worker.

An input can be a function. cloudpickle sends it with the values that it refers to, and its code
goes as source text, because the worker's Python version can differ from the grader's.
"""

import ast
import io
from types import CodeType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from mlbook.classroom import ClassroomError
from mlbook.exercises.authoring import FunctionExercise

FunctionNode = ast.FunctionDef | ast.Lambda


def serialize_cases(exercise: FunctionExercise) -> bytes:
    """Pickle `exercise.cases`. Raise `ClassroomError` if they refer to the solution."""

    class CasePickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, item: object) -> Any:
            if item is exercise or item is exercise.reference:
                raise ClassroomError(
                    f"{exercise.id}: a function among its inputs uses the solution, "
                    "which students' code could then call."
                )
            filename = exercise.reference.__code__.co_filename
            if isinstance(item, CodeType) and item.co_filename == filename:
                source = _extract_source(item, exercise.source)
                return compile_function, (source, item.co_name, item.co_freevars)
            return super().reducer_override(item)

    buffer = io.BytesIO()
    CasePickler(buffer).dump(exercise.cases)
    return buffer.getvalue()


def _extract_source(code: CodeType, module_source: str) -> str:
    """Return the function that `code` was compiled from, as a bare `def` statement."""
    positions = {
        (line, column)
        for line, _, column, end_column in code.co_positions()
        if line and column is not None and end_column
    }

    def count_positions(node: FunctionNode) -> int:
        start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
        return sum(start <= position < end for position in positions)

    candidates = [
        node
        for node in ast.walk(ast.parse(module_source))
        if isinstance(node, FunctionNode)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
    ]
    # Several lambdas can start on one line: take the innermost that spans the instructions.
    node = max(reversed(candidates), key=count_positions)
    # Defaults and annotations are attributes of the function object, not of its code.
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    (definition,) = ast.parse(f"def _function({ast.unparse(node.args)}): pass").body
    assert isinstance(definition, ast.FunctionDef)
    definition.body = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
    return ast.unparse(definition)


def compile_function(source: str, name: str, free_variables: tuple[str, ...]) -> CodeType:
    """Compile a `def` statement inside a scope that binds `free_variables`."""
    module = ast.parse(f"def _scope({', '.join(free_variables)}): pass")
    assert isinstance(module.body[0], ast.FunctionDef)
    module.body[0].body = ast.parse(source).body
    code = compile(module, "<test input>", "exec")
    for _ in ("_scope", "_function"):
        code = next(constant for constant in code.co_consts if isinstance(constant, CodeType))
    return code.replace(co_name=name)
