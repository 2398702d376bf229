"""Run a notebook in a worker, and test each function after its cell and again at the end.

A step that loops, crashes or fills the memory ends its worker. A new worker then runs the notebook
without that step. This needs neither fork nor signals, so it is the same in every sandbox.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mlbook.classroom.execution import messages
from mlbook.classroom.execution.backends.base import Sandbox
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.execution.process import (
    NotebookTimeoutError,
    StepStoppedError,
    WorkerProcess,
)
from mlbook.exercises.scoring import Result

MAX_WORKERS_PER_NOTEBOOK = 40
# The steps that finish may together use the timeout this many times, and twice for each function.
BUDGET_TIMEOUT_COUNT = 20


@dataclass(frozen=True)
class FunctionTask:
    """How to test one function. `score_outcomes` stays in the supervisor's process."""

    pickled_cases: bytes
    forbid: tuple[str, ...]
    score_outcomes: Callable[[list[object]], Result]


@dataclass(frozen=True)
class Job:
    cells: Sequence[str]  # the set-up, then the code cells
    files: dict[str, bytes]
    function_tasks: dict[str, FunctionTask]  # by name
    value_names: list[str]


@dataclass(frozen=True)
class FunctionTest:
    result: Result
    limitation: str
    outcomes: list[object] = field(default_factory=list)  # none if the test was stopped


@dataclass
class Definition:
    event: messages.FunctionDefined
    tests: list[FunctionTest] = field(default_factory=list)

    @property
    def is_attempted(self) -> bool:
        return any(test.result.status != "not attempted" for test in self.tests)

    @property
    def has_passed(self) -> bool:
        return any(test.result.passed for test in self.tests)


@dataclass
class RunReport:
    """What the last worker reported, in order. A student's code can have written any of it."""

    definitions: list[Definition] = field(default_factory=list)
    assignments: list[messages.ValueAssigned] = field(default_factory=list)
    failures: list[messages.StatementFailed] = field(default_factory=list)
    is_complete: bool = False

    def find_binding_cells(self, name: str) -> set[int]:
        """Return the numbers of the cells that defined `name` or assigned it a value."""
        numbers = {event.cell_number for event in self.assignments if event.name == name}
        return numbers | {item.event.cell_number for item in self.rank_definitions(name)}

    def rank_definitions(self, name: str) -> list[Definition]:
        """Return the definitions of `name`: the student's own, last first, then libraries'."""
        definitions = [item for item in reversed(self.definitions) if item.event.name == name]
        return sorted(definitions, key=lambda item: not item.event.is_own)


class Supervisor:
    """Runs one job, with as many workers as it takes."""

    def __init__(
        self, job: Job, sandbox: Sandbox, limits: Limits, cancelled: threading.Event
    ) -> None:
        self.job, self.sandbox, self.limits, self.cancelled = job, sandbox, limits, cancelled
        self.stopped_steps: dict[str, str] = {}
        self.finished_tests: dict[str, FunctionTest] = {}  # by step id

    def run_job(self) -> RunReport:
        timeout_count = BUDGET_TIMEOUT_COUNT + 2 * len(self.job.function_tasks)
        budget_seconds = self.limits.timeout_seconds * timeout_count
        for _ in range(MAX_WORKERS_PER_NOTEBOOK):
            report = RunReport()
            worker = WorkerProcess(self.sandbox, self.limits, budget_seconds, self.cancelled)
            try:
                with worker:
                    self.run_notebook(worker, report)
                break
            except StepStoppedError as error:
                self.stopped_steps[error.step_id] = error.reason
                budget_seconds = worker.budget_seconds
            except NotebookTimeoutError:
                break
        return report

    def run_notebook(self, worker: WorkerProcess, report: RunReport) -> None:
        job = self.job
        request = messages.Initialize(
            list(job.function_tasks), job.value_names, job.files, self.stopped_steps, self.limits
        )
        list(worker.send_request("initialize", request))
        for number, source in enumerate(job.cells):
            for definition in self.run_cell(worker, report, messages.RunCell(number, source)):
                if definition.event.is_own:
                    self.test_definition(worker, definition, "after its cell")
        for name in job.function_tasks:
            for definition in report.rank_definitions(name):
                if not definition.has_passed:
                    self.test_definition(worker, definition, "at the end")
                if definition.is_attempted:  # A stub does not replace an answer above it.
                    break
        report.is_complete = True

    def run_cell(
        self, worker: WorkerProcess, report: RunReport, request: messages.RunCell
    ) -> list[Definition]:
        """Add a cell's events to `report`, and return the definitions among them."""
        definition_count = len(report.definitions)
        for event in worker.send_request(str(request.number), request):
            match event:
                case messages.FunctionDefined() if event.name in self.job.function_tasks:
                    report.definitions.append(Definition(event))
                case messages.ValueAssigned():
                    report.assignments.append(event)
                case messages.StatementFailed():
                    report.failures.append(event)
        return report.definitions[definition_count:]

    def test_definition(
        self,
        worker: WorkerProcess,
        definition: Definition,
        point: Literal["after its cell", "at the end"],
    ) -> None:
        name, defining_step_id = definition.event.name, definition.event.step_id
        step_id = f"{name} of {defining_step_id} {point}"
        if reason := self.stopped_steps.get(step_id):
            result = Result("wrong", f"Your answer {reason}.", mistake_id=reason.replace(" ", "-"))
            definition.tests.append(FunctionTest(result, reason))
            return
        if step_id not in self.finished_tests:
            task = self.job.function_tasks[name]
            request = messages.CallFunction(name, defining_step_id, task.pickled_cases, task.forbid)
            reply = messages.FunctionCalled([], "")
            for event in worker.send_request(step_id, request):
                if isinstance(event, messages.FunctionCalled):
                    reply = event
            # Most wrong answers do the same at both points, and need one diagnosis.
            repeated = [test for test in definition.tests if test.outcomes == reply.outcomes]
            result = repeated[0].result if repeated else task.score_outcomes(reply.outcomes)
            self.finished_tests[step_id] = FunctionTest(result, reply.limitation, reply.outcomes)
        definition.tests.append(self.finished_tests[step_id])
