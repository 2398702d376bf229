"""`mlbook grade` replaces only its own unedited files, and leaves nothing when it is stopped."""

import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from mlbook.classroom import ClassroomError
from mlbook.classroom.grading import marks_directory
from mlbook.classroom.grading.storage import refresh_reports, save_results
from tests.classroom.factories import build_results, build_submission, read_records

DATA = Path(__file__).parents[1] / "data"
ONE_STUDENT = build_results([build_submission("b.ipynb", "bo")])
TWO_STUDENTS = build_results([build_submission("a.ipynb", "ann"), *ONE_STUDENT.submissions])


def read_files(directory):
    paths = (path for path in directory.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def test_regrade_replaces_its_own_files_and_keeps_all_others(tmp_path):
    save_results(tmp_path, ONE_STUDENT)
    other_files = {"notes.txt": b"mine", "feedback/bo.pdf": b"mine", ".hidden": b"mine"}
    for name, content in other_files.items():
        (tmp_path / name).write_bytes(content)
    save_results(tmp_path, TWO_STUDENTS)
    assert read_files(tmp_path).items() >= other_files.items()
    pages = sorted(path.name for path in tmp_path.glob("feedback/*.html"))
    assert pages == ["001-ann.html", "002-bo.html"]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda path: (path / "grades.csv").write_text("adjusted"), "edited grades.csv"),
        (lambda path: (path / "feedback/001-bo.html").write_text("x"), "edited feedback/001-bo"),
        (lambda path: (path / "grades.csv").rename(path / "first.csv"), "gradebook renamed"),
        (lambda path: (path / "feedback/001-ann.html").write_text("x"), "did not write"),
    ],
)
def test_regrade_that_could_lose_work_is_refused(tmp_path, change, error):
    save_results(tmp_path, ONE_STUDENT)
    change(tmp_path)
    files = read_files(tmp_path)
    with pytest.raises(ClassroomError, match=error):
        save_results(tmp_path, TWO_STUDENTS)
    assert read_files(tmp_path) == files


def test_another_assignment_is_refused(tmp_path):
    save_results(tmp_path, ONE_STUDENT)
    with pytest.raises(ClassroomError, match="another assignment, 'Week 2'"):
        save_results(tmp_path, replace(ONE_STUDENT, title="Week 3"))


@pytest.mark.parametrize("write_count", range(8))
def test_interrupted_write_is_completed_by_the_next(tmp_path, monkeypatch, write_count):
    save_results(tmp_path, ONE_STUDENT)
    write_file, written_paths = marks_directory.write_file_atomically, []

    def write_until_interrupted(path, content, **options):
        if len(written_paths) == write_count:
            raise KeyboardInterrupt
        written_paths.append(path)
        write_file(path, content, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(marks_directory, "write_file_atomically", write_until_interrupted)
        save_results(tmp_path, TWO_STUDENTS)
    save_results(tmp_path, TWO_STUDENTS)
    assert list(read_records(tmp_path / "grades.csv")) == ["ann", "bo"]
    assert len(list(tmp_path.glob("feedback/*"))) == 2


def test_format_1_marks_are_replaced_under_the_same_rules(
    run_mlbook, homework, sandbox_options, tmp_path, capsys
):
    marks = shutil.copytree(DATA / "marks-format-1", tmp_path / "marks")
    (marks / "notes.txt").write_text("mine")
    files = read_files(marks)
    arguments = [DATA / "format-1" / "handed-in", "--out", marks, *sandbox_options]
    assert run_mlbook("grade", homework.directory, *arguments) == 1
    assert "another assignment" in capsys.readouterr().err
    (marks / "grades.csv").rename(marks / "grades-old.csv")
    assert run_mlbook("grade", DATA / "format-1", *arguments) == 1
    (marks / "grades-old.csv").rename(marks / "grades.csv")
    assert read_files(marks) == files
    assert run_mlbook("grade", DATA / "format-1", *arguments) == 0
    assert read_files(marks)["grades.csv"] == files["grades.csv"]
    assert (marks / "notes.txt").exists() and not (marks / ".written-by-mlbook").exists()


def test_frozen_marks_open_with_their_decisions(run_mlbook, sandbox_options, tmp_path):
    """Never regenerate format-2: it stands for homework that is half marked."""
    frozen = DATA / "format-2"
    marks = shutil.copytree(frozen / "marks", tmp_path / "marks")
    expected = (frozen / "marks" / "lms-grades.csv").read_bytes()
    assert refresh_reports(marks).rows[0].total == 3.5
    assert (marks / "lms-grades.csv").read_bytes() == expected
    options = ["--out", marks, "--roster", frozen / "roster.csv", *sandbox_options]
    assert run_mlbook("grade", frozen, frozen / "handed-in", *options) == 0
    assert (marks / "lms-grades.csv").read_bytes() == expected


@pytest.mark.parametrize(
    ("source", "output", "options", "error"),
    [
        ("nowhere", "out", [], "no directory or file called"),
        ("empty", "out", [], "no submissions"),
        ("in/cut.zip", "out", [], "not a whole zip"),
        ("in", "in/marks", [], "inside the submissions"),
        ("in/a.pdf", "in", [], "would replace"),
        ("in/a.pdf", "out", ["--roster", DATA / "term" / "loans.csv"], "loans.csv, row 1"),
    ],
)
def test_bad_argument_is_named(homework, tmp_path, capsys, source, output, options, error):
    files = {"in/cut.zip": b"PK", "in/a.pdf": b"%PDF", "empty/.DS_Store": b""}
    homework.write_files(tmp_path, files)
    assert homework.run_grade(tmp_path / source, tmp_path / output, *options) == 1
    assert error in capsys.readouterr().err
    assert read_files(tmp_path) == files


@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_signal_leaves_no_files_or_processes(homework, tmp_path, signal_name):
    started = tmp_path / "started"
    code = f"import time\nopen({str(started)!r}, 'w').close()\ntime.sleep(200)"
    files = {"a.pdf": b"%PDF", "b.ipynb": homework.build_notebook("b", code)}
    source = homework.write_files(tmp_path / "in", files)
    arguments = [homework.directory, source, "--out", tmp_path / "out", "--timeout", "300"]
    # The test runner's parent may have set these signals to be ignored.
    launcher = (
        "import signal, sys; from mlbook.classroom.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL); sys.exit(main())"
    )
    command = [sys.executable, "-c", launcher, "grade", *arguments, "--no-sandbox"]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not started.exists():
            time.sleep(0.05)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, signal_name))
        assert process.wait(60) == 130
    assert workers and not any(worker.is_running() for worker in workers)
    assert sorted(tmp_path.iterdir()) == [source, started]
