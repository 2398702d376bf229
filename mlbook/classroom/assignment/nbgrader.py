"""Export an assignment as an nbgrader source notebook.

nbgrader's feedback shows the hidden tests, so they hold no solution: each asks mlbook's grader for
its verdict on the submitted notebook. The key is a comment in the first solution region, which
nbgrader removes from all that a student receives.
"""

import base64
import functools
import json
import re
import subprocess
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from mlbook.classroom import ClassroomError
from mlbook.classroom.assignment import handout
from mlbook.classroom.assignment.handout import Cell
from mlbook.classroom.assignment.key import KEY_PATH, Assignment
from mlbook.exercises.authoring import ChoiceExercise, Exercise, FunctionExercise, WrittenExercise
from mlbook.exercises.source import split_body

BEGIN_SOLUTION, END_SOLUTION = "### BEGIN SOLUTION", "### END SOLUTION"
START_CELL_ID = "start-grader"
SETUP_CELL_COUNT = 3  # the introduction, the id and the set-up
KEY_PREFIX = "# mlbook key, which the tests read: "
# nbgrader times each cell. This one, worth no points, starts the grader and takes the first wait.
START_CODE = """\
# This cell is used for marking.
### BEGIN HIDDEN TESTS
from mlbook.classroom.assignment.nbgrader import wait_for_feedback

_feedback = wait_for_feedback(get_ipython().starting_dir)
### END HIDDEN TESTS"""
TEST_CODE = """\
# This cell marks `{name}`.
### BEGIN HIDDEN TESTS
from mlbook.classroom.assignment.nbgrader import assert_answer_passed

assert_answer_passed("{id}", get_ipython().starting_dir)
### END HIDDEN TESTS"""


def build_source_cells(assignment: Assignment, instructor_directory: Path) -> list[Cell]:
    """Return the cells of the source notebook. The key must be in `instructor_directory`."""
    cells = handout.build_cells(assignment, _build_answer_cells)
    metadata = _build_metadata(START_CELL_ID, grade=True, locked=True, points=0)
    cells.insert(SETUP_CELL_COUNT, Cell("code", START_CODE, metadata=metadata))
    key = base64.b64encode(zlib.compress((instructor_directory / KEY_PATH.name).read_bytes()))
    for cell in cells:
        if cell.kind == "code" and END_SOLUTION in cell.source:
            cell.source = cell.source.replace(
                END_SOLUTION, f"{KEY_PREFIX}{key.decode()}\n{END_SOLUTION}"
            )
            break
    return cells


def _build_answer_cells(exercise: Exercise) -> Iterator[Cell]:
    if isinstance(exercise, WrittenExercise):
        source = f"{BEGIN_SOLUTION}\n{exercise.worked_solution}\n{END_SOLUTION}"
        metadata = _build_metadata(exercise.name, grade=True, solution=True, points=exercise.points)
        yield Cell("markdown", source, metadata=metadata)
        return
    head, body, indent = handout.build_data_code(exercise), exercise.solution_code, ""
    if isinstance(exercise, FunctionExercise):
        (head, body), indent = split_body(exercise.solution_code), "    "
        if exercise.stub_function:  # nbgrader puts the same stub in every solution region.
            yield Cell("markdown", f"Start from this code:\n\n```python\n{exercise.starter}\n```")
    else:
        kind = "a letter in quotes" if isinstance(exercise, ChoiceExercise) else "a number"
        head += f"# Set {exercise.name} to {kind}.\n"
    source = f"{head}{indent}{BEGIN_SOLUTION}\n{body}\n{indent}{END_SOLUTION}"
    yield Cell("code", source, metadata=_build_metadata(exercise.name, solution=True))
    yield Cell(
        "code",
        TEST_CODE.format(name=exercise.name, id=exercise.id),
        metadata=_build_metadata(
            f"test-{exercise.id}", grade=True, locked=True, points=exercise.points
        ),
    )


def _build_metadata(grade_id: str, **fields: object) -> dict[str, object]:
    defaults = dict.fromkeys(("grade", "locked", "solution", "task"), False)
    return {"nbgrader": {"schema_version": 3, "grade_id": grade_id, **defaults, **fields}}


def find_embedded_key(notebook_directory: Path) -> tuple[str, bytes]:
    """Return the notebook's file name and its key, from the course around `notebook_directory`."""
    for course_directory in notebook_directory.parents:
        for path in (course_directory / "source" / notebook_directory.name).glob("*.ipynb"):
            if match := re.search(rf"{KEY_PREFIX}([\w+/=]+)", path.read_text("utf-8")):
                return path.name, zlib.decompress(base64.b64decode(match[1]))
    raise ClassroomError(
        f"No notebook in source/{notebook_directory.name}, above {notebook_directory}, holds "
        "mlbook's key. The tests need nbgrader's default directory layout."
    )


# Issued source notebooks call this function and the next by name.
def assert_answer_passed(exercise_id: str, notebook_directory: str) -> None:
    """Raise `AssertionError`, with the feedback, unless the grader passes this answer."""
    feedback = wait_for_feedback(notebook_directory)[exercise_id]
    if feedback:
        raise AssertionError(feedback)


@functools.cache
def wait_for_feedback(notebook_directory: str) -> dict[str, str]:
    """Return the grader's feedback by exercise id. It is "" for an answer that passes."""
    process = _start_grader(notebook_directory)
    # If nbgrader's timeout interrupts this wait, the next test resumes it.
    output, errors = process.communicate()
    if process.returncode:
        raise ClassroomError(f"mlbook's grader failed:\n{errors.decode(errors='replace')}")
    feedback: dict[str, str] = json.loads(output)
    return feedback


@functools.cache
def _start_grader(notebook_directory: str) -> subprocess.Popen[bytes]:
    """Grade in a new process, which nothing that the student did to this kernel can affect."""
    module = "mlbook.classroom.grading.nbgrader_runner"
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, notebook_directory],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
