"""Grade one submission inside Gradescope's container, and write results.json."""

import contextlib
import json
import sys
from pathlib import Path
from typing import Any

from mlbook.classroom import ClassroomError
from mlbook.classroom.assignment.key import Assignment, read_key
from mlbook.classroom.execution.backends.unprivileged import UnprivilegedSandbox
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.grading.handout_matching import check_assignment_id
from mlbook.classroom.grading.notebook_formats import UnreadableSubmissionError
from mlbook.classroom.grading.records import GradedAnswer, Notebook
from mlbook.classroom.grading.scoring import Grader
from mlbook.classroom.grading.submissions import Submission, find_submissions


def read_single_notebook(directory: Path, assignment: Assignment) -> tuple[Notebook, list[str]]:
    """Return the one notebook for this assignment in `directory`, and the notes on it."""
    submissions: list[Submission] = []
    with contextlib.suppress(ClassroomError):  # raised if no file could be a submission
        submissions, _ = find_submissions(directory, assignment)
    notebooks, errors = {}, []
    for submission in submissions:
        try:
            notebook, notes = submission.read_notebook()
            notes += check_assignment_id(assignment, notebook.cells)
            notebooks[submission.name] = notebook, notes
        except UnreadableSubmissionError as error:
            errors.append(f"{submission.name}: {error}")
    if len(notebooks) != 1:
        found = ", ".join(notebooks) or "none"
        message = f"Hand in exactly one notebook for this assignment. Found: {found}."
        raise UnreadableSubmissionError("\n".join([message, *errors]))
    return next(iter(notebooks.values()))


def build_test_entry(answer: GradedAnswer) -> dict[str, Any]:
    entry = {"name": answer.exercise.title, "output": str(answer.result)}
    if answer.needs_review:
        return entry | {"name": f"{answer.exercise.title} (waits for the instructor's review)"}
    return entry | {"score": answer.points, "max_score": answer.exercise.points}


def build_results(autograder_directory: Path) -> dict[str, Any]:
    assignment = read_key(autograder_directory / "source")
    try:
        notebook, notes = read_single_notebook(autograder_directory / "submission", assignment)
    except UnreadableSubmissionError as error:
        return {"score": 0, "output": str(error)}  # visible at once, so the student can resubmit
    graded = Grader(assignment, UnprivilegedSandbox(), Limits()).grade(notebook)
    tests = list(map(build_test_entry, graded.answers))
    if text := "\n".join([*notes, *graded.notes, *graded.cell_errors]):
        tests.append({"name": "Notes", "output": text})
    # Feedback shows test inputs and expected values, so it stays hidden until marks are published.
    return {"score": graded.total_points, "tests": tests, "visibility": "after_published"}


def main(autograder_directory: Path) -> None:
    results = json.dumps(build_results(autograder_directory), indent=1)
    (autograder_directory / "results" / "results.json").write_text(results, "ascii")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
