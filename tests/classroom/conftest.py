import csv
import json
import shutil
from pathlib import Path

import pytest

from mlbook.classroom.cli import main

OWN_DIRECTORY = Path(__file__).parent / "data" / "own"
CORRECT_ANSWERS = {
    "precision": "def precision(t, p):\n    return t[p == 1].mean()",
    "f1": "def f1(t, p):\n    return 2 * (t @ p) / (t.sum() + p.sum())",
    "two_steps": "def two_steps(g, w):\n    w = w - g(w) / 10\n    return list(w - g(w) / 10)",
    "answer_mean_delay": "answer_mean_delay = sum(delays) / 5",
    "answer_survey": "answer_survey = 'B'",
}


class Homework:
    """An assignment worth 1 + 2 + 2.5 + 1 + 0 points, and ways to answer and to mark it."""

    def __init__(self, directory):
        self.directory = directory
        arguments = ["precision", "f1", "own", "--from", OWN_DIRECTORY, "--out", directory]
        assert main(["assign", *map(str, arguments)]) == 0
        self.handout = directory / "student" / "hw1.ipynb"

    def build_notebook(self, student, *extra, first=(), **answers):
        """Return the hand-out with right answers or those given (None leaves the stub)."""
        notebook = json.loads(self.handout.read_bytes())
        for cell in notebook["cells"]:
            source = "".join(cell["source"]).replace('student_id = ""', f"student_id = {student!r}")
            for name, code in (CORRECT_ANSWERS | answers).items():
                if code and source.startswith(f"def {name}("):
                    source = code
                elif code and f"{name} = " in source:
                    source = source[: source.index(f"{name} = ")] + code
            cell["source"] = source

        def build_cells(sources):
            return [{**notebook["cells"][1], "source": source} for source in sources]

        notebook["cells"] = [*build_cells(first), *notebook["cells"], *build_cells(extra)]
        return json.dumps(notebook, indent=1, ensure_ascii=False).encode()

    @staticmethod
    def write_files(directory, files):
        for name, content in files.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_bytes(content)
        return directory

    def run_grade(self, source, output_directory, *options):
        arguments = [self.directory, source, "--out", output_directory, *options]
        return main(["grade", *map(str, arguments)])

    def grade(self, source, output_directory, *options):
        """Return the gradebook's rows by file, with each row's marks as a list of numbers."""
        assert self.run_grade(source, output_directory, *options) == 0
        with (output_directory / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        return {r["file"]: r | {"marks": [float(n) for n in list(r.values())[2:-3]]} for r in rows}


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    return Homework(tmp_path_factory.mktemp("course") / "hw1")


@pytest.fixture(scope="session")
def bubblewrap():
    if not shutil.which("bwrap"):
        pytest.skip("bubblewrap is not installed")


@pytest.fixture(scope="session")
def sandbox_options():
    """Options that use the sandbox where there is one."""
    return [] if shutil.which("bwrap") else ["--no-sandbox"]


@pytest.fixture(scope="session")
def run_mlbook():
    return lambda *arguments: main(list(map(str, arguments)))


@pytest.fixture(scope="session")
def term_assignment(run_mlbook, tmp_path_factory):
    """The directory of "Week 2": precision (1 point), a data file (1) and a written answer (3)."""
    directory = tmp_path_factory.mktemp("term") / "hw2"
    selection = ["precision", "term", "--from", OWN_DIRECTORY.with_name("term")]
    assert run_mlbook("assign", *selection, "--title", "Week 2", "--out", directory) == 0
    return directory
