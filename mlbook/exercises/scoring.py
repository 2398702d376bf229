"""Decide from JSON values whether an answer is right, and explain it when it is not.

No student's code runs here, so the grader can call this module outside its sandbox.
"""

import inspect
import math
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

import numpy as np

from mlbook.exercises.authoring import (
    ChoiceExercise,
    Exercise,
    FunctionExercise,
    NumberExercise,
    WrittenExercise,
)
from mlbook.exercises.number_parsing import NumberFormatError, parse_number
from mlbook.exercises.running import Case, Outcome
from mlbook.exercises.values import (
    JsonValue,
    describe_shape,
    format_value,
    iter_leaves,
    to_json_value,
    values_equal,
)

Status = Literal["passed", "wrong", "not attempted", "needs review"]
STATUS_LABELS = {
    "passed": "Correct.",
    "wrong": "Not yet.",
    "not attempted": "Not attempted.",
    "needs review": "Not marked.",
}

# The `mistake_id` of a number or a choice that cannot be parsed, or is ambiguous.
UNREADABLE_ANSWER = "unreadable-answer"
# An answer matches a known mistake when their outcomes agree on this fraction of the cases where
# either fails. It is below 1 so that a second error on an edge case does not hide the first.
MISTAKE_MATCH_THRESHOLD = 0.75
# Half a unit in the last decimal place, with a margin so that a tie may be rounded either way.
HALF_UNIT = 0.500001
# Enough significant digits to print any float exactly.
EXACT_DIGITS = 17
PERCENTAGE_PATTERN = re.compile(r"per ?cent|in %|\(%\)", re.IGNORECASE)


@dataclass(frozen=True)
class Result:
    """The verdict on an answer. `str(result)` is the feedback as plain text."""

    status: Status
    """One of "passed", "wrong", "not attempted" and, for a written answer, "needs review"."""
    message: str
    """The finding, in a sentence or two."""
    detail: str = ""
    """The evidence, laid out for a fixed-width font."""
    mistake: str = ""
    """The message of the known mistake that was recognised, if any."""
    printed: str = ""
    """What the answer printed, with a marker where it is truncated."""
    mistake_id: str = ""
    """A key for grouping wrong answers: the name of the known mistake's function, or a category
    such as "raises-TypeError", "wrong-value" or "option-b"."""
    failing_input: str = ""
    """The smallest input on which a function shows the mistake, one argument to a line."""
    line_number: int | None = None
    """The line of the answer that raised an exception, counted from 1."""

    @property
    def passed(self) -> bool:
        """Whether the answer is right."""
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return f"{STATUS_LABELS[self.status]} {self.message}\n\n{self.detail}".strip()

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's value, since `check` has printed the feedback."""


class Diagnosis(NamedTuple):
    """The cause of a wrong answer."""

    mistake_id: str
    message: str
    is_known_mistake: bool = False

    def to_result(
        self, detail: str = "", failing_input: str = "", line_number: int | None = None
    ) -> Result:
        """Return the "wrong" result that reports this diagnosis."""
        return Result(
            "wrong",
            self.message,
            detail,
            mistake=self.message if self.is_known_mistake else "",
            mistake_id=self.mistake_id,
            failing_input=failing_input,
            line_number=line_number,
        )


def score_outcomes(exercise: FunctionExercise, outcomes: list[Outcome]) -> Result:
    """Score the outcomes of a function on `exercise.cases`.

    Raise `SolutionError` if the exercise's own solution fails.
    """
    failed_indices = _find_differing_cases(exercise, outcomes, exercise.expected)
    if all(outcome.error == "NotImplementedError" for outcome in outcomes):
        return Result("not attempted", "Replace `raise NotImplementedError` with your code.")
    if call := next((outcome.forbidden_call for outcome in outcomes if outcome.forbidden_call), ""):
        message = f"Your function calls {call}, which does the work that you are asked to do."
        return Diagnosis("forbidden-call", f"{message} Work it out without that call.").to_result()
    if not failed_indices:
        return Result("passed", f"`{exercise.name}` is right on all {len(outcomes)} inputs.")
    stub_outcomes = exercise.stub_outcomes
    if stub_outcomes and not _find_differing_cases(exercise, outcomes, stub_outcomes):
        return Result("not attempted", "The function still behaves like the code you were given.")

    known_mistake, candidate_indices = _match_known_mistake(exercise, outcomes, failed_indices)
    index = min(sorted(candidate_indices), key=lambda index: _count_values(exercise.cases[index]))
    diagnosis = (
        known_mistake
        or _diagnose_call(exercise, outcomes, index)
        or _diagnose_constant_factor(outcomes, exercise.expected)
        or Diagnosis("wrong-value", "Your function returns a wrong value.")
    )
    arguments = zip(exercise.parameters, exercise.cases[index], strict=False)
    assignments = [f"{name} = {_format_argument(value)}" for name, value in arguments]
    lines = [
        f"It fails on {len(failed_indices)} of {len(outcomes)} inputs. "
        "The smallest that shows this:",
        *(f"    {assignment}" for assignment in assignments),
        f"Expected: {format_value(exercise.expected[index].value)}",
        _format_outcome(outcomes[index]),
    ]
    return diagnosis.to_result(
        "\n".join(lines), "\n".join(assignments), outcomes[index].line_number
    )


def outcomes_equal(exercise: FunctionExercise, actual: Outcome, expected: Outcome) -> bool:
    """Return whether two calls behave alike, within the exercise's tolerances."""
    return (
        actual.error == expected.error
        and actual.mutated_index == expected.mutated_index
        and values_equal(actual.value, expected.value, exercise.rtol, exercise.atol)
    )


def _find_differing_cases(
    exercise: FunctionExercise, actual: list[Outcome], expected: list[Outcome]
) -> set[int]:
    pairs = enumerate(zip(actual, expected, strict=True))
    return {index for index, pair in pairs if not outcomes_equal(exercise, *pair)}


def _count_values(case: Case) -> int:
    return sum(1 for _ in iter_leaves(to_json_value(case)))


def _match_known_mistake(
    exercise: FunctionExercise, outcomes: list[Outcome], failed_indices: set[int]
) -> tuple[Diagnosis | None, set[int]]:
    """Return the known mistake most similar to the answer, and the failed cases that it matches."""
    candidates = []
    for mistake, mistake_outcomes in zip(exercise.mistakes, exercise.mistake_outcomes, strict=True):
        matched = failed_indices - _find_differing_cases(exercise, outcomes, mistake_outcomes)
        union = failed_indices | _find_differing_cases(
            exercise, mistake_outcomes, exercise.expected
        )
        if (similarity := len(matched) / len(union)) >= MISTAKE_MATCH_THRESHOLD:
            candidates.append((similarity, Diagnosis(mistake.name, mistake.message, True), matched))
    if not candidates:
        return None, failed_indices
    return max(candidates, key=lambda candidate: candidate[0])[1:]


def _diagnose_call(
    exercise: FunctionExercise, outcomes: list[Outcome], index: int
) -> Diagnosis | None:
    """Diagnose the call on case `index`, if it has a fault other than a wrong value."""
    outcome = outcomes[index]
    if outcome.error == "SystemExit":
        message = "Your function tries to exit Python. Use `return` to hand back the result."
        return Diagnosis("raises-SystemExit", message)
    if outcome.error:
        return Diagnosis(f"raises-{outcome.error}", f"Your function raises {outcome.error}.")
    if outcome.mutated_index >= 0:
        name = exercise.parameters[min(outcome.mutated_index, len(exercise.parameters) - 1)]
        message = f"Your function changes its input `{name}`, which the caller still needs."
        return Diagnosis("modifies-input", f"{message} Copy it.")
    if outcome.value is None:
        none_count = sum(other.value is None and not other.error for other in outcomes)
        if none_count == len(outcomes):
            message = "Your function returns nothing. It needs a `return`: printing is not enough."
            return Diagnosis("no-return", message)
        return Diagnosis(
            "sometimes-returns-none",
            f"Your function returns None on {none_count} of {len(outcomes)} inputs. Follow the "
            "one below through your code: every branch must end by returning a value.",
        )
    actual_shape = describe_shape(outcome.value)
    expected_shape = describe_shape(exercise.expected[index].value)
    if actual_shape != expected_shape:
        message = f"Your function returns {actual_shape}, and should return {expected_shape}."
        return Diagnosis("wrong-shape", message)
    return None


def _diagnose_constant_factor(actual: list[Outcome], expected: list[Outcome]) -> Diagnosis | None:
    """Diagnose an answer that is the same multiple of the expected value on every case."""
    actual_values, expected_values = (
        list(iter_leaves([outcome.value for outcome in outcomes]))
        for outcomes in (actual, expected)
    )
    if len(actual_values) != len(expected_values):
        return None
    if not all(type(value) in (int, float) for value in actual_values + expected_values):
        return None
    # A ratio to an expected value near zero would be mostly rounding error.
    pairs = zip(actual_values, expected_values, strict=True)
    ratios = [a / b for a, b in pairs if 1e-6 < abs(b) < math.inf]
    factor = ratios[0] if ratios else 1
    if not 0 < abs(factor) < math.inf or math.isclose(factor, 1, rel_tol=1e-3):
        return None
    if not all(math.isclose(ratio, factor, rel_tol=1e-5) for ratio in ratios):
        return None
    if math.isclose(factor, -1):
        return Diagnosis("wrong-sign", "Your result always has the right size and the wrong sign.")
    message = f"Your result is always {factor:.4g} times the right one."
    return Diagnosis(f"factor-{factor:.4g}", message)


def _format_outcome(outcome: Outcome) -> str:
    text = (
        f"Raised:   {outcome.detail}"
        if outcome.error
        else f"Returned: {format_value(outcome.value)}"
    )
    return f"{text}\nPrinted:  {outcome.printed.rstrip()}" if outcome.printed else text


def _format_argument(value: object) -> str:
    if callable(value):
        summary = (inspect.getdoc(value) or "").partition("\n")[0]
        return f"a function: {summary}" if summary else "a function"
    text = format_value(to_json_value(value), EXACT_DIGITS)
    return f"np.array({text})" if isinstance(value, np.ndarray) else text


def score_value(exercise: Exercise, answer: JsonValue, student_id: object = "") -> Result:
    """Score the answer to a number, multiple-choice or written exercise.

    Raise `SolutionError` if the exercise's own solution fails.
    """
    if isinstance(exercise, WrittenExercise):
        if not str(answer or "").replace(exercise.starter, "").strip():
            return Result("not attempted", "Write your answer in place of the placeholder.")
        return Result("needs review", "A person marks a written answer, against its rubric.")
    if answer in (None, "", "<ellipsis>"):
        return Result("not attempted", f"Give `{exercise.name}` a value.")
    if isinstance(exercise, ChoiceExercise):
        return _score_choice(exercise, answer)
    assert isinstance(exercise, NumberExercise)
    return _score_number(exercise, answer, student_id)


def _parse_letter(exercise: ChoiceExercise, answer: JsonValue) -> str:
    """Return the letter of the option that `answer` names by letter, text or both, or ""."""

    def normalize_text(text: str) -> str:
        return "".join(text.casefold().split()).strip("*().")

    is_singleton = isinstance(answer, list) and len(answer) == 1
    text = normalize_text(str(answer[0] if is_singleton else answer))
    if text in exercise.options_by_letter:
        return text
    for letter, option in exercise.options_by_letter.items():
        if re.fullmatch(rf"({letter}[).:*]+)?{re.escape(normalize_text(option.text))}", text):
            return letter
    return ""


def _score_choice(exercise: ChoiceExercise, answer: JsonValue) -> Result:
    letter = _parse_letter(exercise, answer)
    if not letter:
        letters = ", ".join(f'"{letter}"' for letter in exercise.options_by_letter)
        message = f"Answer with one of {letters}. You gave {format_value(answer)}."
        return Diagnosis(UNREADABLE_ANSWER, message).to_result()
    option = exercise.options_by_letter[letter]
    if option.correct:
        return Result("passed", option.why)
    return Diagnosis(f"option-{letter}", option.why, is_known_mistake=True).to_result()


def _score_number(exercise: NumberExercise, answer: JsonValue, student_id: object) -> Result:
    expected = exercise.compute_answer(student_id)
    try:
        parsed = parse_number(answer)
    except NumberFormatError as error:
        return Diagnosis(UNREADABLE_ANSWER, str(error)).to_result()
    tolerance = HALF_UNIT * 10.0**-exercise.decimals
    number = parsed.fraction
    if PERCENTAGE_PATTERN.search(exercise.statement):
        # The statement may ask for a percentage, and then the sign is only the unit.
        number = min(number, parsed.value, key=lambda reading: abs(reading - expected))
    if abs(number - expected) <= tolerance:
        return Result("passed", f"The answer is {expected:.{exercise.decimals}f}.")
    if abs(parsed.value - expected) <= tolerance:
        message = f"With its percent sign, your answer means {number:g}. Did you mean the sign?"
        return Diagnosis(UNREADABLE_ANSWER, message).to_result()

    detail = f"You gave {format_value(next(iter_leaves(answer)))}."
    for mistake in exercise.mistakes:
        if values_equal(
            number, exercise.run_on_data(mistake.function, student_id).value, 0, tolerance
        ):
            return Diagnosis(mistake.name, mistake.message, is_known_mistake=True).to_result(detail)
    return _diagnose_number(number, expected, exercise.decimals).to_result(detail)


def _diagnose_number(number: float, expected: float, decimals: int) -> Diagnosis:
    """Diagnose a wrong `number` that matches no known mistake."""
    exponent = Decimal(repr(number)).normalize().as_tuple().exponent
    given_decimals = max(0, -exponent) if isinstance(exponent, int) else 0

    def is_rounding_of(value: float) -> bool:
        # 0 and 1 are a rounding of almost any rate, so they say nothing about the method.
        is_informative = abs(number) not in (0, 1)
        return is_informative and abs(number - value) <= HALF_UNIT * 10.0**-given_decimals

    if given_decimals < decimals and is_rounding_of(expected):
        return Diagnosis(
            "too-few-decimals",
            "That is right as far as it goes, but has too few decimal places. "
            f"Give at least {decimals}.",
        )
    if is_rounding_of(100 * expected) or math.isclose(number, 100 * expected, rel_tol=1e-3):
        return Diagnosis(
            "percentage-for-fraction",
            "That is 100 times the answer. If it is a percentage, divide it by 100: 25% is 0.25.",
        )
    if is_rounding_of(expected / 100) or math.isclose(number, expected / 100, rel_tol=1e-3):
        return Diagnosis(
            "fraction-for-percentage",
            "That is a hundredth of the answer. If a percentage is asked for, multiply it by 100.",
        )
    if decimals and math.isclose(
        number, expected, rel_tol=0.01, abs_tol=4 * HALF_UNIT * 10.0**-decimals
    ):
        return Diagnosis("close", "That is close. Check your method, and round only at the end.")
    return Diagnosis("wrong-value", "That is not the number. Go through your steps again.")
