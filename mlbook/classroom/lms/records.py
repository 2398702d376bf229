"""The platform-independent records that each platform module produces and consumes."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from mlbook.classroom.spreadsheet import Table, normalize_label

Platform = Literal["canvas", "moodle", "gradescope", "plain"]
ROUNDED_ID_PATTERN = re.compile(r"\d[.,]\d+[eE]\+\d+")


@dataclass(frozen=True)
class Student:
    """One row of a roster."""

    id: str  # the `student` column of grades.csv
    name: str = ""
    aliases: list[str] = field(default_factory=list)  # other ids that the student may type
    platform_id: str = ""  # the id in the platform's file names
    export_cells: list[str] = field(default_factory=list)  # copied into lms-grades.csv
    existing_grade: str = ""
    has_submitted: bool = False  # according to the roster
    is_late: bool | None = None
    submitted_at: str = ""  # ISO 8601
    extended_until: str = ""  # ISO 8601


@dataclass(frozen=True)
class Roster:
    platform: Platform
    students: list[Student]
    export_header: list[str] = field(default_factory=list)
    max_grade: float | None = None  # the platform's maximum for this assignment
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class RosterOptions:
    """What a roster parser needs to know of the command."""

    assignment_names: tuple[str, ...] = ()  # the title first
    grade_column: str = ""  # --lms-column
    needs_times: bool = False  # whether --due was given


@dataclass(frozen=True)
class Submitter:
    name: str
    ids: list[str]


@dataclass(frozen=True)
class Origin:
    """What a platform's download records about one file."""

    platform: Platform
    owner: str  # equal for the files of one submission
    submitters: list[Submitter]  # none if anonymous, several for group work
    path: str  # the file's path as the student uploaded it
    feedback_prefix: str = ""  # what a feedback file's name must start with
    upload_order: float | None = None  # larger for a later upload
    is_late: bool | None = None
    submitted_at: str = ""  # ISO 8601


def normalize_id(student_id: str) -> str:
    """Return an id without capitals or white space, as the seed of a student's data has it."""
    return "".join(unicodedata.normalize("NFC", student_id).casefold().split())


def list_name_keys(name: str) -> set[str]:
    """Return the rotations of a name, so that "Ada King" matches "King, Ada" and "kingada"."""
    decomposed = unicodedata.normalize("NFKD", name).replace(",", " ")
    words = list(filter(None, map(normalize_label, decomposed.split())))
    return {"".join(words[index:] + words[:index]) for index in range(len(words))}


def check_id_column(table: Table, rows: list[tuple[int, list[str]]], column: int | None) -> None:
    """Raise if an id in `column` is repeated, or has been rounded by a spreadsheet."""
    if column is None:
        return
    first_indices: dict[str, int] = {}
    for index, row in rows:
        if ROUNDED_ID_PATTERN.fullmatch(value := row[column]):
            cause = f"a spreadsheet has rounded the id to {value!r}. Export the roster again."
            raise table.make_error(index, column, cause)
        if value and (first := first_indices.setdefault(normalize_id(value), index)) != index:
            raise table.make_error(index, column, f"the id {value!r} is also in row {first + 1}.")
