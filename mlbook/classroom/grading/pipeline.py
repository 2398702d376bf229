"""`mlbook grade`: check every input, grade the submissions on every core, and write the marks."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from mlbook.classroom import ClassroomError
from mlbook.classroom.assignment import handout
from mlbook.classroom.assignment.key import Assignment, read_key
from mlbook.classroom.execution.backends import create_sandbox
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.grading.adjustments import compute_fingerprint, read_adjustments
from mlbook.classroom.grading.file_tree import release_archives
from mlbook.classroom.grading.gradebook import Gradebook
from mlbook.classroom.grading.handout_matching import check_assignment_id, extract_written_answer
from mlbook.classroom.grading.journal import read_journal
from mlbook.classroom.grading.lateness import LatePolicy, assess_lateness
from mlbook.classroom.grading.marks_directory import MarksDirectory
from mlbook.classroom.grading.notebook_formats import UnreadableSubmissionError
from mlbook.classroom.grading.records import GradedAnswer, Notebook
from mlbook.classroom.grading.results import AnswerRecord, ExerciseRecord, Results, SubmissionRecord
from mlbook.classroom.grading.scoring import Grader
from mlbook.classroom.grading.storage import save_results
from mlbook.classroom.grading.student_ids import TYPED_ID_PATTERN
from mlbook.classroom.grading.submissions import Submission, find_submissions
from mlbook.classroom.lms.platforms import read_roster
from mlbook.classroom.lms.records import Roster, RosterOptions
from mlbook.classroom.output_directory import check_not_working_directory
from mlbook.exercises.authoring import ChoiceExercise, Exercise, WrittenExercise


@dataclass(frozen=True)
class GradeOptions:
    assignment_directory: Path
    submissions_path: Path
    output_directory: Path
    roster_path: Path | None = None
    lms_column: str = ""
    late_policy: LatePolicy = field(default_factory=LatePolicy)
    sandbox_name: str = "auto"
    limits: Limits = field(default_factory=Limits)
    job_count: int | None = None


def grade_class(options: GradeOptions) -> Gradebook:
    """Grade a class. Nothing is written until every submission has been graded."""
    assignment = read_key(options.assignment_directory)
    source, output_directory = options.submissions_path, options.output_directory
    if output_directory.resolve().is_relative_to(source.resolve()):
        raise ClassroomError(f"{output_directory} is inside the submissions. Choose another --out.")
    check_not_working_directory(output_directory)
    exercise_ids = [exercise.id for exercise in assignment.exercises]
    MarksDirectory(output_directory, assignment.title, exercise_ids).check_replaceable()
    read_adjustments(output_directory)
    read_journal(output_directory)
    roster = _read_roster(options, assignment)
    try:
        submissions, skipped_files = find_submissions(source, assignment)
        private_paths = [options.assignment_directory, source, output_directory]
        private_paths += filter(None, [options.roster_path])
        sandbox = create_sandbox(options.sandbox_name, private_paths)
        grader = SubmissionGrader(assignment, Grader(assignment, sandbox, options.limits))
        records = grader.grade_all(submissions, options.job_count or _count_cores())
    finally:
        release_archives()
    exercises = list(map(_describe_exercise, assignment.exercises))
    results = Results(
        assignment.title, exercises, records, roster, options.late_policy, skipped_files
    )
    return save_results(output_directory, results)


def _read_roster(options: GradeOptions, assignment: Assignment) -> Roster | None:
    if options.roster_path is None:
        if options.lms_column:
            raise ClassroomError(f"--lms-column {options.lms_column!r} needs --roster.")
        return None
    names = (assignment.title, options.assignment_directory.resolve().name)
    roster_options = RosterOptions(names, options.lms_column, bool(options.late_policy.due))
    roster = read_roster(options.roster_path, roster_options)
    for student in roster.students:  # This raises if --due cannot be compared with their times.
        assess_lateness(options.late_policy, None, student)
    return roster


def _count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _describe_exercise(exercise: Exercise) -> ExerciseRecord:
    options = exercise.options if isinstance(exercise, ChoiceExercise) else []
    rubric = exercise.rubric if isinstance(exercise, WrittenExercise) else []
    return ExerciseRecord(
        *(exercise.id, exercise.title, exercise.kind, exercise.points, exercise.task),
        model_answer=exercise.explanation if rubric else "",
        rubric=list(rubric),
        option_messages=[option.why for option in options],
    )


class SubmissionGrader:
    """Reads each submission, has `grader` grade its code, and adds its written answers."""

    def __init__(self, assignment: Assignment, grader: Grader) -> None:
        self.assignment, self.grader = assignment, grader
        self.handout_sources = {cell.source for cell in handout.build_cells(assignment)}

    def grade_all(self, submissions: list[Submission], job_count: int) -> list[SubmissionRecord]:
        pool = ThreadPoolExecutor(job_count)
        try:
            records = pool.map(self.grade_submission, submissions)
            return list(
                tqdm(records, "Marking", len(submissions), leave=False, unit="file", disable=None)
            )
        except BaseException:
            self.grader.cancel()
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def grade_submission(self, submission: Submission) -> SubmissionRecord:
        name, origin, own_cells = submission.name, submission.origin, []
        try:
            notebook, notes = submission.read_notebook()
            own_cells = [c.source for c in notebook.cells if c.source not in self.handout_sources]
            notes += check_assignment_id(self.assignment, notebook.cells)
        except UnreadableSubmissionError as error:
            digest = compute_fingerprint(submission.file.compute_checksum())
            return SubmissionRecord(name, digest, origin, notes=[str(error)], own_cells=own_cells)
        graded = self.grader.grade(notebook)
        graded_answers = {answer.exercise.id: answer for answer in graded.answers}
        answers = [
            _describe_written_answer(extract_written_answer(exercise, notebook.cells))
            if isinstance(exercise, WrittenExercise)
            else _describe_graded_answer(graded_answers[exercise.id])
            for exercise in self.assignment.exercises
        ]
        code = "\n".join(cell.source for cell in notebook.cells if cell.kind == "code")
        literal_ids = map("".join, TYPED_ID_PATTERN.findall(code))
        return SubmissionRecord(
            *(name, _compute_digest(notebook), origin),
            typed_ids=[*literal_ids, graded.student_id],
            answers=answers,
            notes=notes + graded.notes,
            cell_errors=graded.cell_errors,
            own_cells=own_cells,
        )


def _compute_digest(notebook: Notebook) -> str:
    """Outputs and metadata are left out, so that running a notebook again does not change it."""
    files = {path: hashlib.sha256(content).hexdigest() for path, content in notebook.files.items()}
    return compute_fingerprint([cell.source for cell in notebook.cells], sorted(files.items()))


def _describe_graded_answer(answer: GradedAnswer) -> AnswerRecord:
    result = answer.result
    return AnswerRecord(
        *(result.status, result.message, result.detail, result.mistake, result.mistake_id),
        source=answer.code,
        note=answer.note,
        needs_review=answer.needs_review,
    )


def _describe_written_answer(text: str) -> AnswerRecord:
    """A blank also waits for review: the student may have answered elsewhere in the notebook."""
    if text:
        return AnswerRecord("needs review", source=text, needs_review=True)
    return AnswerRecord(
        "not attempted", "Nothing is written under the question.", needs_review=True
    )
