"""Grade one notebook: have a worker run it, and score here the values that come back."""

import threading
from dataclasses import replace

from mlbook.classroom.assignment import handout
from mlbook.classroom.assignment.key import Assignment
from mlbook.classroom.execution.backends.base import Sandbox
from mlbook.classroom.execution.limits import TIMED_OUT, Limits
from mlbook.classroom.execution.names import ANY_NAME
from mlbook.classroom.execution.supervisor import Job, RunReport, Supervisor
from mlbook.classroom.grading import student_ids
from mlbook.classroom.grading.changed_questions import NotebookQuestions
from mlbook.classroom.grading.misplaced_answers import find_misplaced_answer
from mlbook.classroom.grading.overflow import may_have_overflowed
from mlbook.classroom.grading.records import GradedAnswer, GradedSubmission, Notebook, NotebookCell
from mlbook.classroom.grading.verdicts import (
    MAX_TEXT_LENGTH,
    SCORING_LOCK,
    create_function_task,
    describe_failure,
    request_review,
    select_answer,
)
from mlbook.exercises.authoring import FunctionExercise, NumberExercise, WrittenExercise
from mlbook.exercises.number_parsing import normalize_number_answer

MAX_CELL_ERRORS = 20
POSSIBLE_OVERFLOW = (
    "involves large numbers, which may have overflowed the sandbox's 32-bit integers"
)


class Grader:
    """Grades notebooks for one assignment, from any number of threads.

    The constructor raises if the sandbox does not start, or if an exercise's solution fails.
    """

    def __init__(self, assignment: Assignment, sandbox: Sandbox, limits: Limits) -> None:
        self.sandbox, self.limits = sandbox, limits
        self.cancelled = threading.Event()
        self.exercises = [
            exercise
            for exercise in assignment.exercises
            if not isinstance(exercise, WrittenExercise)
        ]
        self.setup_code = handout.build_setup_code(assignment)
        self.data_files = assignment.file_contents
        self.function_tasks = {
            exercise.name: create_function_task(exercise)
            for exercise in self.exercises
            if isinstance(exercise, FunctionExercise)
        }
        self.reserved_names = {exercise.name for exercise in self.exercises} | {
            name
            for exercise in self.exercises
            if isinstance(exercise, NumberExercise)
            for name in exercise.parameters
        }
        self.reserved_names |= {"my_data", "make_data", "student_rng", student_ids.ID_VARIABLE}
        self.unsupported_ids = self.find_unsupported_exercises()

    def cancel(self) -> None:
        """Make every call of `grade`, now or later, raise `KeyboardInterrupt`."""
        self.cancelled.set()

    def find_unsupported_exercises(self) -> set[str]:
        """Return the ids of the exercises whose own solution does not pass in the sandbox."""
        cells = [
            NotebookCell("code", handout.build_data_code(exercise) + exercise.solution_code)
            for exercise in self.exercises
        ]
        report = self.run_notebook(Notebook(cells))
        answers = (select_answer(exercise, report, []) for exercise in self.exercises)
        return {answer.exercise.id for answer in answers if not answer.result.passed}

    def run_notebook(self, notebook: Notebook) -> RunReport:
        sources = [cell.source for cell in notebook.cells if cell.kind == "code"]
        id_statement = student_ids.build_id_statement(sources)
        cells = [self.prepare_source(source, id_statement) for source in sources]
        value_names = [
            exercise.name for exercise in self.exercises if exercise.name not in self.function_tasks
        ]
        job = Job(
            cells=[f"{id_statement}\n{self.setup_code}", *cells],
            files={**notebook.files, **self.data_files},
            function_tasks=self.function_tasks,
            value_names=[student_ids.ID_VARIABLE, *value_names],
        )
        return Supervisor(job, self.sandbox, self.limits, self.cancelled).run_job()

    def prepare_source(self, source: str, id_statement: str) -> str:
        """Fill in a blank id, and quote numbers such as `67.6%` as the page's checker does."""
        source = student_ids.BLANK_ID_PATTERN.sub(lambda _: id_statement, source)
        source = source.replace("\r\n", "\n")
        for exercise in self.exercises:
            if isinstance(exercise, NumberExercise):
                is_own_cell = f'my_data("{exercise.id}"' in source
                source = normalize_number_answer(source, exercise.name, accept_bare=is_own_cell)
        return source

    def grade(self, notebook: Notebook) -> GradedSubmission:
        report = self.run_notebook(notebook)
        assigned_ids = student_ids.list_assigned_ids(report.assignments)
        student_id = (assigned_ids or [""])[-1]
        selected = (select_answer(exercise, report, assigned_ids) for exercise in self.exercises)
        answers = [self.explain_answer(answer, notebook, report, student_id) for answer in selected]
        questions = NotebookQuestions(notebook.cells)
        answers = [_request_review_if_changed(answer, questions) for answer in answers]
        notes = student_ids.describe_id_problems(assigned_ids)
        if not report.is_complete:
            notes.append("The notebook was stopped too often, or for too long, to run to its end.")
        notes += [f"{answer.exercise.id}: {answer.note}." for answer in answers if answer.note]
        cell_errors = [
            f"Code cell {failure.cell_number} {failure.description}"[:MAX_TEXT_LENGTH]
            for failure in report.failures[:MAX_CELL_ERRORS]
        ]
        return GradedSubmission(student_id, answers, notes, cell_errors)

    def explain_answer(
        self, answer: GradedAnswer, notebook: Notebook, report: RunReport, student_id: str
    ) -> GradedAnswer:
        """Decide whether a mark is a judgement, and if it is not, name the cause."""
        exercise = answer.exercise
        is_attempted = answer.result.status != "not attempted"
        if is_attempted and isinstance(exercise, FunctionExercise):
            code = "\n".join(cell.source for cell in notebook.cells if cell.kind == "code")
            if limitation := self.sandbox.find_limitation(code):
                return request_review(answer, limitation)
        if answer.result.passed:
            return answer
        if not answer.note:
            answer = self.explain_missing_code(answer, notebook, report)
        if answer.note == TIMED_OUT and self.sandbox.is_emulated:
            return request_review(answer, f"{TIMED_OUT} in a sandbox that is slower than Jupyter")
        if not report.is_complete and not answer.note:
            return request_review(answer, "may be in the part of the notebook that did not run")
        if is_attempted and exercise.id in self.unsupported_ids and not answer.needs_review:
            return request_review(answer, "cannot be judged, as the solution fails in the sandbox")
        if self.sandbox.has_32_bit_integers:
            with SCORING_LOCK:
                if may_have_overflowed(answer, report, student_id):
                    return request_review(answer, POSSIBLE_OVERFLOW)
        return answer

    def explain_missing_code(
        self, answer: GradedAnswer, notebook: Notebook, report: RunReport
    ) -> GradedAnswer:
        """Look for code that holds the answer and did not run."""
        exercise = answer.exercise
        is_attempted = answer.result.status != "not attempted"
        names = {exercise.name} if is_attempted else {exercise.name, ANY_NAME}
        for failure in reversed(report.failures):
            if names.isdisjoint(failure.names):
                continue
            if failure.limitation or (not is_attempted and exercise.name in failure.names):
                return describe_failure(answer, failure)
        if is_attempted:
            return answer
        cell_numbers = report.find_binding_cells(exercise.name)
        with SCORING_LOCK:
            found = find_misplaced_answer(
                exercise, notebook.cells, cell_numbers, self.reserved_names
            )
        return request_review(replace(answer, code=found.source), found.cause) if found else answer


def _request_review_if_changed(answer: GradedAnswer, questions: NotebookQuestions) -> GradedAnswer:
    if answer.result.status == "not attempted" or answer.needs_review:
        return answer
    with SCORING_LOCK:
        part = questions.find_changed_part(answer)
    cause = f"is to another version of the exercise, which differs in its {part}"
    return request_review(answer, cause) if part else answer
