"""Turn what a worker reported about one answer into its mark, or into a request for review."""

import functools
import re
import threading
from collections.abc import Sequence
from dataclasses import replace

from mlbook.classroom.execution.cases import serialize_cases
from mlbook.classroom.execution.limits import MAX_CODE_LENGTH, TIMED_OUT
from mlbook.classroom.execution.messages import StatementFailed
from mlbook.classroom.execution.supervisor import FunctionTask, RunReport
from mlbook.classroom.grading.records import GradedAnswer
from mlbook.exercises.authoring import Exercise, FunctionExercise, NumberExercise
from mlbook.exercises.checking import make_undefined_result
from mlbook.exercises.running import parse_outcome
from mlbook.exercises.scoring import UNREADABLE_ANSWER, Result, score_outcomes, score_value
from mlbook.exercises.values import format_value, to_json_value

# An exercise's own functions run with warnings, output and directory changed for all threads,
# and its `starter` calls `ast.parse`, which is not thread-safe in Python 3.11.
SCORING_LOCK = threading.Lock()
MAX_OTHER_IDS = 3
MAX_TEXT_LENGTH = 500


def create_function_task(exercise: FunctionExercise) -> FunctionTask:
    _ = exercise.expected  # raises `SolutionError` before any notebook runs
    score = functools.partial(_score_raw_outcomes, exercise)
    return FunctionTask(serialize_cases(exercise), tuple(exercise.forbid), score)


def _score_raw_outcomes(exercise: FunctionExercise, raw_outcomes: list[object]) -> Result:
    try:
        pairs = zip(raw_outcomes, exercise.cases, strict=True)
        outcomes = [parse_outcome(fields, len(case)) for fields, case in pairs]
    except (KeyError, TypeError, ValueError):
        return Result("wrong", "What your function returned could not be read.")
    with SCORING_LOCK:
        return score_outcomes(exercise, outcomes)


def select_answer(exercise: Exercise, report: RunReport, assigned_ids: list[str]) -> GradedAnswer:
    if isinstance(exercise, FunctionExercise):
        return _select_function(exercise, report)
    with SCORING_LOCK:
        return _select_value(exercise, report, assigned_ids)


def _select_function(exercise: FunctionExercise, report: RunReport) -> GradedAnswer:
    """Grade the student's last own definition, which is right if either of its tests passed."""
    tested = [item for item in report.rank_definitions(exercise.name) if item.tests]
    if not tested:
        return GradedAnswer(exercise, make_undefined_result(exercise))
    definition = next((item for item in tested if item.is_attempted), tested[0])
    # Without a pass, show the test that came closest. The other may only lack a helper.
    best_test = min(
        definition.tests, key=lambda test: (not test.result.passed, _rank_error(test.result))
    )
    answer = GradedAnswer(exercise, best_test.result, definition.event.code[:MAX_CODE_LENGTH])
    limitations = [test.limitation for test in definition.tests]
    first_id, last_id = (definition.tests[index].result.mistake_id for index in (0, -1))
    if first_id == "raises-NameError" and last_id != first_id and last_id.startswith("raises-"):
        limitations.append("needs a name from a later cell, which may have changed by the end")
    return _apply_limitations(answer, limitations)


def _rank_error(result: Result) -> int:
    if result.status == "not attempted" or result.mistake_id == "raises-NameError":
        return 2
    return int(result.mistake_id.startswith("raises-"))


def _select_value(exercise: Exercise, report: RunReport, assigned_ids: list[str]) -> GradedAnswer:
    """Grade the last value assigned. The hand-out's blank is not a value."""
    student_id = (assigned_ids or [""])[-1]
    for event in reversed(report.assignments):
        if event.name != exercise.name:
            continue
        value = to_json_value(event.value)
        result = score_value(exercise, value, student_id)
        if result.status == "not attempted":
            continue
        answer = GradedAnswer(exercise, result, event.code[:MAX_CODE_LENGTH])
        if result.mistake_id == UNREADABLE_ANSWER:
            expected = (
                "one number" if isinstance(exercise, NumberExercise) else "one of the options"
            )
            return replace(
                answer, note=f"{format_value(value)} is not {expected}", needs_review=True
            )
        if isinstance(exercise, NumberExercise) and not (result.passed or result.mistake):
            for other_id in ["", *assigned_ids[-MAX_OTHER_IDS - 1 : -1]]:
                if score_value(exercise, value, other_id).passed:
                    return _describe_other_id(answer, other_id)
        return _apply_limitations(answer, [event.limitation])
    return GradedAnswer(exercise, score_value(exercise, None))


def _describe_other_id(answer: GradedAnswer, other_id: str) -> GradedAnswer:
    label = f"the student id {other_id}" if other_id else "a blank student id"
    message = f"This is the answer for the numbers shown with {label}, which are not yours."
    result = replace(answer.result, message=message, mistake_id="other-student-id")
    return replace(answer, result=result, note=f"right only for {label}", needs_review=True)


def describe_failure(answer: GradedAnswer, failure: StatementFailed) -> GradedAnswer:
    message = "The code that defines your answer failed."
    detail = f"It {failure.description}"[:MAX_TEXT_LENGTH]
    result = Result("wrong", message, detail, mistake_id="did-not-run")
    code = failure.code[:MAX_CODE_LENGTH]
    error_name = re.match(r"raised (\w+)", failure.description[:MAX_TEXT_LENGTH])
    note = f"its code raised {error_name[1]}" if error_name else "its code did not run"
    answer = GradedAnswer(answer.exercise, result, code, note)
    return _apply_limitations(answer, [failure.limitation])


def _apply_limitations(answer: GradedAnswer, limitations: Sequence[str]) -> GradedAnswer:
    """Note what the sandbox denied to a failed answer. Only its own timeout is a judgement."""
    limitations = list(filter(None, limitations))
    if answer.result.passed or not limitations:
        return answer
    if set(limitations) == {TIMED_OUT}:
        return replace(answer, note=TIMED_OUT)
    return request_review(answer, next(item for item in limitations if item != TIMED_OUT))


def request_review(answer: GradedAnswer, cause: str) -> GradedAnswer:
    cause = " ".join(cause.split())[:MAX_TEXT_LENGTH]
    detail = "" if answer.result.passed else answer.result.detail
    result = Result("needs review", f"Your answer {cause}.", detail)
    result = replace(result, failing_input=answer.result.failing_input)
    return replace(answer, result=result, note=cause, needs_review=True)
