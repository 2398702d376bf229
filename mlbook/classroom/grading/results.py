"""What the grader found, as plain data. `mlbook review` reads it, and so runs no code."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlbook.classroom import ClassroomError, check_format_version
from mlbook.classroom.grading.lateness import LatePolicy
from mlbook.classroom.grading.marks_directory import RESULTS_PATH
from mlbook.classroom.lms.records import Origin, Roster, Student, Submitter

RESULTS_FORMAT = 1


@dataclass(frozen=True)
class ExerciseRecord:
    id: str
    title: str
    kind: str
    points: float
    task: str  # Markdown
    model_answer: str = ""  # Markdown
    rubric: list[tuple[float, str]] = field(default_factory=list)
    option_messages: list[str] = field(default_factory=list)  # the author's, so may hold LaTeX


@dataclass(frozen=True)
class AnswerRecord:
    status: str
    message: str = ""
    detail: str = ""
    mistake: str = ""
    mistake_id: str = ""
    source: str = ""  # the student's code, or the text of a written answer
    note: str = ""
    needs_review: bool = False


@dataclass(frozen=True)
class SubmissionRecord:
    file: str
    digest: str  # of the cells and the support files
    origin: Origin | None = None
    typed_ids: list[str] = field(default_factory=list)  # the last one seeded the student's data
    answers: list[AnswerRecord] = field(default_factory=list)  # empty if the file was unreadable
    notes: list[str] = field(default_factory=list)
    cell_errors: list[str] = field(default_factory=list)
    own_cells: list[str] = field(default_factory=list)  # those that differ from the hand-out

    @property
    def typed_id(self) -> str:
        return self.typed_ids[-1] if self.typed_ids else ""


@dataclass(frozen=True)
class Results:
    title: str
    exercises: list[ExerciseRecord]
    submissions: list[SubmissionRecord]
    roster: Roster | None = None
    late_policy: LatePolicy = field(default_factory=LatePolicy)
    skipped_files: list[str] = field(default_factory=list)

    @property
    def max_points(self) -> float:
        return sum(exercise.points for exercise in self.exercises)


def encode_results(results: Results) -> bytes:
    return json.dumps({"format": RESULTS_FORMAT, **vars(results)}, default=vars).encode()


def read_results(directory: Path) -> Results:
    path = directory / RESULTS_PATH
    if not path.is_file():
        raise ClassroomError(
            f"{directory} has no {RESULTS_PATH}. Run `mlbook grade` with --out {directory} first."
        )
    try:
        data = json.loads(path.read_bytes())
        check_format_version(path, data["format"], RESULTS_FORMAT)
        roster = data["roster"]
        return Results(
            data["title"],
            [ExerciseRecord(**exercise) for exercise in data["exercises"]],
            list(map(_decode_submission, data["submissions"])),
            roster and Roster(**roster | {"students": [Student(**s) for s in roster["students"]]}),
            LatePolicy(**data["late_policy"]),
            data["skipped_files"],
        )
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError) as error:
        raise ClassroomError(f"{path} is damaged ({error!r}). Delete it and grade again.") from None


def _decode_submission(data: Any) -> SubmissionRecord:
    if origin := data["origin"]:
        origin = Origin(**origin | {"submitters": [Submitter(**s) for s in origin["submitters"]]})
    answers = [AnswerRecord(**answer) for answer in data["answers"]]
    return SubmissionRecord(**data | {"origin": origin, "answers": answers})
