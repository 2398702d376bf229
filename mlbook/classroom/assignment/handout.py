"""The cells of an assignment's notebooks. A hand-out needs only numpy, so it runs in Colab."""

import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from mlbook.classroom.assignment.key import Assignment
from mlbook.exercises import authoring
from mlbook.exercises.authoring import (
    ChoiceExercise,
    Exercise,
    FunctionExercise,
    NumberExercise,
    WrittenExercise,
)
from mlbook.exercises.source import get_display_source


@dataclass
class Cell:
    kind: Literal["code", "markdown"]
    source: str
    metadata: dict[str, object] = field(default_factory=dict)


CellBuilder = Callable[[Exercise], Iterator[Cell]]

# Markers are in a cell's text, since Colab and other editors rewrite a notebook's metadata.
ASSIGNMENT_HEADER_PATTERN = re.compile(r"# mlbook assignment ([0-9a-f]{8}): (.*)")
WRITTEN_ANSWER_MARKER = "<!-- Answer to {id}: keep this line, and write below it. -->"
SELF_CHECK_HEADING = "## Before you hand in"
INSTRUCTIONS = """\
Type your student id between the quotes below, and run the first two cells.

Keep the names of the functions and of the `answer_` variables. You may add cells of your own. The
notebook is marked by running it from top to bottom, and your last definition of each name counts.
A function is marked on many more inputs than its examples, so try edge cases of your own too."""
FORBIDDEN_CALL_INSTRUCTIONS = """
Write {names} yourself: calling a library's version earns no marks."""
DATA_FILE_INSTRUCTIONS = """

Keep {names} in the same folder as this notebook. In Colab, upload data in the Files panel."""
SELF_CHECK_TEXT = f"""\
{SELF_CHECK_HEADING}

Restart and run all the cells. The last one lists anything that is missing, but not whether an
answer is right. Then hand in the `.ipynb` file. In Colab, that is File > Download >
Download .ipynb."""
DATA_LOADER_CODE = '''\
def my_data(exercise_id, make_data):
    """Print and return the numbers that your student id gives you."""
    if student_id == "":
        print("These are not your numbers yet. Fill in student_id and run its cell first.")
    data = make_data(student_rng(exercise_id, student_id))
    for name, value in data.items():
        print(name, "=", value)
    return data'''
EXAMPLE_CODE = """\
# Run this cell to try your function on the examples.
try:
{code}
except NotImplementedError:
    print("Write {name} in the cell above, and run that cell first.")"""
SELF_CHECK_CODE = """\
def report_missing_answers(function_names, value_names):
    missing_names = []
    for name in ["student_id", *function_names, *value_names]:
        answer = globals().get(name)
        code = getattr(answer, "__code__", None)
        is_stub = code is not None and code.co_names == ("NotImplementedError",)
        is_blank = answer is None or not str(answer).strip()
        if is_stub or is_blank or (name in function_names and not callable(answer)):
            missing_names.append(name)
    if missing_names:
        print("Still to fill in:", ", ".join(missing_names))
    else:
        print("Your id is filled in, and each answer in code is defined.")


report_missing_answers(
    function_names={function_names},
    value_names={value_names},
)"""


def build_setup_code(assignment: Assignment) -> str:
    parts = [f"# mlbook assignment {assignment.id}: {assignment.title}\nimport numpy as np"]
    if any(isinstance(exercise, NumberExercise) for exercise in assignment.exercises):
        source = inspect.getsource(authoring)
        parts += [get_display_source(source, authoring.student_rng, "student_rng")]
        parts += [DATA_LOADER_CODE]
    return "\n\n\n".join(parts)


def build_data_code(exercise: Exercise) -> str:
    """Return the code that gives a student their own numbers, if the exercise has any.

    It shares the answer's cell, so that moving cells cannot pair an answer with other data.
    """
    if not isinstance(exercise, NumberExercise):
        return ""
    names = ", ".join(exercise.parameters) + "," * (len(exercise.parameters) == 1)
    return (
        "# Run this cell to see your numbers, then answer on its last line.\n"
        f"{exercise.data_code}\n\n\n"
        f'{names} = my_data("{exercise.id}", make_data).values()\n\n'
    )


def get_starter_code(exercise: Exercise) -> str:
    """Return the definition that the student is to replace."""
    return exercise.answer_placeholder if isinstance(exercise, NumberExercise) else exercise.starter


def build_statement(exercise: Exercise) -> str:
    """Return the Markdown below an exercise's heading."""
    return f"*{exercise.summary}*\n\n{exercise.task}"


def build_starter_cells(exercise: Exercise) -> Iterator[Cell]:
    if isinstance(exercise, WrittenExercise):
        marker = WRITTEN_ANSWER_MARKER.format(id=exercise.id)
        yield Cell("markdown", f"{marker}\n\n{exercise.starter}")
    else:
        yield Cell("code", build_data_code(exercise) + get_starter_code(exercise))


def build_solution_cells(exercise: Exercise) -> Iterator[Cell]:
    if not isinstance(exercise, WrittenExercise):
        echo = "" if isinstance(exercise, FunctionExercise) else f"\n{exercise.name}"
        yield Cell("code", build_data_code(exercise) + exercise.solution_code + echo)
    is_prose = isinstance(exercise, ChoiceExercise | WrittenExercise)
    if explanation := exercise.worked_solution if is_prose else exercise.explanation:
        yield Cell("markdown", explanation)


def build_cells(
    assignment: Assignment, build_answer_cells: CellBuilder = build_starter_cells
) -> list[Cell]:
    """Return a whole notebook's cells, with those of `build_answer_cells` under each statement."""
    cells = [
        Cell("markdown", _build_introduction(assignment)),
        Cell("code", 'student_id = ""'),
        Cell("code", build_setup_code(assignment)),
    ]
    for number, exercise in enumerate(assignment.exercises, start=1):
        heading = f"## {number}. {exercise.title}"
        cells.append(Cell("markdown", f"{heading}\n\n{build_statement(exercise)}"))
        cells.extend(build_answer_cells(exercise))
        if isinstance(exercise, FunctionExercise) and exercise.example_code:
            code = textwrap.indent(exercise.example_code, "    ")
            cells.append(Cell("code", EXAMPLE_CODE.format(code=code, name=exercise.name)))
    cells += [Cell("markdown", SELF_CHECK_TEXT), Cell("code", _build_self_check(assignment))]
    return cells


def _build_introduction(assignment: Assignment) -> str:
    minutes = sum(exercise.minutes for exercise in assignment.exercises)
    size = f"*Points: {assignment.max_points:g} · about {minutes} minutes*"
    text = f"# {assignment.title}\n\n{size}\n\n{INSTRUCTIONS}"
    if names := ", ".join(
        f"`{exercise.name}`"
        for exercise in assignment.exercises
        if isinstance(exercise, FunctionExercise) and exercise.forbid
    ):
        text += FORBIDDEN_CALL_INSTRUCTIONS.format(names=names)
    if names := ", ".join(f"`{name}`" for name in assignment.file_contents):
        text += DATA_FILE_INSTRUCTIONS.format(names=names)
    return text


def _build_self_check(assignment: Assignment) -> str:
    def list_names(*kinds: str) -> list[str]:
        return [exercise.name for exercise in assignment.exercises if exercise.kind in kinds]

    code = SELF_CHECK_CODE.format(
        function_names=list_names("function"), value_names=list_names("number", "choice")
    )
    numbers = [
        str(number)
        for number, exercise in enumerate(assignment.exercises, start=1)
        if isinstance(exercise, WrittenExercise)
    ]
    if numbers:
        reminder = f"Check your written answers yourself, in exercise {', '.join(numbers)}."
        code += f'\nprint("{reminder}")'
    return code
