"""Notebooks that are graded with the key of a corrected exercise."""

import pytest

from mlbook.classroom.assignment.key import Assignment, read_key
from mlbook.classroom.execution.backends import create_sandbox
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.grading.notebook_formats import parse_cells
from mlbook.classroom.grading.records import Notebook, NotebookCell
from mlbook.classroom.grading.scoring import Grader
from mlbook.exercises.loading import from_source

NEW_DATA = [("1, 500", "1, 900")]
NEW_SOLUTION = [("np.mean(delays)", "np.max(delays)")]
NEW_STATEMENT = [("the mean of", "the largest of")]
SWAPPED_OPTIONS = [
    ('wrong("Downhill."', 'right("Uphill." '),
    ('right("Uphill.",', 'wrong("Downhill.",'),
]


def grade_with_corrections(homework, exercise_id, corrections, cells):
    (exercise,) = (e for e in read_key(homework.directory).exercises if e.id == exercise_id)
    source = exercise.source
    for old, new in corrections:
        assert old in source
        source = source.replace(old, new)
    assignment = Assignment("hw1", [from_source(source, exercise_id, "", "<corrected>", {})])
    return Grader(assignment, create_sandbox("auto"), Limits()).grade(Notebook(cells)).answers[0]


@pytest.mark.parametrize(
    ("exercise_id", "corrections", "letter", "status", "part"),
    [
        ("mean-delay", NEW_DATA, "", "needs review", "data"),
        ("mean-delay", NEW_STATEMENT + NEW_SOLUTION, "", "needs review", "statement"),
        ("mean-delay", NEW_SOLUTION, "", "wrong", ""),
        ("mean-delay", NEW_STATEMENT, "", "passed", ""),
        ("survey", SWAPPED_OPTIONS, "a", "needs review", "options"),
        ("survey", SWAPPED_OPTIONS, "b", "needs review", "options"),
        ("survey", [("Downhill.", "Down the slope.")], "b", "passed", ""),
    ],
)
def test_status_after_a_correction(homework, exercise_id, corrections, letter, status, part):
    content = homework.build_notebook("ann", answer_survey=f"answer_survey = {letter!r}")
    cells = parse_cells(content, "hw1.ipynb")
    answer = grade_with_corrections(homework, exercise_id, corrections, cells)
    assert (answer.result.status, answer.note.rpartition(" ")[2]) == (status, part)


def test_reformatted_or_deleted_question_is_not_a_change(homework):
    content = homework.build_notebook("ann", answer_mean_delay="answer_mean_delay = -1")
    cells = parse_cells(content, "hw1.ipynb")
    reformatted = [
        NotebookCell(cell.kind, cell.source.replace(", ", ",").replace('"delays"', "'delays'"))
        for cell in cells
    ]
    for variant in (reformatted, [cell for cell in cells if cell.kind == "code"]):
        assert grade_with_corrections(homework, "mean-delay", [], variant).result.status == "wrong"
