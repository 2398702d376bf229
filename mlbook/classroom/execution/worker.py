"""The process that runs one student's notebook, and answers the supervisor's requests.

It announces each step before it starts, so that the supervisor can attribute a timeout or a crash.
"""

import ast
import contextlib
import functools
import gc
import json
import os
import pickle
import site
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

import mlbook.exercises
from mlbook.classroom.execution import messages, names
from mlbook.classroom.execution.limitations import (
    INTEGER_OVERFLOW,
    describe_limitation,
    find_error_type,
)
from mlbook.classroom.execution.limits import MAX_CODE_LENGTH, MAX_PROCESSES, Limits
from mlbook.classroom.execution.shell import Statement, create_shell
from mlbook.exercises.running import format_error, run_cases
from mlbook.exercises.values import to_json_value

# A statement is left out once this many with the same calls have been stopped: a function that
# loops would otherwise cost a timeout and a restart at each of its uses.
MAX_REPEATED_STOPS = 2


class Worker:
    def __init__(self, event_stream: BinaryIO) -> None:
        self.event_stream = event_stream
        self.process_id = os.getpid()
        self.working_directory = os.getcwd()
        self.shell = create_shell(self.run_statement)
        self.shell.events.register("post_run_cell", self.report_syntax_error)
        self.graph = names.DependencyGraph()
        self.functions: dict[tuple[str, str], Callable[..., object]] = {}  # by name and step id
        self.last_functions: dict[str, object] = {}
        self.last_values: dict[str, str] = {}  # as JSON
        self.stopped_calls: list[tuple[set[Any], str]] = []  # functions called, and the reason
        self.step_path = [0, 0]  # the cell number, then a statement index for each nested cell
        self.has_overflowed = False

    def send_event(self, event: messages.Event) -> None:
        if os.getpid() != self.process_id:  # a child that the notebook forked
            os._exit(0)
        self.event_stream.write(messages.encode_event(event))
        self.event_stream.flush()

    def handle_request(self, request: messages.Request) -> None:
        match request:
            case messages.Initialize():
                self.initialize(request)
            case messages.RunCell(number, source):
                self.run_cell(number, source)
            case messages.CallFunction():
                self.call_function(request)

    def initialize(self, request: messages.Initialize) -> None:
        self.settings = request
        _set_resource_limits(request.limits)
        for name, content in request.files.items():
            path = Path(self.working_directory, name).resolve()
            # A file that cannot be written is reported as missing by the code that reads it.
            with contextlib.suppress(OSError):
                if path.is_relative_to(self.working_directory):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
        if sys.platform == "emscripten":
            np.seterr(over="call")
            np.seterrcall(lambda *_: setattr(self, "has_overflowed", True))

    def run_cell(self, number: int, source: str) -> None:
        self.step_path = [number, 0]
        if sys.stdout.closed or sys.stderr.closed:
            _silence_output()
        # The import system caches directory listings, and the last cell may have written a module.
        sys.path_importer_cache.pop(os.getcwd(), None)
        if reason := self.settings.stopped_steps.get(str(number)):
            self.send_failure(reason, source, names.match_bound_names(source), reason)
        else:
            self.shell.run_cell(source, store_history=number > 0)  # type: ignore[no-untyped-call]

    def report_syntax_error(self, result: Any) -> None:
        if result and (error := result.error_before_exec):
            source, message = result.info.raw_cell, format_error(error.with_traceback(None))
            limitation = describe_limitation(type(error), message)
            bound_names = names.match_bound_names(source)
            self.send_failure(f"raised {message}", source, bound_names, limitation)

    async def run_statement(self, statement: Statement) -> bool:
        """Run a statement and report what it did. Return whether its cell ends there."""
        step_id = self.send_step_started()
        self.has_overflowed = False
        error = None
        limitation = self.find_stop_reason(statement, step_id)
        if not limitation:
            self.step_path.append(0)
            error = await statement.run()
            if self.step_path.pop():  # It ran a nested cell, whose steps have been announced since.
                self.send_step_started()
        self.step_path[-1] += 1
        if isinstance(error, MemoryError):
            self.send_event(messages.MemoryExhausted())  # The supervisor restarts without it.
        if error is not None:
            cause = error.__cause__ if type(error) is Exception and error.__cause__ else error
            limitation = describe_limitation(type(cause), format_error(cause))
        elif self.has_overflowed:
            limitation = INTEGER_OVERFLOW
        inherited = self.graph.find_limitation(names.find_read_names(statement.node))
        if isinstance(error, NameError):
            inherited = inherited or self.graph.find_limitation([names.ANY_NAME])
        self.graph.add_statement(statement.node, limitation)
        self.report_answers(statement, step_id, limitation or inherited)
        if error is None and limitation in ("", INTEGER_OVERFLOW):
            return False
        # An error that the sandbox caused would not have ended the cell on the student's computer.
        ends_cell = not (limitation or inherited)
        nodes = [statement.node, *(statement.following if ends_cell else [])]
        self.send_failure(
            limitation if error is None else f"raised {format_error(error, statement.filename)}",
            statement.get_code(with_following=ends_cell),
            {name for node in nodes for name in names.find_bound_names(node)},
            limitation or inherited,
        )
        return ends_cell

    def send_step_started(self) -> str:
        step_id = ".".join(map(str, self.step_path))
        self.send_event(messages.StepStarted(step_id))
        return step_id

    def find_stop_reason(self, statement: Statement, step_id: str) -> str:
        """Return the reason for leaving a statement out, or "" to run it."""
        reason = self.settings.stopped_steps.get(step_id, "")
        if not (reason or self.stopped_calls):
            return ""
        called = (
            self.shell.user_ns.get(node.func.id)
            for node in names.walk_scope(statement.node)
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        )
        functions = {item.__code__ for item in called if hasattr(item, "__code__")}
        if reason:
            self.stopped_calls.append((functions, reason))
            return reason
        reasons = [reason for calls, reason in self.stopped_calls if calls and calls <= functions]
        return f"calls a function that {reasons[0]}" if len(reasons) >= MAX_REPEATED_STOPS else ""

    def send_failure(self, description: str, code: str, bound: set[str], limitation: str) -> None:
        cell_number, code = self.step_path[0], code[:MAX_CODE_LENGTH]
        self.send_event(
            messages.StatementFailed(cell_number, description, code, sorted(bound), limitation)
        )

    def report_answers(self, statement: Statement, step_id: str, limitation: str) -> None:
        """Report each watched name that the statement has changed."""
        namespace, cell_number = self.shell.user_ns, self.step_path[0]
        code = statement.get_code()[:MAX_CODE_LENGTH]
        for name in self.settings.function_names:
            function = namespace.get(name)
            if callable(function) and function is not self.last_functions.get(name):
                self.functions[name, step_id] = self.last_functions[name] = function
                is_own = self.is_own_function(function)
                self.send_event(messages.FunctionDefined(name, cell_number, step_id, code, is_own))
        for name in filter(namespace.__contains__, self.settings.value_names):
            try:
                value = to_json_value(namespace[name])
            except Exception:  # from the object's own `__array__`, `__float__` or the like
                value = f"<{type(namespace[name]).__name__}>"
            if self.last_values.get(name) != (encoded := json.dumps(value)):
                self.last_values[name] = encoded
                self.send_event(messages.ValueAssigned(name, cell_number, code, value, limitation))

    def is_own_function(self, function: object) -> bool:
        """Return whether a callable comes from the notebook or from a file beside it."""
        while isinstance(function, functools.partial):
            function = function.func
        module = sys.modules.get(str(getattr(function, "__module__", "")))
        path = Path(getattr(module, "__file__", None) or "/")
        return module is self.shell.user_module or path.is_relative_to(self.working_directory)

    def call_function(self, request: messages.CallFunction) -> None:
        function = self.functions[request.name, request.step_id]
        try:
            cases = pickle.loads(request.pickled_cases)
        except ImportError as error:
            self.send_event(
                messages.FunctionCalled([], describe_limitation(type(error), str(error)))
            )
            return
        self.has_overflowed = False
        with self.shell.builtin_trap:  # provides `display` and `get_ipython`
            outcomes = run_cases(function, cases, request.forbid, suppress_warnings=False)
        errors = {outcome.error: outcome.detail for outcome in outcomes if outcome.error}
        limitations = [
            *(describe_limitation(find_error_type(name), text) for name, text in errors.items()),
            self.graph.find_limitation(self.graph.dependencies.get(request.name, ())),
            self.graph.find_limitation([names.ANY_NAME]) if "NameError" in errors else "",
            INTEGER_OVERFLOW if self.has_overflowed else "",
        ]
        limitation = next(filter(None, limitations), "")
        self.send_event(messages.FunctionCalled(list(map(vars, outcomes)), limitation))


def _silence_output() -> None:
    sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115


def _set_resource_limits(limits: Limits) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limits.address_space_bytes,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if os.getpid() <= 2:  # in a new namespace, where no other process counts against the limit
            resource.setrlimit(resource.RLIMIT_NPROC, (MAX_PROCESSES, MAX_PROCESSES))


def _replace_course_functions() -> None:
    """Replace the functions that need the bank. Code that waits for `check` to pass goes on."""
    vars(mlbook.exercises).update(
        dict.fromkeys(["hint", "quiz", "solution"], lambda *arguments, **options: None),
        check=lambda *arguments, **options: mlbook.exercises.Result("passed", ""),
    )


def create_worker(event_stream: BinaryIO) -> Worker:
    """Create a worker in a new working directory, from which the notebook can import."""
    os.mkdir("work")
    os.chdir("work")
    package_indices = (index for index, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(package_indices, len(sys.path)), "")  # as in a kernel
    site.setquit()
    site.sethelper()
    _replace_course_functions()
    return Worker(event_stream)


def main() -> None:
    """Read requests from standard input and write events to standard output, until killed."""
    with open(os.dup(1), "wb") as event_stream, open(os.dup(0), "rb") as request_stream:
        worker = create_worker(event_stream)
        for descriptor in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        _silence_output()
        # Collection is off during start-up, which creates many objects and frees few.
        gc.freeze()
        gc.enable()
        while True:
            worker.send_event(messages.Ready())
            worker.handle_request(pickle.load(request_stream))
