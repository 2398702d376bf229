"""Run code cells as a notebook does: prints, the last expression, and tracebacks."""

import ast
import contextlib
import copy
import dataclasses
import pprint
import symtable
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from mlbook.exercises.running import OutputCapture, register_source
from mlbook.table import Table

Namespace = dict[str, Any]
EventCallback = Callable[[dict[str, Any]], None]
OutputCallback = Callable[[str], object]

MAX_OUTPUT_LENGTH = 20_000
# The lessons use these, and they have no WebAssembly wheel on PyPI.
MISSING_PACKAGES = {
    "matplotlib": "matplotlib",
    "pandas": "pandas",
    "scipy": "SciPy",
    "sklearn": "scikit-learn",
    "statsmodels": "statsmodels",
}


@dataclass
class CellOutcome:
    """What a cell did. `status` is "ok", "error" or "missing package"."""

    status: str = "ok"
    message: str = ""
    detail: str = ""  # the traceback
    line_number: int | None = None
    printed: str = ""
    value: str = ""  # the last expression, as text
    table: str = ""  # the last expression as HTML, if it is a Table
    package: str = ""
    undefined_name: str = ""  # the name in a NameError


def create_output_callback(emit: EventCallback) -> OutputCallback:
    return lambda text: emit({"printed": text}) if text else None


def evaluate_source(source: str, filename: str, namespace: Namespace) -> object:
    """Execute `source`, and return the value of its last statement if that is an expression."""
    statements = ast.parse(source, filename).body
    if statements and isinstance(last := statements[-1], ast.Expr):
        exec(compile(ast.Module(statements[:-1], []), filename, "exec"), namespace)
        value = eval(compile(ast.Expression(last.value), filename, "eval"), namespace)
        return None if source.rstrip().endswith(";") else value
    exec(compile(ast.Module(statements, []), filename, "exec"), namespace)
    return None


def truncate_text(text: str) -> str:
    capture = OutputCapture(MAX_OUTPUT_LENGTH)
    capture.write(text)
    return capture.getvalue()


def describe_error(error: BaseException, filename: str) -> CellOutcome:
    """Describe an exception by the frames that are in the reader's cells."""
    if isinstance(error, ModuleNotFoundError) and (
        package := MISSING_PACKAGES.get(str(error.name).partition(".")[0])
    ):
        return CellOutcome("missing package", f"This code needs {package}.", package=package)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [f for f in report.stack if f.filename.startswith(("<cell", filename))]
    line_numbers = [frame.lineno for frame in report.stack if frame.filename == filename]
    if isinstance(error, SyntaxError) and error.filename == filename:
        line_numbers.append(error.lineno)
    line_number = line_numbers[-1] if line_numbers else None
    return CellOutcome(
        "error",
        f"`{type(error).__name__}`" + (f" on line {line_number}." if line_number else "."),
        truncate_text("".join(report.format(chain=False)).rstrip()),
        line_number,
        undefined_name=(error.name or "") if isinstance(error, NameError) else "",
    )


def run_cell(
    source: str, filename: str, namespace: Namespace, on_output: OutputCallback | None = None
) -> CellOutcome:
    """Run one cell in `namespace`. No exception propagates."""
    register_source(filename, source)
    output = OutputCapture(MAX_OUTPUT_LENGTH, on_output)
    outcome = CellOutcome()
    try:
        with (
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
            warnings.catch_warnings(),
        ):
            value = evaluate_source(source, filename, namespace)
        if isinstance(value, Table):
            outcome.table = value._repr_html_()
        elif value is not None:
            text = (
                repr(value) if isinstance(value, str) else pprint.pformat(value, sort_dicts=False)
            )
            outcome.value = truncate_text(text)
    except BaseException as error:
        outcome = describe_error(error, filename)
    outcome.printed = output.getvalue()
    return outcome


def copy_namespace(namespace: Namespace) -> Namespace:
    """Deep-copy the values, preserving aliases. One that cannot be copied is shared."""
    memo: dict[int, Any] = {}
    copied = dict(namespace)
    for name, value in namespace.items():
        if name != "__builtins__" and not isinstance(value, ModuleType):
            with contextlib.suppress(Exception):
                copied[name] = copy.deepcopy(value, memo)
    return copied


@dataclass
class Checkpoint:
    """The state after a cell. `missing_names` maps a name to the package that it depends on."""

    source: str
    status: str
    namespace: Namespace
    missing_names: dict[str, str] = field(default_factory=dict)


class LessonSession:
    """The namespace of a lesson page.

    A cell always starts from the state that the cells above it leave, however often and in
    whatever order the reader runs them. Checkpoints save running those cells again.
    """

    def __init__(self) -> None:
        # Functions keep a reference to this dictionary, so it is refilled and never replaced.
        self.namespace: Namespace = {}
        self.checkpoints = [Checkpoint("", "ok", {"__name__": "__main__"})]

    def run_cells(self, emit: EventCallback, sources: list[str]) -> dict[str, Any]:
        """Run the last of `sources`, after those before it that have no current checkpoint."""
        target_index = len(sources) - 1
        start_index = 0
        for checkpoint, source in zip(self.checkpoints[1:], sources[:-1], strict=False):
            if checkpoint.source != source:
                break
            start_index += 1
        self.namespace.clear()
        self.namespace.update(copy_namespace(self.checkpoints[start_index].namespace))
        for index in range(start_index, target_index):
            emit({"running_index": index})
            outcome = self.run_and_checkpoint(index, sources[index])
            emit({"finished_index": index, "outcome": dataclasses.asdict(outcome)})
        emit({"running_index": target_index})
        outcome = self.run_and_checkpoint(target_index, sources[-1], create_output_callback(emit))
        statuses = [checkpoint.status for checkpoint in self.checkpoints[1 : target_index + 1]]
        failed_indices = [index for index, status in enumerate(statuses) if status == "error"]
        return dataclasses.asdict(outcome) | {"failed_indices": failed_indices}

    def run_and_checkpoint(
        self, index: int, source: str, on_output: OutputCallback | None = None
    ) -> CellOutcome:
        missing_names = dict(self.checkpoints[index].missing_names)
        outcome = run_cell(source, f"<cell {index + 1}>", self.namespace, on_output)
        if package := missing_names.get(outcome.undefined_name):
            message = f"`{outcome.undefined_name}` comes from a cell above that needs {package}."
            outcome = CellOutcome("missing package", message, package=package)
        if outcome.package:
            for symbol in symtable.symtable(source, "<cell>", "exec").get_symbols():
                # An older value of a name that this cell assigns would give a wrong result.
                if symbol.is_assigned():
                    self.namespace.pop(symbol.get_name(), None)
                if symbol.is_assigned() or symbol.is_imported():
                    missing_names[symbol.get_name()] = outcome.package
        checkpoint = Checkpoint(
            source, outcome.status, copy_namespace(self.namespace), missing_names
        )
        later = self.checkpoints[index + 1 :]
        # Running an unchanged cell again leaves the checkpoints below it valid.
        retained = later[1:] if later and later[0].source == source else []
        self.checkpoints[index + 1 :] = [checkpoint, *retained]
        return outcome
