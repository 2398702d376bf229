"""Decide whether a wrong answer may be a right one that overflowed a 32-bit integer array.

numpy reports no overflow inside an array, so this goes by the size of the inputs and constants.
"""

import re

from mlbook.classroom.execution.supervisor import RunReport
from mlbook.classroom.grading.records import GradedAnswer
from mlbook.exercises.authoring import FunctionExercise, NumberExercise
from mlbook.exercises.running import parse_outcome
from mlbook.exercises.scoring import outcomes_equal
from mlbook.exercises.values import iter_leaves, to_json_value

# A product of four integers up to this size, as in the denominator of MCC, fits in 32 bits.
MAX_SAFE_FACTOR = 215
LITERAL_ASSIGNMENT = re.compile(r"\w+\s*=\s*[^A-Za-z_#]*(#.*)?")
# An integer of five digits or more, or a power such as 10**9.
LARGE_CONSTANT_PATTERN = re.compile(r"(?<![\w.])(\d(_?\d){4,}(?![\w.])|\d+ *\*\* *\d)")


def may_have_overflowed(answer: GradedAnswer, report: RunReport, student_id: str) -> bool:
    """Return whether `answer` is wrong in no known way, and only where integers are large."""
    exercise = answer.exercise
    if answer.result.status != "wrong" or answer.result.mistake or answer.note:
        return False
    is_computed = not LITERAL_ASSIGNMENT.fullmatch(answer.code)
    if not (is_computed and isinstance(exercise, NumberExercise | FunctionExercise)):
        return False
    if LARGE_CONSTANT_PATTERN.search(answer.code):
        return True
    if isinstance(exercise, NumberExercise):
        return _has_large_integers(exercise.given(student_id))
    tests = (test for item in report.rank_definitions(exercise.name) for test in item.tests)
    outcomes = next(test.outcomes for test in tests if test.result is answer.result)
    return _fails_only_large_cases(exercise, outcomes)


def _fails_only_large_cases(exercise: FunctionExercise, raw_outcomes: list[object]) -> bool:
    try:
        failed_cases = [
            case
            for case, fields, expected in zip(
                exercise.cases, raw_outcomes, exercise.expected, strict=True
            )
            if not outcomes_equal(exercise, parse_outcome(fields, len(case)), expected)
        ]
    except (KeyError, TypeError, ValueError):  # The student's code can have written the outcomes.
        return False
    return bool(failed_cases) and all(map(_has_large_integers, failed_cases))


def _has_large_integers(inputs: object) -> bool:
    """Return whether `inputs` hold a large integer, or enough values to give a large count."""
    values = list(iter_leaves(to_json_value(inputs)))
    magnitudes = [abs(value) for value in values if isinstance(value, int)]
    return max([len(values), *magnitudes]) > MAX_SAFE_FACTOR
