"""The input and the output of the grader for one submission."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mlbook.exercises.authoring import Exercise
from mlbook.exercises.scoring import Result


@dataclass(frozen=True)
class NotebookCell:
    kind: Literal["code", "markdown", "raw"]
    source: str


@dataclass(frozen=True)
class Notebook:
    """A student's cells, and the files to write to the working directory before they run."""

    cells: Sequence[NotebookCell]
    files: Mapping[str, bytes] = field(default_factory=dict)  # by relative POSIX path


@dataclass(frozen=True)
class GradedAnswer:
    exercise: Exercise
    result: Result
    code: str = ""  # the student's statement that defined the answer, or that failed to
    note: str = ""  # the cause for the gradebook, such as "timed out"; set if `needs_review`
    needs_review: bool = False  # the grader could not judge the answer

    @property
    def points(self) -> float:
        return self.exercise.points if self.result.passed and not self.needs_review else 0


@dataclass(frozen=True)
class GradedSubmission:
    student_id: str  # as typed in the notebook, or ""
    answers: list[GradedAnswer]  # in the assignment's order, without written exercises
    notes: list[str]  # sentences for the gradebook, including each answer's note
    cell_errors: list[str]  # for the feedback page

    @property
    def total_points(self) -> float:
        return sum(answer.points for answer in self.answers)
