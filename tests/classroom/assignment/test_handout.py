"""The hand-out's example cells, self-check, written answers and data files."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from mlbook.classroom.assignment.key import read_key
from mlbook.classroom.grading.handout_matching import extract_written_answer
from mlbook.classroom.grading.notebook_formats import parse_cells
from mlbook.classroom.grading.records import NotebookCell
from tests.classroom.factories import COUNT_LOANS, PRECISION

TERM = Path(__file__).parents[1] / "data" / "term"


def run_cells(sources):
    namespace = {}
    for source in sources:
        exec(source, namespace)


@pytest.fixture
def code_sources(term_assignment, monkeypatch):
    monkeypatch.chdir(term_assignment / "student")
    notebook = nbformat.read("hw2.ipynb", 4)
    nbformat.validate(notebook)
    assert "SECRET" not in json.dumps(notebook) and "Names the misses" not in json.dumps(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def test_untouched_handout_runs_and_lists_what_is_missing(code_sources, capsys):
    run_cells(code_sources)
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "Write count_loans in the cell above, and run that cell first.",
        "Still to fill in: student_id, precision, count_loans",
        "Check your written answers yourself, in exercise 3.",
    ]


def test_answered_handout_runs_its_examples_on_its_data_file(code_sources, capsys):
    answers = {"student_id": 'student_id = "ann"', "def precision": PRECISION}
    answers["def count_loans"] = COUNT_LOANS
    for start, answer in answers.items():
        code_sources = [answer if text.startswith(start) else text for text in code_sources]
    run_cells(code_sources)
    assert "Returned: 2\nExpected: 2\nYour id is filled in" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rearrange", "expected"),
    [
        (lambda statement, box, new: [statement, box], ""),
        (lambda statement, box, new: [statement, new], "Mine."),
        (lambda statement, box, new: [statement, box, new, new], "Mine.\n\nMine."),
        (lambda statement, box, new: [new, statement, box], ""),
        (lambda statement, box, new: [NotebookCell("raw", box.source + "Mine.")], "Mine."),
        (
            lambda statement, box, new: [NotebookCell("markdown", statement.source + "\nMine.")],
            "Mine.",
        ),
        (
            lambda statement, box, new: [statement, NotebookCell("code", "# A")],
            "```python\n# A\n```",
        ),
    ],
)
def test_written_answer_is_extracted_from_each_cell_position(term_assignment, rearrange, expected):
    cells = parse_cells((term_assignment / "student" / "hw2.ipynb").read_bytes(), "hw2.ipynb")
    cells[-4:-2] = rearrange(*cells[-4:-2], NotebookCell("markdown", "Mine."))
    assert extract_written_answer(read_key(term_assignment).exercises[-1], cells) == expected


def test_failing_solution_stops_every_command(run_mlbook, sandbox_options, tmp_path, capsys):
    mine = shutil.copytree(TERM, tmp_path / "mine")
    assert run_mlbook("assign", "count-loans", "--from", mine, "--out", tmp_path / "hw") == 0
    for path in (mine / "10-count-loans.py", tmp_path / "hw" / "instructor" / "key.json"):
        path.write_text(
            path.read_text("utf-8").replace("np.loadtxt(", "np.loadtxt('x' + "), "utf-8"
        )
    for command in [
        ["validate", mine],
        ["assign", "count-loans", "--from", mine, "--out", tmp_path / "out"],
        ["grade", tmp_path / "hw", tmp_path / "hw/student", "--out", tmp_path / "out"],
    ]:
        assert run_mlbook(*command, *sandbox_options * (command[0] == "grade")) == 1
        output = "".join(capsys.readouterr())
        assert "count-loans" in output and "FileNotFoundError" in output
    assert not (tmp_path / "out").exists()


def test_rule_on_library_calls_names_only_functions_that_forbid_some(term_assignment):
    introduction = nbformat.read(term_assignment / "student" / "hw2.ipynb", 4).cells[0].source
    assert "Write `precision` yourself" in introduction and "count_loans" not in introduction
