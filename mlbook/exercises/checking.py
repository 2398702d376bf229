"""Check an answer in this process: run it, then score the outcome."""

import contextlib
import dataclasses
import warnings
from typing import Any

import numpy as np

from mlbook.exercises.authoring import Exercise, FunctionExercise, NumberExercise, WrittenExercise
from mlbook.exercises.data_files import provide_data_files
from mlbook.exercises.loading import get
from mlbook.exercises.number_parsing import normalize_number_answer
from mlbook.exercises.running import (
    OutputCallback,
    OutputCapture,
    format_error,
    locate_error,
    register_source,
    run_cases,
)
from mlbook.exercises.scoring import Diagnosis, Result, score_outcomes, score_value
from mlbook.exercises.values import describe_shape, to_json_value

ANSWER_FILENAME = "<answer>"


# Issued nbgrader notebooks call this function by name.
def evaluate(
    exercise: Exercise,
    answer: object,
    student_id: object = "",
    output: OutputCapture | None = None,
) -> Result:
    """Return the verdict on a function, a number or a letter. Its prints go to `output`."""
    if not isinstance(exercise, FunctionExercise):
        return score_value(exercise, to_json_value(answer), student_id)
    if answer is None:
        return make_undefined_result(exercise)
    if not callable(answer):
        return Diagnosis(
            "not-a-function",
            f"The check needs the function `{exercise.name}` itself, and got "
            f"{describe_shape(to_json_value(answer))}. "
            "Pass it without brackets, and do not reuse its name for a variable.",
        ).to_result()
    output = output or OutputCapture()
    with provide_data_files(exercise.file_contents):
        outcomes = run_cases(
            answer, exercise.cases, exercise.forbid, output.write, suppress_warnings=False
        )
    return dataclasses.replace(score_outcomes(exercise, outcomes), printed=output.getvalue())


def make_undefined_result(exercise: Exercise) -> Result:
    """Return the verdict on code that does not define the exercise's function."""
    return Result("not attempted", f"There is no function called `{exercise.name}`.")


def check_source(
    exercise: Exercise | str,
    source: str,
    student_id: object = "",
    on_output: OutputCallback | None = None,
) -> Result:
    """Run `source`, with `np` imported, and return the verdict on the answer that it defines.

    `on_output` is called with each piece of text as soon as the code prints it.

    >>> check_source("sigmoid", "def sigmoid(z): return (1 + np.tanh(z / 2)) / 2").passed
    True
    """
    exercise = get(exercise) if isinstance(exercise, str) else exercise
    if isinstance(exercise, WrittenExercise):
        return score_value(exercise, source)
    # The solution runs first, so that an answer which rebinds `np.mean` cannot make it fail.
    if isinstance(exercise, FunctionExercise):
        _ = exercise.expected
    elif isinstance(exercise, NumberExercise):
        exercise.compute_answer(student_id)
        source = normalize_number_answer(source, exercise.name, accept_bare=True)

    output = OutputCapture(on_output=on_output)
    # The answer's own error settings apply to its check, and to no later one.
    with np.errstate(), warnings.catch_warnings():
        result = _run_source(exercise, source, student_id, output)
    return dataclasses.replace(result, printed=output.getvalue())


def _run_source(
    exercise: Exercise, source: str, student_id: object, output: OutputCapture
) -> Result:
    namespace: dict[str, Any] = {"__name__": "__main__", "np": np}
    register_source(ANSWER_FILENAME, source)
    try:
        with contextlib.redirect_stdout(output), provide_data_files(exercise.file_contents):
            exec(compile(source, ANSWER_FILENAME, "exec"), namespace)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        diagnosis = Diagnosis(
            f"raises-{type(error).__name__}", "Your code stopped before it could be checked."
        )
        line_number, _ = locate_error(error, ANSWER_FILENAME)
        return diagnosis.to_result(format_error(error, ANSWER_FILENAME), line_number=line_number)
    return evaluate(exercise, namespace.get(exercise.name), student_id, output)
