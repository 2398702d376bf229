"""Canvas: the gradebook export and import, and the file names of a bulk download."""

import re

from mlbook.classroom import ClassroomError
from mlbook.classroom.lms.records import (
    Origin,
    Roster,
    RosterOptions,
    Student,
    Submitter,
    check_id_column,
)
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
    r"(?:(?P<late_anonymous>LATE_)?anon_(?P<anonymous_id>[A-Za-z0-9]{5})"
    r"|(?P<name>[^/.]*?)(?P<late>_LATE)?_(?P<user_id>[1-9][0-9]{0,19}))"
    r"_(?:(?P<attachment_id>[1-9][0-9]{0,19})_|(?=(?:text|link)\.html$))(?P<path>.+)",
    re.DOTALL,
)
ASSIGNMENT_HEADER_PATTERN = re.compile(r"(?P<title>.*?)\s*\(\d+\)", re.DOTALL)
STUDENT_HEADER = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


def parse_path(parts: list[str]) -> Origin | None:
    """Parse `lastfirst[_LATE]_<user id>_<attachment id>_<file name>` in any part of a path."""
    for index, part in enumerate(parts):
        is_file_name = index == len(parts) - 1 or part.lower().endswith(".zip")
        if is_file_name and (match := FILE_NAME_PATTERN.fullmatch(part)):
            user_id, attachment_id = match["user_id"], match["attachment_id"]
            # Canvas appends -1, -2, ... to the name of a file that is uploaded again.
            path = re.sub(r"-\d+(?=\.py$)", "", match["path"])
            return Origin(
                "canvas",
                owner=user_id or match["anonymous_id"],
                submitters=[Submitter(match["name"], [user_id])] if user_id else [],
                path="/".join([path, *parts[index + 1 :]]),
                feedback_prefix=part[: match.start("path")] if attachment_id else "",
                upload_order=int(attachment_id or 0),
                is_late=bool(match["late"] or match["late_anonymous"]),
            )
    return None


def find_header(table: Table) -> int | None:
    for index, row in enumerate(table.rows):
        labels = set(map(normalize_label, row))
        has_name = "student" in labels or {"lastname", "firstname"} <= labels
        has_canvas_column = bool(labels & {"sisuserid", "sisloginid"}) or any(
            normalize_label(cell) == "pointspossible"
            for later_row in table.rows[index : index + 6]
            for cell in later_row
        )
        if has_name and {"id", "section"} <= labels and has_canvas_column:
            return index
    return None


def parse_roster(table: Table, header_index: int, options: RosterOptions) -> Roster:
    header = table.rows[header_index]
    name_column, id_column, sis_column, login_column, section_column = (
        find_column(header, label) for label in STUDENT_HEADER
    )
    assert id_column is not None
    name_columns = [name_column, find_column(header, "LastName"), find_column(header, "FirstName")]
    grade_column = _find_grade_column(table, header, options)
    rows = table.list_data_rows(header_index)
    students, max_grade = [], None
    for index, row in rows:
        name = ", ".join(filter(None, (get_cell(row, column) for column in name_columns)))
        user_id, sis_id, login = (get_cell(row, c) for c in (id_column, sis_column, login_column))
        if normalize_label(name) == "pointspossible":
            max_grade = parse_decimal(get_cell(row, grade_column))
        elif not (name or user_id) or (normalize_label(name) == "studenttest" and not sis_id):
            continue  # The "Manual Posting" row, or the test student.
        elif not re.fullmatch("[0-9]+", user_id):
            raise table.make_error(index, id_column, f"the Canvas ID {user_id!r} is not a number.")
        else:
            student = Student(
                id=sis_id or login or user_id,
                name=name,
                aliases=[user_id, login, get_cell(row, find_column(header, "Integration ID"))],
                platform_id=user_id,
                export_cells=[name, user_id, sis_id, login, get_cell(row, section_column)],
                existing_grade=get_cell(row, grade_column),
            )
            students.append(student)
    for column in (id_column, sis_column):
        check_id_column(table, rows, column)
    if grade_column is not None:
        return Roster("canvas", students, [*STUDENT_HEADER, header[grade_column]], max_grade)
    title = options.assignment_names[0]
    warning = (
        f"No column of {table.path.name} is called {title!r}, so Canvas will ask which assignment "
        "lms-grades.csv is for. --lms-column names an existing column."
    )
    return Roster("canvas", students, [*STUDENT_HEADER, title], warnings=[warning])


def _find_grade_column(table: Table, header: list[str], options: RosterOptions) -> int | None:
    names = [options.grade_column] if options.grade_column else options.assignment_names
    titles = {
        index: match["title"]
        for index, label in enumerate(header)
        if (match := ASSIGNMENT_HEADER_PATTERN.fullmatch(label))
    }
    matches: list[int] = []
    for key in map(normalize_label, names):
        matches = matches or [
            index
            for index, title in titles.items()
            if key in (normalize_label(title), normalize_label(header[index]))
        ]
    if len(matches) > 1 or (options.grade_column and not matches):
        raise ClassroomError(
            f"{len(matches)} columns of {table.path} match {names[0]!r}. Give --lms-column one of: "
            + ", ".join(repr(header[index]) for index in matches or titles)
        )
    return matches[0] if matches else None


def build_grade_rows(
    roster: Roster, grades: list[tuple[Student, float]], max_grade: float
) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[*map(escape_formula, roster.export_header)]]
    rows.append(["Points Possible", *[""] * (len(STUDENT_HEADER) - 1), max_grade])
    for student, grade in grades:
        rows.append([*map(escape_formula, student.export_cells), grade])
    return rows


def get_feedback_prefix(student: Student, origin: Origin | None) -> str:
    """Canvas accepts feedback only under the id of one of the student's own attachments."""
    is_own = origin and origin.platform == "canvas" and origin.owner == student.platform_id
    return origin.feedback_prefix if origin and is_own else ""
