"""Read the student id that a notebook states."""

import re
from collections.abc import Iterable

from mlbook.classroom.execution.messages import ValueAssigned
from mlbook.classroom.lms.records import normalize_id

ID_VARIABLE = "student_id"
TYPED_ID_PATTERN = re.compile(
    rf"""^{ID_VARIABLE}\s*=\s*(?:"([^"\n]+)"|'([^'\n]+)'|(\d+))\s*(?:#.*)?$""", re.M
)
BLANK_ID_PATTERN = re.compile(rf"""^{ID_VARIABLE} = (""|'')""", re.M)


def build_id_statement(sources: Iterable[str]) -> str:
    """Return an assignment of the last id typed as a literal, or else of a blank id.

    >>> build_id_statement(['student_id = "ann"', 'student_id = ""'])
    "student_id = 'ann'"
    """
    typed_ids = ["".join(groups) for text in sources for groups in TYPED_ID_PATTERN.findall(text)]
    return f"{ID_VARIABLE} = {(typed_ids or [''])[-1]!r}"


def list_assigned_ids(assignments: Iterable[ValueAssigned]) -> list[str]:
    """Return each id that the notebook assigned, except blanks and the values of a loop."""
    student_ids = (
        " ".join(str(event.value).encode(errors="replace").decode().split())
        for event in assignments
        if event.name == ID_VARIABLE
        and isinstance(event.value, str | int)
        and not event.code.startswith("for ")
    )
    return list(filter(None, student_ids))


def describe_id_problems(student_ids: list[str]) -> list[str]:
    if not student_ids:
        return ["No student id."]
    last_id = normalize_id(student_ids[-1])
    other_ids = [other for other in student_ids if normalize_id(other) != last_id]
    return [f"More than one student id: it also has {other_ids[0]}."] if other_ids else []
