"""Compare a submitted notebook with the hand-out: its assignment, and the student's own text."""

import re
from collections.abc import Sequence

from mlbook.classroom.assignment import handout
from mlbook.classroom.assignment.key import Assignment
from mlbook.classroom.grading.notebook_formats import UnreadableSubmissionError
from mlbook.classroom.grading.records import NotebookCell
from mlbook.exercises.authoring import Exercise

MARKER_PREFIX = handout.WRITTEN_ANSWER_MARKER.partition("{")[0]
# The heading of an exercise, above its summary line.
HEADING_PATTERN = re.compile(r"^(?:# )?## \d+\. (.*)\n[#\s]*\*.* · about \d+ minute", re.MULTILINE)


def check_assignment_id(assignment: Assignment, cells: Sequence[NotebookCell]) -> list[str]:
    """Raise if `cells` answer another assignment. Return a note if they answer another version.

    A version has the same title and some of the exercises, or another title and all of them.
    """
    text = "\n".join(cell.source for cell in cells)
    titles = {key: title.strip() for key, title in handout.ASSIGNMENT_HEADER_PATTERN.findall(text)}
    if assignment.id in titles:
        return []
    headings = HEADING_PATTERN.findall(text)
    is_present = [
        exercise.title in headings or bool(re.search(rf"\b{exercise.name}\b", text))
        for exercise in assignment.exercises
    ]
    if not titles:
        if any(is_present):
            return []
        raise UnreadableSubmissionError("From another assignment: it has none of these answers.")
    assignment_id, title = next(iter(titles.items()))
    is_retitled = Assignment(title, assignment.exercises).id == assignment_id
    is_superset = len(headings) > len(is_present) and all(
        exercise.title in headings for exercise in assignment.exercises
    )
    if is_retitled or is_superset or (title == assignment.title and any(is_present)):
        return [f"From another version of the hand-out: {title[:100]}."]
    raise UnreadableSubmissionError(f"From another assignment: {title[:100]}.")


def extract_written_answer(exercise: Exercise, cells: Sequence[NotebookCell]) -> str:
    """Return the Markdown in the exercise's answer cell, and all else added under its heading."""
    marker = handout.WRITTEN_ANSWER_MARKER.format(id=exercise.id)
    parts, is_in_section = [], False
    for cell in cells:
        source = cell.source
        if heading := HEADING_PATTERN.match(source):
            is_in_section = heading[1] == exercise.title
            _, statement, added_text = source.partition(handout.build_statement(exercise))
            source = added_text if statement else ""
        elif marker in source:
            is_in_section = True
        elif source.startswith((handout.SELF_CHECK_HEADING, MARKER_PREFIX)):
            is_in_section = False
        text = source.replace(marker, "").replace(exercise.starter, "").strip()
        if is_in_section and text:
            parts.append(f"```python\n{text}\n```" if cell.kind == "code" else text)
    return "\n\n".join(parts)
