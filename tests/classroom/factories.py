"""Invented rosters, notebooks and grading results."""

import csv
import io
import json
import zipfile

from mlbook.classroom.grading.adjustments import compute_fingerprint
from mlbook.classroom.grading.results import AnswerRecord, ExerciseRecord, Results, SubmissionRecord
from mlbook.classroom.lms.platforms import parse_origin
from mlbook.classroom.lms.records import Roster, Student

PRECISION = "def precision(t, p):\n    return t[p == 1].mean()"
RECALL = "def precision(t, p):\n    return p[t == 1].mean()"
COUNT_LOANS = (
    "def count_loans(limit):\n"
    "    rows = open('loans.csv').read().split()[1:]\n"
    "    return sum(int(row.split(',')[0]) > limit for row in rows)"
)
EXERCISES = [
    ExerciseRecord("f1", "F1", "function", 2, "Write `f1`."),
    ExerciseRecord("essay", "Essay", "written", 3, "Why?", "Because.", [(2, "One"), (1, "Two")]),
]
CORRECT = AnswerRecord("passed", source="def f1(): return 1")
HALF_OF_F1 = AnswerRecord("wrong", "Half.", "Got 0.5", "Half.", "half", "def f1(): return 0.5")
ESSAY = AnswerRecord("needs review", source="My essay.", needs_review=True)


def build_submission(file, typed_id, *answers):
    answers = list(answers or [CORRECT])
    digest = compute_fingerprint(typed_id, [answer.source for answer in answers])
    return SubmissionRecord(file, digest, parse_origin(file, {}), [typed_id], answers)


def build_results(submissions, roster=None, **fields):
    exercise_count = max(1, *(len(submission.answers) for submission in submissions))
    return Results("Week 2", EXERCISES[:exercise_count], submissions, roster, **fields)


def build_canvas_roster(names):
    """Student `n`, counted from 1, has the id `s<n>` and the Canvas id `100 + n`."""
    students = [
        Student(f"s{n}", name, [], str(100 + n), [name, str(100 + n), f"s{n}", "", "A"])
        for n, name in enumerate(names, start=1)
    ]
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 2 (7)"]
    return Roster("canvas", students, header)


def encode_zip(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def read_records(path, key="student"):
    """Return the rows of a CSV file, by the column `key`."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def answer_handout(path, student_id, *code_sources, essay=None, extra_markdown=None):
    """Return the hand-out at `path` with an id, a written answer and more cells at its end."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        source = "".join(cell["source"]).replace('student_id = ""', f'student_id = "{student_id}"')
        cell["source"] = source.replace("*Write your answer here.*", essay) if essay else source
    notebook["cells"] += [{"cell_type": "code", "source": source} for source in code_sources]
    if extra_markdown:
        notebook["cells"].append({"cell_type": "markdown", "source": extra_markdown})
    return json.dumps(notebook).encode()
