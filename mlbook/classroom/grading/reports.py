"""Render a gradebook as files: the tables, the feedback pages, the summary and the LMS exports."""

import io
import re
import statistics
import zipfile
from collections import Counter
from collections.abc import Iterator

import jinja2

from mlbook.classroom.assignment.key import RESERVED_IDS
from mlbook.classroom.grading.gradebook import Gradebook, Mark, Row
from mlbook.classroom.grading.marks_directory import GRADEBOOK_PATH, SUMMARY_PATH
from mlbook.classroom.grading.markup import render_markdown, render_message
from mlbook.classroom.lms.platforms import encode_grades, get_feedback_name
from mlbook.classroom.lms.records import Roster
from mlbook.classroom.spreadsheet import (
    Cell,
    encode_csv,
    encode_xlsx,
    escape_formula,
    format_number,
)

WORKBOOK_PATH = "grades.xlsx"
LMS_GRADES_PATH = "lms-grades.csv"
LMS_FEEDBACK_PATH = "lms-feedback.zip"
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("mlbook.classroom.grading"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(message=render_message, markdown=render_markdown, number=format_number)


def render_reports(gradebook: Gradebook) -> dict[str, bytes]:
    """Return the content of each report, by its path in the marks directory."""
    results = gradebook.results
    paths = {row: _get_feedback_path(row, number) for number, row in enumerate(gradebook.rows, 1)}
    pages = {row: _render_page("feedback.html", results=results, row=row) for row in paths}
    table = _build_table(gradebook)
    escaped_table = [
        [escape_formula(cell.replace("\n", " ")) if isinstance(cell, str) else cell for cell in row]
        for row in table
    ]
    contents = {
        GRADEBOOK_PATH: encode_csv(escaped_table),
        WORKBOOK_PATH: encode_xlsx(table, "Grades"),
        SUMMARY_PATH: _render_summary(gradebook, paths),
    }
    if roster := results.roster:
        rows = list_exported_rows(gradebook)
        totals = [(row.student, row.total) for row in rows if row.student]
        contents[LMS_GRADES_PATH] = encode_grades(roster, totals, results.max_points)
        contents[LMS_FEEDBACK_PATH] = _encode_feedback(roster, {row: pages[row] for row in rows})
    return contents | {paths[row]: page for row, page in pages.items()}


def list_exported_rows(gradebook: Gradebook) -> list[Row]:
    """Return the rows whose totals are final, and would overwrite no grade set on the platform."""

    def is_exported(row: Row) -> bool:
        existing_grade = row.student.existing_grade if row.student else ""
        is_protected = existing_grade.upper() == "EX" or (existing_grade and not row.submission)
        has_decision = any(mark.decided_points is not None for mark in row.all_marks)
        is_overridden = row.subtotal.decision if row.submission else has_decision
        return not row.is_pending and bool(is_overridden or not is_protected)

    return list(filter(is_exported, gradebook.rows))


def list_warnings(gradebook: Gradebook) -> Iterator[str]:
    """Yield what the instructor should know before uploading."""
    results, rows = gradebook.results, gradebook.rows
    if gradebook.journal_warning:
        yield gradebook.journal_warning
    for warning, count in Counter(row.lateness.warning for row in rows).items():
        if warning:
            yield f"{warning} (submissions: {count})."
    if not (roster := results.roster):
        return
    yield from roster.warnings
    if roster.max_grade and roster.max_grade != round(results.max_points, 2):
        yield (
            f"{LMS_GRADES_PATH} is scaled from {results.max_points:g} points to the platform's "
            f"{roster.max_grade:g}."
        )
    exported_rows = list_exported_rows(gradebook)
    counts = {
        "Students left out of the upload until you have reviewed them": (
            pending_count := sum(row.is_pending for row in rows)
        ),
        "Students left out because they are excused, or have a grade and no file": (
            len(rows) - len(exported_rows) - pending_count
        ),
        f"Feedback pages left out of {LMS_FEEDBACK_PATH}, for lack of a Canvas attachment id": sum(
            bool(row.submission) and not _get_lms_feedback_name(roster, row)
            for row in exported_rows
        ),
        "Files that match no student": len(gradebook.unassigned_files),
    }
    yield from (f"{label}: {count}." for label, count in counts.items() if count)


def _get_feedback_path(row: Row, number: int) -> str:
    name = re.sub(r"[\W_]+", "-", row.student_id or row.file.removesuffix(".ipynb"))
    return f"feedback/{number:03}-{name[:50].strip('-')}.html"


def _get_lms_feedback_name(roster: Roster, row: Row) -> str:
    if not (row.student and row.submission):
        return ""
    return get_feedback_name(roster, row.student, row.submission.origin)


def _encode_feedback(roster: Roster, pages: dict[Row, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for row, page in pages.items():
            if name := _get_lms_feedback_name(roster, row):
                archive.writestr(name, page)
    return buffer.getvalue()


def _build_table(gradebook: Gradebook) -> list[list[Cell]]:
    results = gradebook.results

    def get_points(mark: Mark, kind: str) -> float | None:
        return None if kind == "written" and mark.is_pending else mark.points

    kinds = [exercise.kind for exercise in results.exercises]
    ids = [exercise.id for exercise in results.exercises]
    return [
        [*RESERVED_IDS[:2], *ids, *RESERVED_IDS[2:]],
        *(
            [
                *(row.student_id, row.file, *map(get_points, row.marks, kinds)),
                *(round(row.total, 4), results.max_points, " ".join(row.list_notes())),
            ]
            for row in gradebook.rows
        ),
    ]


def _render_summary(gradebook: Gradebook, feedback_paths: dict[Row, str]) -> bytes:
    graded_rows = [row for row in gradebook.rows if row.submission and row.submission.answers]
    exercises = []
    for index, exercise in enumerate(gradebook.results.exercises):
        marks = [row.marks[index] for row in graded_rows]
        outcomes = Counter(map(_classify_mark, marks))
        wrong_answers = [m.answer for m in marks if m.answer and m.answer.status == "wrong"]
        mistakes = Counter(answer.mistake for answer in wrong_answers if answer.mistake)
        exercises.append((exercise, outcomes, mistakes.most_common(3), len(wrong_answers)))
    return _render_page(
        "summary.html",
        results=gradebook.results,
        gradebook=gradebook,
        feedback_paths=feedback_paths,
        warnings=[*gradebook.errors, *list_warnings(gradebook)],
        graded_count=len(graded_rows),
        median=statistics.median([row.total for row in graded_rows] or [0]),
        exercises=exercises,
    )


def _classify_mark(mark: Mark) -> str:
    """Return the CSS class of a mark: "passed", "wrong", "not-attempted" or "pending"."""
    if mark.is_pending:
        return "pending"
    if mark.decided_points is not None and mark.max_points:
        return "passed" if mark.points >= mark.max_points else "wrong"
    return mark.answer.status.replace(" ", "-") if mark.answer else "not-attempted"


def _render_page(template: str, **values: object) -> bytes:
    page = TEMPLATES.get_template(template).render(values, classify_mark=_classify_mark)
    return page.encode(errors="replace")
