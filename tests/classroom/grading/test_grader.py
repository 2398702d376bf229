"""The grader with whole assignments: the bank, data files, failing solutions and a real kernel."""

import csv
from pathlib import Path

import pytest

from benchmarks.grading_oracle import compare_marks
from mlbook.classroom.assignment.key import Assignment, read_key
from mlbook.classroom.execution.backends import create_sandbox
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.grading.notebook_formats import parse_cells
from mlbook.classroom.grading.records import Notebook, NotebookCell
from mlbook.classroom.grading.scoring import Grader
from mlbook.exercises import all_exercises
from mlbook.exercises.authoring import SolutionError
from mlbook.exercises.loading import from_source

FORMAT_1_DIRECTORY = Path(__file__).parents[1] / "data" / "format-1"
SOLUTION = "def scale_total(factor):\n    return factor * np.loadtxt('loans.csv').sum()"
EXERCISE_SOURCE = f"""
import numpy as np
from mlbook.exercises.authoring import FunctionExercise

exercise = FunctionExercise(format=1, title="Total", points=3, statement="Scale.", files=FILES)

@exercise.solution
{SOLUTION}

@exercise.inputs
def inputs(rng):
    yield from range(10)
"""
in_each_sandbox = pytest.mark.parametrize("sandbox_name", ["auto", "wasm"])


def create_grader(files, sandbox_name="auto"):
    source = EXERCISE_SOURCE.replace("FILES", repr(list(files)))
    exercise = from_source(source, "total", "", "<total>", files)
    return Grader(Assignment("Loans", [exercise]), create_sandbox(sandbox_name), Limits())


def grade_code(grader, code, files=None):
    return grader.grade(Notebook([NotebookCell("code", code)], files or {})).answers[0]


@in_each_sandbox
def test_every_solution_in_the_bank_passes(sandbox_name):
    grader = Grader(Assignment("All", all_exercises()), create_sandbox(sandbox_name), Limits())
    assert grader.unsupported_ids == set()


@in_each_sandbox
def test_format_1_handout_keeps_its_marks(sandbox_name):
    grader = Grader(read_key(FORMAT_1_DIRECTORY), create_sandbox(sandbox_name), Limits())
    content = (FORMAT_1_DIRECTORY / "handed-in" / "ann.json").read_bytes()
    graded = grader.grade(Notebook(parse_cells(content, "ann.json")))
    (row,) = csv.DictReader((FORMAT_1_DIRECTORY / "grades.csv").read_text("utf-8-sig").splitlines())
    expected = [float(row[exercise.id]) for exercise in grader.exercises]
    assert [answer.points for answer in graded.answers] == expected
    assert (graded.student_id, " ".join(graded.notes)) == (row["student"], row["note"])


@in_each_sandbox
def test_data_file_is_supplied_and_replaces_the_students_copy(sandbox_name):
    grader = create_grader({"loans.csv": b"1\n2\n"}, sandbox_name)
    assert grade_code(grader, SOLUTION, {"loans.csv": b"5\n"}).points == 3


def test_failing_solution_stops_grading(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SolutionError, match=r"(?s)total.*loans\.csv"):
        create_grader({})


def test_failed_answer_needs_review_if_solution_fails_in_sandbox(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loans.csv").write_text("1\n2\n")
    grader = create_grader({})
    answer = grade_code(grader, "def scale_total(factor): return -999")
    assert answer.needs_review and "the solution fails in the sandbox" in answer.note
    assert "loans.csv" in grade_code(grader, SOLUTION).note


@pytest.mark.parametrize(
    "line",
    [
        '{"passed": true}',
        '["FunctionCalled", {"outcomes": [], "limitation": ""}]\n["Ready", {}]',
        '["FunctionCalled", {"outcomes": [{"value": 1}], "limitation": ""}]\n["Ready", {}]',
    ],
)
def test_event_without_expected_values_scores_zero(line):
    code = f"import os\ndef scale_total(factor):\n    os.write(3, {line.encode()} + b'\\n')"
    answer = grade_code(create_grader({"loans.csv": b"1\n"}), code)
    assert answer.result.status in ("wrong", "needs review")


def test_cancelled_grader_raises_keyboard_interrupt():
    grader = create_grader({"loans.csv": b"1\n"})
    grader.cancel()
    with pytest.raises(KeyboardInterrupt):
        grade_code(grader, "while True: pass")


def test_marks_equal_those_of_a_real_kernel():
    comparisons = list(compare_marks(range(30), "auto", job_count=2))
    assert [item for item in comparisons if item.actual != item.expected] == []
    pass_count = sum(sum(item.expected) for item in comparisons)
    assert 30 < pass_count < 90  # of 120 answers, so both outcomes are well covered
