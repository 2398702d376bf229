"""Time `mlbook grade` beside nbgrader, on a large class and in each sandbox, and time `check`.

Usage: python -m benchmarks.grading [--beside 50] [--small 100] [--large 1000] [--sandboxes 200]
A count of 0 for --large or --sandboxes leaves that comparison out.
"""

import argparse
import contextlib
import csv
import io
import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil

from benchmarks.timing import print_table
from mlbook.classroom.assignment.nbgrader import SETUP_CELL_COUNT
from mlbook.classroom.execution.backends import create_sandbox
from mlbook.exercises import all_exercises, check, get
from mlbook.exercises.authoring import FunctionExercise

EXERCISE_IDS = ["precision", "f1", "roc-auc", "mse-gradient", "sigmoid"]
SCRIPTS_DIRECTORY = Path(sysconfig.get_path("scripts"))
COLUMNS = ["Command", "Notebooks", "Seconds", "Seconds each", "Peak MB"]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_megabytes: float  # of the command and all its child processes

    def format_row(self, label: str, notebook_count: int) -> list[str]:
        times = [f"{self.seconds:.1f}", f"{self.seconds / notebook_count:.3f}"]
        return [label, f"{notebook_count:,}", *times, f"{self.peak_megabytes:.0f}"]


def measure_command(directory: Path, script: str, *arguments: str) -> Measurement:
    """Run one of this environment's scripts in `directory`, and sample its memory."""
    environment = os.environ | {"PATH": f"{SCRIPTS_DIRECTORY}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    start, peak_bytes = time.perf_counter(), 0
    with (directory / "log").open("w") as log:
        command = [str(SCRIPTS_DIRECTORY / script), *arguments]
        process = subprocess.Popen(command, cwd=directory, env=environment, stdout=log, stderr=log)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                processes = [parent, *parent.children(recursive=True)]
                peak_bytes = max(peak_bytes, sum(item.memory_info().rss for item in processes))
            time.sleep(0.05)
    if process.returncode:
        sys.exit((directory / "log").read_text())
    return Measurement(time.perf_counter() - start, peak_bytes / 1e6)


def read_totals(path: Path, id_column: str, total_column: str) -> dict[str, float]:
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return {row[id_column]: float(row[total_column]) for row in rows}


class Course:
    """One assignment, released through nbgrader so that both graders can mark it."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.nbgrader_directory = directory / "hw1" / "instructor"
        measure_command(directory, "mlbook", "assign", *EXERCISE_IDS, "--out", "hw1", "--nbgrader")
        # nbgrader times tests of its own kind, which run in the student's kernel. The exported
        # tests would start mlbook's grader as well.
        path = self.nbgrader_directory / "source/hw1/hw1.ipynb"
        notebook = nbformat.read(path, 4)
        del notebook.cells[SETUP_CELL_COUNT]
        tests = (cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("grade"))
        for cell, exercise_id in zip(tests, EXERCISE_IDS, strict=True):
            cell.source = (
                "### BEGIN HIDDEN TESTS\nfrom mlbook.exercises import check\n"
                f"assert check({exercise_id!r}, {get(exercise_id).name})\n### END HIDDEN TESTS"
            )
        nbformat.write(notebook, path)
        measure_command(self.nbgrader_directory, "nbgrader", "generate_assignment", "hw1")

    def write_submissions(self, name: str, count: int) -> None:
        """Fill in the hand-out `count` times. A student's number, in binary, selects the errors."""
        notebook = nbformat.read(self.nbgrader_directory / "release/hw1/hw1.ipynb", 4)
        cells = [
            cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("solution")
        ]
        solutions = [get(exercise_id).solution_code for exercise_id in EXERCISE_IDS]
        for number in range(count):
            notebook.cells[1].source = f'student_id = "s{number}"'
            for bit, (cell, solution) in enumerate(zip(cells, solutions, strict=True)):
                wrong_code = solution.replace("    return ", "    return 1 + ")
                cell.source = wrong_code if number >> bit & 1 else solution
            path = self.nbgrader_directory / name / f"s{number}" / "hw1" / "hw1.ipynb"
            path.parent.mkdir(parents=True)
            nbformat.write(notebook, path)

    def measure_grade(self, name: str, sandbox_name: str = "auto") -> Measurement:
        source = str(self.nbgrader_directory / name)
        options = ["--out", name, "--sandbox", sandbox_name]
        return measure_command(self.directory, "mlbook", "grade", "hw1", source, *options)

    def read_marks(self, name: str) -> dict[str, float]:
        return read_totals(self.directory / name / "grades.csv", "student", "total")


def compare_with_nbgrader(course: Course, count: int) -> None:
    course.write_submissions("submitted", count)
    ours = course.measure_grade("submitted")
    theirs = measure_command(course.nbgrader_directory, "nbgrader", "autograde", "hw1")
    measure_command(course.nbgrader_directory, "nbgrader", "export")
    expected = read_totals(course.nbgrader_directory / "grades.csv", "student_id", "score")
    if course.read_marks("submitted") != expected:
        sys.exit("mlbook and nbgrader gave different marks.")
    rows = [
        theirs.format_row("`nbgrader autograde`", count),
        ours.format_row("`mlbook grade`", count),
    ]
    print_table(COLUMNS, rows)
    print(
        f"On the same {count} notebooks, with the same marks, `mlbook grade` is "
        f"{theirs.seconds / ours.seconds:.1f} times as fast as nbgrader. Cores: {os.cpu_count()}.\n"
    )


def compare_class_sizes(course: Course, small_count: int, large_count: int) -> None:
    course.write_submissions("small", small_count)
    course.write_submissions("large", large_count)
    # A short run is noisy, so take the median of five, made before and after the long one.
    small_runs = [course.measure_grade("small") for _ in range(2)]
    large = course.measure_grade("large")
    small_runs += [course.measure_grade("small") for _ in range(3)]
    small = sorted(small_runs, key=lambda measurement: measurement.seconds)[2]
    label = "`mlbook grade`"
    print_table(
        COLUMNS, [small.format_row(label, small_count), large.format_row(label, large_count)]
    )
    print(
        f"{large_count:,} notebooks take {large.seconds / small.seconds:.1f} times as long as "
        f"{small_count:,}, in {large.peak_megabytes / small.peak_megabytes:.2f} times the memory.\n"
    )


def compare_sandboxes(course: Course, count: int) -> None:
    course.write_submissions("sandboxes", count)
    rows, marks = [], []
    for sandbox_name in ("bubblewrap", "wasm"):
        create_sandbox(sandbox_name)  # The download and preparation happen once, and are not timed.
        measurement = course.measure_grade("sandboxes", sandbox_name)
        rows.append(measurement.format_row(f"`--sandbox {sandbox_name}`", count))
        marks.append(course.read_marks("sandboxes"))
    if marks[0] != marks[1]:
        sys.exit("The sandboxes gave different marks.")
    print_table(COLUMNS, rows)


def time_first_checks() -> None:
    """Time first checks, which also load the exercise and compute the expected values."""
    rows = []
    exercises = [item for item in all_exercises() if isinstance(item, FunctionExercise)]
    for label, is_wrong in [("A right answer", False), ("A wrong answer, diagnosed", True)]:
        seconds_by_id = {}
        for exercise in exercises:
            answer = exercise.mistakes[0].function if is_wrong else exercise.reference
            get.cache_clear()
            with contextlib.redirect_stdout(io.StringIO()):
                start = time.perf_counter()
                check(exercise.id, answer)
                seconds_by_id[exercise.id] = time.perf_counter() - start
        slowest_id = max(seconds_by_id, key=seconds_by_id.__getitem__)
        median = statistics.median(seconds_by_id.values())
        rows.append([label, f"{median:.3f}", f"{seconds_by_id[slowest_id]:.3f} (`{slowest_id}`)"])
    print_table(["First `check` of a function", "Median seconds", "Slowest"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the grader and the checker.")
    defaults = {"--beside": 50, "--small": 100, "--large": 1000, "--sandboxes": 200}
    for option, count in defaults.items():
        parser.add_argument(option, type=int, default=count, help="how many notebooks")
    counts = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        course = Course(Path(directory))
        compare_with_nbgrader(course, counts.beside)
        if counts.large:
            compare_class_sizes(course, counts.small, counts.large)
        if counts.sandboxes:
            compare_sandboxes(course, counts.sandboxes)
    time_first_checks()


if __name__ == "__main__":
    main()
