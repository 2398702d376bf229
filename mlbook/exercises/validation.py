"""Find the faults of an exercise file before it is assigned."""

import ast
import math
import re
import symtable
from collections.abc import Iterator, Sequence
from typing import Any, get_args

import numpy as np

from mlbook.exercises.authoring import (
    ChoiceExercise,
    ComputedExercise,
    Exercise,
    FunctionExercise,
    Level,
    NumberExercise,
    SolutionError,
    WrittenExercise,
    student_rng,
)
from mlbook.exercises.checking import check_source, evaluate
from mlbook.exercises.examples import Example
from mlbook.exercises.scoring import HALF_UNIT
from mlbook.exercises.values import format_value, to_json_value, values_equal

MIN_INPUT_COUNT = 10
# The empty id selects the book's own data.
SAMPLE_STUDENT_IDS = ["", *(f"student{index}" for index in range(40))]
MIN_DISTINCT_ANSWERS = 8
MIN_MISTAKE_DETECTION_RATE = 0.8
REQUIRED_DECORATORS = {"reference": "solution", "make_inputs": "inputs", "make_data": "data"}


def find_problems(exercise: Exercise) -> list[str]:
    """Return a sentence for each fault of `exercise`."""
    problems = [
        f"No function is marked with @exercise.{decorator}."
        for field, decorator in REQUIRED_DECORATORS.items()
        if field in exercise.__dataclass_fields__ and not hasattr(exercise, field)
    ]
    if problems:
        return problems
    try:
        problems.extend(_check_exercise(exercise))
    except SolutionError as error:
        problems.append(str(error))
    except Exception as error:
        problems.append(f"Its code raises {type(error).__name__}: {error}")
    return problems


def find_name_conflicts(exercises: Sequence[Exercise]) -> list[str]:
    """Return the reasons why `exercises` cannot share a notebook."""
    conflicts = []
    name_owners: dict[str, Exercise] = {}
    file_owners: dict[str, Exercise] = {}
    for exercise in exercises:
        for name in (f"the id {exercise.id}", exercise.name):
            if (owner := name_owners.setdefault(name, exercise)) is not exercise:
                conflicts.append(f"{owner.id} and {exercise.id} both use `{name}`. Rename one.")
        for filename, content in exercise.file_contents.items():
            owner = file_owners.setdefault(filename, exercise)
            if owner.file_contents[filename] != content:
                conflicts.append(
                    f"{owner.id} and {exercise.id} have different data files named {filename!r}. "
                    "Rename one."
                )
    return conflicts + [
        f"The variable `{name}` of {exercise.id} would overwrite the answer to "
        f"{name_owners[name].id}. Rename it."
        for exercise in exercises
        for name in _list_notebook_variables(exercise)
        if name in name_owners
    ]


def _list_notebook_variables(exercise: Exercise) -> list[str]:
    """List the global variables that the exercise's data or examples assign in a notebook."""
    if isinstance(exercise, NumberExercise):
        return exercise.parameters
    code = exercise.example_code if isinstance(exercise, FunctionExercise) else ""
    symbols = symtable.symtable(code, "<examples>", "exec").get_symbols()
    return [symbol.get_name() for symbol in symbols if symbol.is_assigned()]


def _check_exercise(exercise: Exercise) -> Iterator[str]:
    if exercise.level not in get_args(Level):
        yield f"The level must be one of {', '.join(get_args(Level))}; got {exercise.level!r}."
    if not 0 <= exercise.points < math.inf or exercise.minutes <= 0:
        yield (
            "The points must be 0 or more, and the minutes more than 0; "
            f"got points={exercise.points} and minutes={exercise.minutes}."
        )
    if not (exercise.title and exercise.statement):
        yield "It needs a title and a statement."
    if re.search(r"[\x00-\x09\x0b-\x1f]", "".join(_iter_string_literals(exercise.source))):
        yield 'A string has a control character. Write text with backslashes as r"...".'
    if isinstance(exercise, ChoiceExercise):
        yield from _check_options(exercise)
    elif isinstance(exercise, WrittenExercise):
        yield from _check_rubric(exercise)
    elif isinstance(exercise, FunctionExercise):
        yield from _check_function_exercise(exercise)
    elif isinstance(exercise, NumberExercise):
        yield from _check_number_exercise(exercise)


def _iter_string_literals(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def _check_options(exercise: ChoiceExercise) -> Iterator[str]:
    if len(exercise.options) < 2 or sum(option.correct for option in exercise.options) != 1:
        yield "It needs exactly one right option and at least one wrong one."
    if not all(option.text and option.why for option in exercise.options):
        yield "Every option needs a text and an explanation."


def _check_rubric(exercise: WrittenExercise) -> Iterator[str]:
    if not exercise.rubric or not all(text and points >= 0 for points, text in exercise.rubric):
        yield "The rubric needs at least one criterion, each with 0 or more points and a text."
    total = sum(points for points, _ in exercise.rubric)
    if not math.isclose(total, exercise.points):
        yield f"The rubric's points add up to {total:g}, but points={exercise.points:g}."


def _check_displayed_code(exercise: ComputedExercise) -> Iterator[str]:
    """Check the starter, the solution and the mistakes' messages as a student sees them."""
    messages = [mistake.message for mistake in exercise.mistakes]
    if not all(messages) or len(set(messages)) < len(messages):
        yield "Every mistake needs a docstring of its own, which is what the student is told."
    if (result := check_source(exercise, exercise.starter)).status != "not attempted":
        yield f"The code that the student starts from should read 'Not attempted', but: {result}"
    if not (result := check_source(exercise, f"{exercise.starter}\n{exercise.solution_code}")):
        yield f"The solution, run as it is shown with only `np` defined, fails: {result}"


def _check_function_exercise(exercise: FunctionExercise) -> Iterator[str]:
    if len(exercise.cases) < MIN_INPUT_COUNT:
        yield (
            f"It needs at least {MIN_INPUT_COUNT} inputs, or a wrong answer may pass by luck; "
            f"got {len(exercise.cases)}."
        )
    if isinstance(exercise.forbid, str):
        yield f"`forbid` must be a list of names; got {exercise.forbid!r}."
    yield from _check_displayed_code(exercise)
    first_run, second_run = (map(to_json_value, exercise.generate_cases()) for _ in range(2))
    if not all(map(values_equal, first_run, second_run)):
        yield "The inputs differ from run to run. Draw them only from `rng`."
    for mistake in exercise.mistakes:
        result = evaluate(exercise, mistake.function)
        if result.mistake != mistake.message:
            yield f"No input singles out the mistake `{mistake.name}`: {result}"
    namespace: dict[str, Any] = {"np": np}
    exec(exercise.solution_code, namespace)
    for example in exercise.examples:
        yield from _check_example(exercise, example, namespace)


def _check_example(
    exercise: FunctionExercise, example: Example, namespace: dict[str, Any]
) -> Iterator[str]:
    """Run `example` in `namespace`, which defines the solution as it is shown."""

    def run_example() -> tuple[object, object]:
        exec(example.setup_code, namespace)
        result_namespace = {"np": np, "nan": np.nan, "inf": np.inf}
        return eval(example.call_code, namespace), eval(example.result_code, result_namespace)

    (outcome,) = exercise.run_function(run_example, [()])
    if outcome.error:
        yield f"The example `{example.call_code}` raises {outcome.detail.splitlines()[0]}"
        return
    actual, documented_value = outcome.value
    atol = exercise.atol
    if example.is_rounded:
        decimals = max(map(len, re.findall(r"\.(\d+)", example.result_code)), default=0)
        atol = HALF_UNIT * 10.0**-decimals
    if not values_equal(actual, documented_value, exercise.rtol, atol):
        yield (
            f"The example `{example.call_code}` returns {format_value(actual)}, "
            f"and the statement says {example.result_code}."
        )


def _check_number_exercise(exercise: NumberExercise) -> Iterator[str]:
    data = exercise.given()
    if list(data) != exercise.parameters:
        yield (
            "The solution's parameters must be the names of the data, in the same order; "
            f"got {exercise.parameters} and {list(data)}."
        )
        return
    namespace: dict[str, Any] = {"np": np}
    exec(exercise.data_code, namespace)
    (outcome,) = exercise.run_function(namespace["make_data"], [(student_rng(exercise.id, ""),)])
    if not values_equal(outcome.value, to_json_value(data)):
        yield f"The data function must use only `rng` and `np`. {outcome.detail}"
    yield from _check_displayed_code(exercise)
    answers = map(exercise.compute_answer, SAMPLE_STUDENT_IDS)
    if len({round(answer, exercise.decimals) for answer in answers}) < MIN_DISTINCT_ANSWERS:
        yield "Too many students get the same answer. Let the data vary more."
    for mistake in exercise.mistakes:
        is_detected = []
        for student_id in SAMPLE_STUDENT_IDS:
            answer = exercise.run_on_data(mistake.function, student_id).value
            is_detected.append(evaluate(exercise, answer, student_id).mistake == mistake.message)
        if not is_detected[0] or np.mean(is_detected) < MIN_MISTAKE_DETECTION_RATE:
            yield (
                f"The mistake `{mistake.name}` often (or on the book's own data) gives the same "
                "number as the solution or an earlier mistake, or no number."
            )
