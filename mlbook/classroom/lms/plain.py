"""A class list that comes from no particular platform."""

import re

from mlbook.classroom import ClassroomError
from mlbook.classroom.lms.records import (
    Origin,
    Roster,
    RosterOptions,
    Student,
    check_id_column,
)
from mlbook.classroom.lms.timestamps import read_timestamp
from mlbook.classroom.spreadsheet import Cell, Table, escape_formula, find_column, get_cell

# In order of preference: the first that is present is the student's id, the others are aliases.
ID_LABELS = (
    *("student id", "id", "student number", "student no", "id number", "sid", "matrikelnummer"),
    *("user id", "username", "login", "netid", "email", "email address"),
)
NAME_LABELS = ("name", "full name", "student name")
TIME_LABELS = ("submitted", "submitted at", "submission time")
SUMMARY_WORDS = {
    *("total", "totals", "subtotal", "grand", "sum", "count", "average", "mean", "median"),
    *("number", "of", "students", "rows", "records", "end", "list", "summe", "gesamt", "anzahl"),
}


def find_header(table: Table) -> int:
    for labels in (ID_LABELS, ("student",)):
        for index, row in enumerate(table.rows):
            if find_column(row, *labels) is not None:
                return index
    raise ClassroomError(
        f"{table.path}, row 1: no column of this or a later row is headed 'student id', 'id', "
        "'username' or 'email'. Add a header row with one of them."
    )


def _is_footer(row: list[str], id_column: int, first_row: list[str]) -> bool:
    """Return whether `row` is a summary, a separator or a lone sentence, and not a student."""
    tokens = re.findall(r"\w+", " ".join(row).casefold())
    words = {token for token in tokens if not token.isdecimal()}
    is_summary = bool(words) and words <= SUMMARY_WORDS
    is_lone_cell = sum(map(bool, row)) == 1 < sum(map(bool, first_row))
    is_sentence = bool(words) and " " in row[id_column] and " " not in first_row[id_column]
    return not tokens or is_summary or (is_lone_cell and is_sentence)


def parse_roster(table: Table, header_index: int, options: RosterOptions) -> Roster:
    header, rows = table.rows[header_index], table.list_data_rows(header_index)
    candidates = [find_column(header, label) for label in (*ID_LABELS, "student")]
    id_column, *alias_columns = (column for column in candidates if column is not None)
    name_columns = [
        find_column(header, "first name", "given name", "forename"),
        find_column(header, "last name", "family name", "surname"),
    ]
    if None in name_columns:
        name_columns = [find_column(header, *NAME_LABELS, "student")]
    time_column = find_column(header, *TIME_LABELS) if options.needs_times else None
    warnings: list[str] = []
    while len(rows) > 1 and _is_footer(rows[-1][1], id_column, rows[0][1]):
        index, row = rows.pop()
        text = " ".join(filter(None, row))
        warnings.insert(0, f"{table.path}, row {index + 1}, is skipped as a footer: {text!r}.")
    students = []
    for index, row in rows:
        if not row[id_column]:
            raise table.make_error(index, id_column, f"{header[id_column]!r} is empty.")
        student = Student(
            id=row[id_column],
            name=" ".join(
                get_cell(row, column) for column in name_columns if column != id_column
            ).strip(),
            aliases=[row[column] for column in alias_columns if column not in name_columns],
            submitted_at=read_timestamp(table, index, time_column),
        )
        students.append(student)
    check_id_column(table, rows, id_column)
    export_header = [header[id_column], "name", "total", "possible"]
    return Roster("plain", students, export_header, warnings=warnings)


def build_grade_rows(
    roster: Roster, grades: list[tuple[Student, float]], max_grade: float
) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[*map(escape_formula, roster.export_header)]]
    for student, grade in grades:
        rows.append([escape_formula(student.id), escape_formula(student.name), grade, max_grade])
    return rows


def get_feedback_prefix(student: Student, origin: Origin | None) -> str:
    return re.sub(r"[^\w@.-]|^\.", lambda match: f"%{ord(match[0]):02X}", student.id) + "_"
