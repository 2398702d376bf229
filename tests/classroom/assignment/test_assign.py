"""Listing, validating and setting exercises, and keys that outlive the bank."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from mlbook.classroom.assignment.key import read_key
from mlbook.exercises import all_exercises, loading

DATA = Path(__file__).parents[1] / "data"


def read_code_cells(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def read_gradebook(directory):
    return list(csv.DictReader((directory / "grades.csv").read_text("utf-8-sig").splitlines()))


def test_listing_has_every_exercise(run_mlbook, capsys):
    assert run_mlbook("exercises", "--json") == 0
    records = json.loads(capsys.readouterr().out)
    assert [record["id"] for record in records] == [exercise.id for exercise in all_exercises()]
    assert list(records[0]) == ["id", "chapter", "kind", "level", "points", "minutes", "title"]
    assert run_mlbook("exercises", "2", "f1", "own", "--from", DATA / "own") == 0
    assert len(capsys.readouterr().out.splitlines()) == 1 + len(all_exercises("2-metrics")) + 3


def test_missing_extra_gives_install_advice(tmp_path):
    missing = ["IPython", "cloudpickle", "jinja2", "latex2mathml", "nbformat", "psutil", "tqdm"]
    missing += ["filelock", "markdown_it", "openpyxl", "yaml"]
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({missing}));"
        "from mlbook.classroom.cli import main; sys.exit(main())"
    )

    def run_command(*arguments):
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)

    assert "roc-auc" in run_command("exercises").stdout
    assert "--no-sandbox" in run_command("grade", "--help").stdout
    refusal = run_command("assign", "f1", "--out", "hw")
    assert refusal.returncode == 1
    assert f'{loading.BANK_DIRECTORY.resolve().parents[2]}[classroom]"' in refusal.stderr


def test_handout_needs_only_numpy_and_has_no_solutions(homework, capsys):
    assert list(homework.handout.parent.iterdir()) == [homework.handout]
    text = homework.handout.read_text("utf-8")
    assert "secret" not in text.lower() and "424242" not in text and "import mlbook" not in text
    first, *rest = read_code_cells(homework.handout)
    assert first == 'student_id = ""'
    exercise = loading.load(DATA / "own" / "20-mean-delay.py")
    for student in ("ann", "bo"):
        namespace = {"student_id": student}
        exec("\n".join(rest), namespace)
        assert list(namespace["delays"]) == list(exercise.given(student)["delays"])
        assert f"delays = {namespace['delays']}" in capsys.readouterr().out
    assert list(exercise.given("ann")["delays"]) != list(exercise.given("bo")["delays"])


def test_number_from_another_students_data_scores_zero(homework, sandbox_options, tmp_path):
    exercise = loading.load(DATA / "own" / "20-mean-delay.py")
    files = {}
    for student, seed_id in [("ann", "ann"), ("bo", "ann"), ("cy", ""), ("di", "di")]:
        number = exercise.given(seed_id)["delays"].mean()
        answers = {"answer_mean_delay": f"answer_mean_delay = {number:.1f}"}
        files[student] = homework.build_notebook(
            student, **answers, answer_survey="answer_survey = 'a'"
        )
    rows = homework.grade(
        homework.write_files(tmp_path / "in", files), tmp_path / "out", *sandbox_options
    )
    assert [row["mean-delay"] for row in rows.values()] == ["1", "0", "0", "1"]
    assert (
        rows["cy"]["note"]
        == "mean-delay: right only for a blank student id. Waits for review: mean-delay."
    )
    assert "<math" in (tmp_path / "out" / "feedback" / "001-ann.html").read_text("utf-8")


def test_bank_solutions_get_full_marks(run_mlbook, sandbox_options, tmp_path):
    assert run_mlbook("assign", 1, 2, 3, 4, 5, 6, "--out", tmp_path / "all") == 0
    (tmp_path / "in").mkdir()
    shutil.copy(tmp_path / "all/student/all.ipynb", tmp_path / "in")
    solutions = (tmp_path / "all/instructor/solutions.ipynb").read_text("utf-8")
    named = solutions.replace(r'"student_id = \"\""', r'"student_id = \"ann\""')
    (tmp_path / "in/solutions.ipynb").write_text(named, "utf-8")
    out = tmp_path / "out"
    assert (
        run_mlbook("grade", tmp_path / "all", tmp_path / "in", "--out", out, *sandbox_options) == 0
    )
    untouched, solved = read_gradebook(out)
    written_ids = [exercise.id for exercise in all_exercises() if exercise.kind == "written"]
    exercises = [exercise for exercise in all_exercises() if exercise.id not in written_ids]
    assert [e.id for e in exercises if float(solved[e.id]) != e.points] == []
    assert (untouched["total"], solved["student"]) == ("0", "ann")
    assert solved["note"] == f"Waits for review: {', '.join(written_ids)}."


def test_assignment_is_never_overwritten(run_mlbook, homework, capsys):
    before = homework.handout.read_bytes()
    assert run_mlbook("assign", "sigmoid", "--out", homework.directory) == 1
    assert "may have been handed out" in capsys.readouterr().err
    assert homework.handout.read_bytes() == before


def test_unknown_id_gets_a_suggestion(run_mlbook, tmp_path, capsys):
    assert run_mlbook("assign", "f1", "roc_auc", "--out", tmp_path / "hw") == 1
    assert "Did you mean 'roc-auc'" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("range(1, 11)", "range(1, 3)", "at least 10 inputs"),
        ("return 2 * (w - centre)", "return two_steps and 2 * (w - centre)", "uses the solution"),
    ],
)
def test_invalid_exercise_is_refused(run_mlbook, tmp_path, capsys, old, new, error):
    source = (DATA / "own" / "10-mend-steps.py").read_text("utf-8")
    (tmp_path / "mine.py").write_text(source.replace(old, new), "utf-8")
    assert run_mlbook("assign", "mine", "--from", tmp_path, "--out", tmp_path / "hw") == 1
    assert error in capsys.readouterr().err
    assert not (tmp_path / "hw").exists()


def test_validate_reports_every_file(run_mlbook, tmp_path, capsys):
    assert run_mlbook("validate", DATA / "own", "--show") == 0
    assert "Not yet. You divided by 4." in capsys.readouterr().out
    (tmp_path / "broken.py").write_text("exercise = (")
    (tmp_path / "Bad Name.py").write_text("")
    assert run_mlbook("validate", tmp_path, DATA / "own") == 1
    report = capsys.readouterr().out
    assert "SyntaxError" in report and "lower case" in report
    assert "Valid exercises: 3. Problems: 2." in report


def test_format_1_key_gives_unchanged_marks_without_the_bank(
    run_mlbook, sandbox_options, tmp_path, monkeypatch
):
    """Never regenerate this fixture: it stands for homework that is already out."""
    monkeypatch.setattr(loading, "BANK_DIRECTORY", tmp_path / "gone")
    frozen = DATA / "format-1"
    assert (
        run_mlbook(
            "grade", frozen, frozen / "handed-in", "--out", tmp_path / "out", *sandbox_options
        )
        == 0
    )
    assert read_gradebook(tmp_path / "out") == read_gradebook(frozen)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [('"format": 1', '"format": 3', "in format 3.*Upgrade"), ('"title"', '"', "damaged")],
)
def test_newer_or_damaged_key_is_refused(tmp_path, old, new, error):
    key = (DATA / "format-1" / "instructor" / "key.json").read_text("utf-8")
    (tmp_path / "instructor").mkdir()
    (tmp_path / "instructor" / "key.json").write_text(key.replace(old, new), "utf-8")
    with pytest.raises(ValueError, match=error):
        read_key(tmp_path)


def test_validate_gives_mutation_advice_without_failing(run_mlbook, tmp_path, capsys):
    shutil.copy(DATA / "term" / "loans.csv", tmp_path)
    source = (DATA / "term" / "10-count-loans.py").read_text("utf-8")
    (tmp_path / "mine.py").write_text(source.replace("range(0,", "range(1,"), "utf-8")
    assert run_mlbook("validate", tmp_path) == 0
    assert "Advice on mine: " in capsys.readouterr().out
