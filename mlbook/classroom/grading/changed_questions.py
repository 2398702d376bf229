"""Detect a notebook that asks another question than the key, as after an exercise is corrected."""

import re
from collections.abc import Sequence

from mlbook.classroom.grading.handout_matching import HEADING_PATTERN
from mlbook.classroom.grading.records import GradedAnswer, NotebookCell
from mlbook.exercises.authoring import ChoiceExercise, NumberExercise

# Spacing, quotes, emphasis and comment marks, which editors and exports change.
IGNORED_CHARACTER_PATTERN = re.compile(r"[^\w().+/<>=-]|_")


class NotebookQuestions:
    """The questions in a submitted notebook. One that the student has deleted is not compared."""

    def __init__(self, cells: Sequence[NotebookCell]) -> None:
        text = "\n".join(cell.source for cell in cells)
        self.titles = set(HEADING_PATTERN.findall(text))
        self.normalized_text = IGNORED_CHARACTER_PATTERN.sub("", text)

    def contains_text(self, text: str) -> bool:
        return IGNORED_CHARACTER_PATTERN.sub("", text) in self.normalized_text

    def find_changed_part(self, answer: GradedAnswer) -> str:
        """Return the name of a part that differs from the key and affects the mark, or ""."""
        exercise, has_passed = answer.exercise, answer.result.passed
        has_heading = exercise.title in self.titles
        parts = []
        if has_heading and not has_passed:
            parts.append(("statement", exercise.statement))
        if has_heading and isinstance(exercise, ChoiceExercise):
            parts += [
                ("options", f"({letter}) {option.text}")
                for letter, option in exercise.options_by_letter.items()
                if option.correct or not has_passed
            ]
        if (
            isinstance(exercise, NumberExercise)
            and not has_passed
            and self.contains_text(f"my_data({exercise.id}, make_data)")
        ):
            parts.append(("data", exercise.data_code))
        return next((name for name, text in parts if not self.contains_text(text)), "")
