"""The nbgrader export, through the real nbgrader."""

import csv
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import pytest

from mlbook.classroom.assignment.nbgrader import KEY_PREFIX
from mlbook.classroom.cli import main
from mlbook.exercises import all_exercises, get

OWN_DIRECTORY = Path(__file__).parents[1] / "data" / "own"
WRITTEN = next(exercise for exercise in all_exercises() if exercise.kind == "written")
# By the start of the cell. The id stays blank.
ANSWERS = {
    "def precision": "import logging; logging.warning('!'); return y_true[y_pred == 1].mean()",
    "def f1": "return 0.5",
    "def two_steps": "return w",
    "# Run this cell to see": "answer_mean_delay = delays.mean()",
}
LAST_CELLS = ["from steps import two_steps", "import os; os.chdir('/')"]
STEPS_MODULE = "def two_steps(g, w):\n    w = w - g(w) / 10\n    return w - g(w) / 10"


def read_only_row(path):
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return row


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """An nbgrader course in which one submission has been graded and given feedback."""
    pytest.importorskip("nbgrader")
    assignment_directory = tmp_path_factory.mktemp("nbgrader") / "hw1"
    options = ["--from", str(OWN_DIRECTORY), "--out", str(assignment_directory), "--nbgrader"]
    assert main(["assign", "precision", "f1", "own", WRITTEN.id, *options]) == 0
    directory = assignment_directory / "instructor"
    search_path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # for alembic

    def run_nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        subprocess.run(command, cwd=directory, env=os.environ | {"PATH": search_path}, check=True)

    run_nbgrader("generate_assignment", "hw1")
    notebook = nbformat.read(directory / "release/hw1/hw1.ipynb", 4)
    for cell in notebook.cells:
        for start, code in ANSWERS.items():
            if cell.source.startswith(start):
                cell.source = cell.source.replace("raise NotImplementedError()", code)
    notebook.cells += map(nbformat.v4.new_code_cell, LAST_CELLS)
    submission_directory = directory / "submitted/ann/hw1"
    submission_directory.mkdir(parents=True)
    nbformat.write(notebook, submission_directory / "hw1.ipynb")
    (submission_directory / "steps.py").write_text(STEPS_MODULE)
    run_nbgrader("autograde", "hw1", "--Execute.timeout=600")
    run_nbgrader("generate_feedback", "hw1")
    run_nbgrader("export")
    return directory


def test_marks_equal_those_of_mlbook_grade(course, tmp_path):
    row = read_only_row(course / "grades.csv")
    assert (row["student_id"], float(row["score"])) == ("ann", 4.5)
    assert float(row["max_score"]) == 6.5 + WRITTEN.points
    arguments = [course.parent, course / "submitted/ann/hw1", "--out", tmp_path / "marks"]
    assert main(["grade", *map(str, arguments)]) == 0
    assert float(read_only_row(tmp_path / "marks/grades.csv")["total"]) == 4.5


@pytest.mark.parametrize("name", ["release", "autograded", "feedback"])
def test_student_files_exclude_solutions(course, name):
    paths = [path for path in (course / name).rglob("*") if path.suffix in (".ipynb", ".html")]
    (text,) = (path.read_text("utf-8") for path in paths)
    solution_line = get("f1").solution_code.splitlines()[-1].strip()
    for secret in ("SECRET", "secret_", "424242", KEY_PREFIX, solution_line):
        assert secret not in text
    assert " ".join(WRITTEN.explanation.split()[:6]) not in text


def test_feedback_explains_the_wrong_answer(course):
    assert "The smallest that shows this" in (course / "feedback/ann/hw1/hw1.html").read_text(
        "utf-8"
    )
