"""Call an answer on test cases and record each outcome as JSON values.

This module has no access to expected values, so it can run inside the grader's sandbox.
"""

import contextlib
import copy
import io
import linecache
import math
import sys
import traceback
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook.exercises.forbidden_calls import ForbiddenCallMonitor
from mlbook.exercises.values import (
    MAX_TEXT_LENGTH,
    JsonValue,
    iter_leaves,
    to_json_value,
    values_equal,
)

Case = tuple[Any, ...]
OutputCallback = Callable[[str], object]

MAX_OUTPUT_LENGTH = 5_000
TRUNCATION_MARKER = "\n[Output cut here: the limit is {limit:,} characters.]\n"
MAX_DETAIL_LENGTH = 500
# An argument counts as unchanged within this fraction of the largest number in its case, which
# allows for the rounding error of `w[j] += h` followed by `w[j] -= h`.
RESTORED_ARGUMENT_TOLERANCE = 1e-14


@dataclass(frozen=True)
class Outcome:
    """The observable effects of one call."""

    value: JsonValue = None
    error: str = ""  # the type name of the exception, if it raised one
    detail: str = ""  # the exception's message and source line
    mutated_index: int = -1  # the index of an argument that it modified
    forbidden_call: str = ""  # a forbidden library function that it called
    printed: str = ""
    line_number: int | None = None  # the line of the answer that raised


def parse_outcome(fields: Any, argument_count: int) -> Outcome:
    """Rebuild an outcome from an untrusted copy of `vars(outcome)`.

    Raise `KeyError`, `TypeError` or `ValueError` if `fields` is malformed.
    """
    line_number = fields["line_number"]
    return Outcome(
        value=to_json_value(fields["value"]),
        error=str(fields["error"])[:MAX_TEXT_LENGTH],
        detail=str(fields["detail"])[:MAX_DETAIL_LENGTH],
        mutated_index=range(-1, argument_count).index(fields["mutated_index"]) - 1,
        forbidden_call=str(fields["forbidden_call"])[:MAX_TEXT_LENGTH],
        printed=_truncate_output(str(fields["printed"])),
        line_number=line_number if type(line_number) is int else None,
    )


class OutputCapture(io.StringIO):
    """A text stream that keeps the first `limit` characters, and then a truncation marker.

    Everything that it keeps is also passed to `on_output`, as soon as it is written.
    """

    def __init__(
        self, limit: int = MAX_OUTPUT_LENGTH, on_output: OutputCallback | None = None
    ) -> None:
        super().__init__()
        self.limit = limit
        self.on_output = on_output

    def write(self, text: str) -> int:
        remaining_length = self.limit - self.tell()
        if remaining_length >= 0:
            kept_text = text[:remaining_length]
            if len(text) > remaining_length:
                kept_text += TRUNCATION_MARKER.format(limit=self.limit)
            super().write(kept_text)
            if self.on_output:
                self.on_output(kept_text)
        return len(text)

    def close(self) -> None:
        """Stay readable even if the answer closes standard output."""


def _truncate_output(text: str) -> str:
    capture = OutputCapture()
    capture.write(text)
    return capture.getvalue()


def run_cases(
    function: Callable[..., object],
    cases: Iterable[Case],
    forbid: Collection[str] = (),
    on_output: OutputCallback | None = None,
    *,
    suppress_warnings: bool = True,
) -> list[Outcome]:
    """Call `function` on a copy of each case. Only `KeyboardInterrupt` propagates.

    Warnings are never displayed. With `suppress_warnings=False`, the caller's `np.seterr` settings
    and warning filters still apply, and so can turn a warning into an exception.
    """
    with (
        warnings.catch_warnings(record=True, action="ignore" if suppress_warnings else None),
        np.errstate(all="ignore" if suppress_warnings else None),
        _replace_jupyter_exit(function),
    ):
        return [_run_case(function, case, forbid, on_output) for case in cases]


@contextlib.contextmanager
def _replace_jupyter_exit(function: object) -> Iterator[None]:
    """Make `exit()` raise SystemExit. Jupyter's own version would shut the kernel down."""
    namespace = getattr(function, "__globals__", {})
    originals = {
        name: namespace[name]
        for name in ("exit", "quit")
        if type(namespace.get(name)).__name__.endswith("ExitAutocall")
    }
    namespace.update(dict.fromkeys(originals, sys.exit))
    try:
        yield
    finally:
        namespace.update(originals)


def _run_case(
    function: Callable[..., object],
    case: Case,
    forbid: Collection[str],
    on_output: OutputCallback | None,
) -> Outcome:
    arguments = tuple(copy.deepcopy(argument) for argument in case)
    value, error_type, detail, line_number = None, "", "", None
    monitor = ForbiddenCallMonitor(forbid)
    with contextlib.redirect_stdout(OutputCapture(on_output=on_output)) as output:
        try:
            value = to_json_value(monitor.call_function(function, arguments))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            error_type, detail = type(error).__name__, format_error(error)
            line_number, _ = locate_error(error)
    return Outcome(
        value=value,
        error=error_type,
        detail=detail,
        mutated_index=_find_mutated_argument(case, arguments),
        forbidden_call=monitor.first_call,
        printed=output.getvalue(),
        line_number=line_number,
    )


def _find_mutated_argument(case: Case, arguments: Case) -> int:
    """Return the index of the first of `arguments` that differs from `case`, or -1."""
    for index, (original, argument) in enumerate(zip(case, arguments, strict=True)):
        if type(original) is np.ndarray and np.array_equal(original, argument):
            continue
        before, after = to_json_value(original), to_json_value(argument)
        if before == after:
            continue
        numbers = (leaf for leaf in iter_leaves(to_json_value(case)) if isinstance(leaf, float))
        scale = max(map(abs, filter(math.isfinite, numbers)), default=0.0)
        if not values_equal(after, before, atol=RESTORED_ARGUMENT_TOLERANCE * scale):
            return index
    return -1


def register_source(filename: str, source: str) -> list[str]:
    """Add `source` to `linecache`, so that tracebacks can quote it, and return its lines."""
    lines = [f"{line}\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)
    return lines


def locate_error(error: BaseException, filename: str = "") -> tuple[int | None, str]:
    """Return the number and the text of the innermost line of `filename` in the traceback.

    `filename` defaults to the first file in the traceback that is not part of the checker.
    """
    frames = [
        (frame.f_code.co_filename, line_number)
        for frame, line_number in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith(f"{__package__}.")
    ]
    filename = filename or (frames[0][0] if frames else "")
    if line_numbers := [line_number for name, line_number in frames if name == filename]:
        return line_numbers[-1], linecache.getline(filename, line_numbers[-1] or 0).strip()
    if isinstance(error, SyntaxError):
        return error.lineno, (error.text or "").strip()
    return None, ""


def format_error(error: BaseException, filename: str = "") -> str:
    """Return the type and message of `error`, and the line that `locate_error` finds."""
    message = traceback.format_exception_only(error)[-1].strip()[:MAX_TEXT_LENGTH]
    line_number, line = locate_error(error, filename)
    if line_number is None:
        return message
    return f"{message}\n    on line {line_number}: {line[:MAX_TEXT_LENGTH]}".removesuffix(": ")
