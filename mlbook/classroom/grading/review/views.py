"""The JSON that the review page receives. Only keys that end in "Html" hold markup."""

import re
from typing import Any

from mlbook.classroom.grading.adjustments import LATE, UNASSIGNED, Adjustment, compute_fingerprint
from mlbook.classroom.grading.gradebook import Gradebook
from mlbook.classroom.grading.identity import Ownership, describe_student
from mlbook.classroom.grading.markup import render_markdown, render_message
from mlbook.classroom.grading.results import ExerciseRecord
from mlbook.classroom.grading.review.groups import Group, Item, MarkItem, describe_row, get_item_id
from mlbook.classroom.spreadsheet import format_number

Json = dict[str, Any]
MIN_HIDDEN_WORD_LENGTH = 3


def get_fingerprint(item: Item) -> str:
    """Hash an item and its decisions, so that an out-of-date page cannot overwrite either."""
    if isinstance(item, Ownership):
        return compute_fingerprint(item.submission.digest, [row.student for row in item.decisions])
    decisions = [(row.points, row.comment) for row in item.mark.adjustments]
    return compute_fingerprint(item.mark.fingerprint, decisions)


def describe_overview(gradebook: Gradebook, groups: list[Group]) -> Json:
    summaries = []
    for group in groups:
        pending_count = sum(item.is_pending for item in group.items)
        decided_count = sum(item.is_decided for item in group.items)
        if group.kind.is_listed or pending_count or decided_count:
            counts = {"count": len(group.items), "pending": pending_count, "decided": decided_count}
            summaries.append(_describe_heading(group) | counts)
    return {
        "title": gradebook.results.title,
        "pending": gradebook.count_pending_decisions(),
        "groups": summaries,
        "errors": gradebook.errors,
    }


def _describe_heading(group: Group) -> Json:
    title = group.kind.title
    heading = {"id": group.id, "section": group.section, "title": title}
    return heading | (
        {"titleHtml": render_message(title, group.exercise)} if group.exercise else {}
    )


def describe_group(group: Group) -> Json:
    is_anonymous = group.kind.is_anonymous
    items = [describe_item(item, group) for item in group.items]
    exercises = (item.exercise for item in group.items if isinstance(item, MarkItem))
    unique_exercises = {exercise.id: exercise for exercise in exercises if exercise}
    return _describe_heading(group) | {
        "isBulk": group.kind.is_bulk,
        # The roster's order would give an anonymous answer's author away.
        "items": sorted(items, key=lambda item: item["id"]) if is_anonymous else items,
        "exercises": {key: _describe_exercise(value) for key, value in unique_exercises.items()},
    }


def _describe_exercise(exercise: ExerciseRecord) -> Json:
    return {
        "title": exercise.title,
        "isWritten": exercise.kind == "written",
        "taskHtml": render_markdown(exercise.task),
        "modelAnswerHtml": render_markdown(exercise.model_answer),
        "rubric": [
            {"points": points, "descriptionHtml": render_markdown(description, inline=True)}
            for points, description in exercise.rubric
        ],
    }


def describe_item(item: Item, group: Group) -> Json:
    common = {
        "id": get_item_id(item),
        "fingerprint": get_fingerprint(item),
        "isPending": item.is_pending,
    }
    if isinstance(item, Ownership):
        return common | _describe_ownership(item)
    return common | _describe_mark(item, group.kind.is_anonymous)


def _describe_ownership(ownership: Ownership) -> Json:
    students = list(map(describe_student, ownership.students))
    return {
        "kind": "owner",
        "label": ownership.submission.file,
        "message": " ".join([ownership.explanation, *ownership.submission.notes]),
        "students": students,
        "suggestions": list(dict.fromkeys(map(describe_student, ownership.suggestions)))[:5],
        "decision": {"student": ", ".join(students) or UNASSIGNED}
        if ownership.is_decided
        else None,
        "canConfirmInBulk": bool(students) and not ownership.rivals,
        "hasNotebook": bool(ownership.submission.own_cells),
    }


def _describe_mark(item: MarkItem, is_anonymous: bool) -> Json:
    row, mark, answer = item.row, item.mark, item.mark.answer
    description: Json = {
        "kind": "answer" if item.exercise else "late" if mark.exercise_id == LATE else "total",
        "exercise": mark.exercise_id,
        "label": "" if is_anonymous else describe_row(row),
        "maxPoints": mark.max_points,
        "automaticPoints": float(format_number(mark.automatic_points)),
        "decision": _describe_adjustment(mark.decision) if mark.decision else None,
        "staleDecision": _describe_adjustment(mark.adjustments[-1]) if mark.is_stale else None,
        "hasNotebook": bool(row.submission and row.submission.own_cells),
    }
    if not (answer and item.exercise):
        notes = [row.file and f"{row.file}.", *row.notes]
        return description | {"message": " ".join(notes).strip()}
    return description | {
        "messageHtml": render_message(answer.message, item.exercise),
        "detail": answer.detail,
        "source": _hide_identity(answer.source, item) if is_anonymous else answer.source,
    }


def _describe_adjustment(adjustment: Adjustment) -> Json:
    return {key: getattr(adjustment, key) for key in ("points", "comment", "criteria")}


def list_own_cells(item: Item, *, is_anonymous: bool) -> list[str]:
    if isinstance(item, Ownership):
        return item.submission.own_cells
    cells = item.row.submission.own_cells if item.row.submission else []
    return [_hide_identity(cell, item) for cell in cells] if is_anonymous else cells


def _hide_identity(text: str, item: MarkItem) -> str:
    """Replace the student's ids and full name. A single name may be an ordinary word."""
    row = item.row
    last_name, _, first_name = row.name.partition(", ")
    words = {row.student_id, row.name, f"{first_name} {last_name}".strip()}
    words |= set(row.submission.typed_ids if row.submission else [])
    text = re.sub(r"(?m)^student_id\s*=.*", 'student_id = "[hidden]"', text)
    for word in sorted(words, key=len, reverse=True):
        if len(word) >= MIN_HIDDEN_WORD_LENGTH and word.casefold() in text.casefold():
            pattern = rf"(?<![\w.]){re.escape(word)}(?!\w)"
            text = re.sub(pattern, "[hidden]", text, flags=re.IGNORECASE)
    return text
