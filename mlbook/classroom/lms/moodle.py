"""Moodle: the grading worksheet, and the file names of a bulk download.

The worksheet's headers are translated, so columns are found by structure where no label matches.
"""

import re
from collections import Counter

from mlbook.classroom.lms.records import (
    Origin,
    Roster,
    RosterOptions,
    Student,
    Submitter,
    check_id_column,
)
from mlbook.classroom.lms.timestamps import read_timestamp
from mlbook.classroom.spreadsheet import (
    Cell,
    Table,
    escape_formula,
    find_column,
    get_cell,
    normalize_label,
    parse_decimal,
)

FILE_NAME_PATTERN = re.compile(
    r"(?P<name>.*?)_(?P<participant_id>[0-9]+)_assignsubmission_[a-z]+(?:_(?P<path>.*))?", re.DOTALL
)
IDENTIFIER_PATTERN = re.compile(r"\D+([0-9]+)")
# "Last modified (submission)" and "Last modified (grade)", in any language.
QUALIFIED_HEADER_PATTERN = re.compile(r"(?P<prefix>.+?)\s*[(（](?P<qualifier>\D+)[)）]")
ENGLISH_HEADER = ["Identifier", "Full name", "Grade", "Maximum grade", "Last modified (grade)"]
# By the header of the name column: the patterns of a submitted and of a late status.
STATUS_PATTERNS = {
    "fullname": ("^submitted", r"\blate\b"),
    "vollständigername": ("^zur bewertung abgegeben", "zu spät"),
}


def parse_path(parts: list[str]) -> Origin | None:
    """Parse `<Full name>_<participant id>_assignsubmission_file` in any part of a path."""
    for index, part in enumerate(parts):
        if match := FILE_NAME_PATTERN.fullmatch(part):
            is_flat = bool(match["path"])
            return Origin(
                "moodle",
                owner=match["participant_id"],
                submitters=[Submitter(match["name"], [match["participant_id"]])],
                path="/".join(filter(None, [match["path"], *parts[index + 1 :]])),
                feedback_prefix=part[: match.start("path")] if is_flat else f"{part}/",
            )
    return None


def find_header(table: Table) -> int | None:
    for index, row in enumerate(table.rows):
        labels = set(map(normalize_label, row))
        if "lastmodifiedgrade" in labels or {"identifier", "grade", "maximumgrade"} <= labels:
            return index
        if len(_find_modified_columns(row)) == 2:
            return index
    return None


def _find_modified_columns(header: list[str]) -> list[int]:
    """Return the indices of the two headers that differ only in their parentheses."""
    columns: dict[str, list[int]] = {}
    for index, label in enumerate(header):
        if match := QUALIFIED_HEADER_PATTERN.fullmatch(label):
            columns.setdefault(match["prefix"].casefold(), []).append(index)
    return next((indices for indices in columns.values() if len(indices) == 2), [])


def _find_required_columns(table: Table, header_index: int) -> list[int]:
    """Return the indices of the columns of `ENGLISH_HEADER`."""
    header = table.rows[header_index]
    columns = [find_column(header, label) for label in ENGLISH_HEADER]
    if not any(columns[1:]) and (modified := _find_modified_columns(header)):
        first = next(index for index, label in enumerate(header) if label)
        qualifier = re.split("[(（]", header[modified[1]])[-1]
        grade = find_column(header, qualifier)
        columns = [first, first + 1, grade, grade and grade + 1, modified[1]]
    elif columns[1] is None:
        columns[1] = columns[0]  # Anonymous submissions hide the names.
    for label, column in zip(ENGLISH_HEADER, columns, strict=True):
        if column is None or column >= len(header):
            cause = f"this Moodle worksheet has no column {label!r}. Download it again, in English."
            raise table.make_error(header_index, 0, cause)
    return [column for column in columns if column is not None]


def parse_roster(table: Table, header_index: int, options: RosterOptions) -> Roster:
    header, rows = table.rows[header_index], table.list_data_rows(header_index)
    columns = _find_required_columns(table, header_index)
    id_column, name_column, grade_column, max_column, modified_column = columns
    number_column = find_column(header, "ID number", "ID-Nummer", "Matrikelnummer")
    status_column = find_column(header, "Status")
    # Between the name and the status, a site shows the identity fields that it has chosen.
    alias_columns = [find_column(header, label) for label in ("Email address", "Username")]
    alias_columns += range(name_column + 1, status_column or grade_column)
    time_column = find_column(header, "Last modified (submission)") or next(
        (column for column in _find_modified_columns(header) if column != modified_column), None
    )
    is_english = normalize_label(header[id_column]) == "identifier"
    patterns = STATUS_PATTERNS.get(
        "fullname" if is_english else normalize_label(header[name_column])
    )
    extensions = _read_extensions(table, header_index) if options.needs_times else {}
    students, max_grade = [], None
    for index, row in rows:
        if not (identifier := IDENTIFIER_PATTERN.fullmatch(row[id_column])):
            cause = f"the identifier {row[id_column]!r} is not of the form 'Participant 123'."
            raise table.make_error(index, id_column, cause)
        if (max_grade := parse_decimal(row[max_column])) is None:
            cause = f"the maximum grade {row[max_column]!r} is not a number. Grade by points."
            raise table.make_error(index, max_column, cause)
        aliases = [get_cell(row, column) for column in alias_columns]
        email = next((alias for alias in aliases if "@" in alias), "")
        status = get_cell(row, status_column).casefold()
        has_submitted = bool(patterns and re.search(patterns[0], status))
        student = Student(
            id=get_cell(row, number_column) or email or row[id_column],
            name=row[name_column],
            aliases=[row[id_column], *aliases],
            platform_id=identifier[1],
            export_cells=[row[column] for column in columns],
            existing_grade=row[grade_column],
            has_submitted=has_submitted,
            is_late=bool(re.search(patterns[1], status)) if patterns and has_submitted else None,
            submitted_at=read_timestamp(table, index, time_column) if options.needs_times else "",
            extended_until=extensions.get(index, ""),
        )
        students.append(student)
    for column in (id_column, number_column):
        check_id_column(table, rows, column)
    export_header = ENGLISH_HEADER if is_english else [header[column] for column in columns]
    return Roster("moodle", students, export_header, max_grade)


def _read_extensions(table: Table, header_index: int) -> dict[int, str]:
    """Return, by row index, the due dates that an extension or an override has moved."""
    header = table.rows[header_index]
    due_column, status_column = find_column(header, "Due date"), find_column(header, "Status")
    due_dates = {
        index: read_timestamp(table, index, due_column)
        for index, _ in table.list_data_rows(header_index)
    }
    counts = Counter(due_dates.values())
    common_date = min(counts, key=lambda date: (-counts[date], date), default="")
    return {
        index: read_timestamp(table, index, status_column, "(?:granted until|verlängert bis):?")
        or (date if date > common_date else "")
        for index, date in due_dates.items()
    }


def build_grade_rows(
    roster: Roster, grades: list[tuple[Student, float]], max_grade: float
) -> list[list[Cell]]:
    """Leave out "Feedback comments": Moodle would overwrite existing comments with it."""
    rows: list[list[Cell]] = [[*map(escape_formula, roster.export_header)]]
    for student, grade in grades:
        identifier, name, _, _, modified = (
            cell if cell == "-" else escape_formula(cell) for cell in student.export_cells
        )
        rows.append([identifier, name, grade, max_grade, modified])
    return rows


def get_feedback_prefix(student: Student, origin: Origin | None) -> str:
    if origin and origin.platform == "moodle" and origin.owner == student.platform_id:
        return origin.feedback_prefix
    name = re.sub(r"[\W_]+", " ", student.name).strip()
    return f"{name}_{student.platform_id}_assignsubmission_file/"
