"""Dispatch to the module of the platform that a roster or a download came from."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from mlbook.classroom import ClassroomError
from mlbook.classroom.lms import canvas, gradescope, moodle, plain
from mlbook.classroom.lms.records import Origin, Roster, RosterOptions, Student, normalize_id
from mlbook.classroom.spreadsheet import encode_csv, read_table

GRADE_ROW_BUILDERS = {
    "canvas": canvas.build_grade_rows,
    "moodle": moodle.build_grade_rows,
    "plain": plain.build_grade_rows,
}
FEEDBACK_PREFIX_GETTERS = {
    "canvas": canvas.get_feedback_prefix,
    "moodle": moodle.get_feedback_prefix,
    "plain": plain.get_feedback_prefix,
}


def read_roster(path: Path, options: RosterOptions) -> Roster:
    """Read a Canvas gradebook export, a Moodle grading worksheet or a plain list."""
    table = read_table(path)
    if (header_index := canvas.find_header(table)) is not None:
        roster = canvas.parse_roster(table, header_index, options)
    elif (header_index := moodle.find_header(table)) is not None:
        roster = moodle.parse_roster(table, header_index, options)
    else:
        header_index = plain.find_header(table)
        roster = plain.parse_roster(table, header_index, options)
    if not roster.students:
        raise table.make_error(header_index + 1, 0, "there are no students below the header.")
    [(student_id, count)] = Counter(normalize_id(s.id) for s in roster.students).most_common(1)
    if count > 1:
        raise ClassroomError(f"{path}: {count} students have the id {student_id!r}.")
    if options.grade_column and roster.platform != "canvas":
        raise ClassroomError(
            f"--lms-column needs a Canvas gradebook export, and {path} is not one."
        )
    return roster


def parse_origin(path: str, gradescope_origins: dict[str, Origin]) -> Origin | None:
    """Return what a platform has recorded in the path of a downloaded file."""
    parts = path.split("/")
    if origin := gradescope.parse_path(parts, gradescope_origins):
        return origin
    # A student chooses the end of the path, so the match nearest its start is the platform's.
    origins = filter(None, [moodle.parse_path(parts), canvas.parse_path(parts)])
    return max(origins, key=lambda origin: len(origin.path), default=None)


def _round_grade(grade: float) -> float:
    """Round half up to two decimal places, as a spreadsheet does: `round(5.625, 2)` is 5.62."""
    return float(Decimal(f"{grade:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def encode_grades(roster: Roster, totals: list[tuple[Student, float]], max_points: float) -> bytes:
    """Return lms-grades.csv, with `totals` scaled to the platform's maximum grade."""
    max_grade = roster.max_grade or max_points
    scale = max_grade / max_points if max_points else 0
    grades = [(student, min(_round_grade(total * scale), max_grade)) for student, total in totals]
    return encode_csv(GRADE_ROW_BUILDERS[roster.platform](roster, grades, max_grade))


def get_feedback_name(roster: Roster, student: Student, origin: Origin | None) -> str:
    """Return a student's path in lms-feedback.zip, or "" if the platform would not accept one."""
    prefix = FEEDBACK_PREFIX_GETTERS[roster.platform](student, origin)
    return prefix and f"{prefix}feedback.html"
