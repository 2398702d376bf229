"""Combine the grader's results with the roster, the late policy and the instructor's decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from mlbook.classroom.grading.adjustments import (
    LATE,
    OWNER,
    TOTAL,
    UNASSIGNED,
    Adjustment,
    compute_fingerprint,
)
from mlbook.classroom.grading.identity import (
    Ownership,
    StudentIndex,
    resolve_ownership,
    select_latest,
)
from mlbook.classroom.grading.lateness import Lateness, assess_lateness
from mlbook.classroom.grading.results import AnswerRecord, ExerciseRecord, Results, SubmissionRecord
from mlbook.classroom.lms.records import Student, normalize_id
from mlbook.classroom.spreadsheet import format_number


@dataclass(eq=False)
class Mark:
    """Points that the instructor can decide: for one answer, the total, or the late penalty."""

    exercise_id: str
    max_points: float
    digest: str  # of the submission, or "" if there is none
    automatic_points: float = 0
    needs_decision: bool = False
    answer: AnswerRecord | None = None
    adjustments: list[Adjustment] = field(default_factory=list)  # every row that names this mark
    decision: Adjustment | None = None  # the one that applies

    @property
    def fingerprint(self) -> str:
        """A decision holds while the whole file, or else this answer and its evidence, is equal."""
        answer = self.answer
        is_passed = bool(answer and answer.status == "passed")
        parts = [compute_fingerprint(self.digest, is_passed, self.max_points)]
        if answer and answer.source:
            evidence = (answer.status, answer.message, answer.detail)
            parts.append(compute_fingerprint(answer.source, evidence, self.max_points))
        return "-".join(parts)

    @property
    def decided_points(self) -> float | None:
        return self.decision.points if self.decision else None

    @property
    def points(self) -> float:
        return self.automatic_points if self.decided_points is None else self.decided_points

    @property
    def is_stale(self) -> bool:
        """Whether there are rows for this mark, and none of them applies."""
        return bool(self.adjustments) and not self.decision

    @property
    def is_pending(self) -> bool:
        return self.is_stale or (self.needs_decision and self.decided_points is None)


@dataclass(eq=False)
class Row:
    """One student if there is a roster, and otherwise one submission."""

    student_id: str
    student: Student | None
    submission: SubmissionRecord | None
    marks: list[Mark]
    subtotal: Mark  # before the late penalty
    penalty: Mark
    lateness: Lateness
    notes: list[str]  # those that the student may read
    identity_note: str = ""  # set while the row waits for a decision on whose file is whose

    @property
    def file(self) -> str:
        return self.submission.file if self.submission else ""

    @property
    def name(self) -> str:
        return self.student.name if self.student else ""

    @property
    def all_marks(self) -> list[Mark]:
        return [*self.marks, self.subtotal, self.penalty]

    @property
    def total(self) -> float:
        return max(0, self.subtotal.points - self.penalty.points)

    def is_blocked_by(self, mark: Mark) -> bool:
        """A decided total settles the row's answers."""
        return mark.is_pending and (not mark.answer or self.subtotal.decided_points is None)

    @property
    def is_pending(self) -> bool:
        return bool(self.identity_note) or any(map(self.is_blocked_by, self.all_marks))

    def list_notes(self) -> Iterator[str]:
        """Yield the sentences of the gradebook's `note` column."""
        yield from filter(None, [self.identity_note, *self.notes])
        if self.penalty.points:
            yield f"Late penalty: {format_number(self.penalty.points)}."
        if ids := [mark.exercise_id for mark in self.all_marks if mark.decided_points is not None]:
            yield f"Decided by you: {', '.join(ids)}."
        if ids := [mark.exercise_id for mark in self.all_marks if mark.is_stale]:
            yield f"Your decision no longer applies: {', '.join(ids)}."
        if self.is_pending:
            ids = [mark.exercise_id for mark in self.marks if self.is_blocked_by(mark)]
            yield f"Waits for review: {', '.join(ids)}." if ids else "Waits for review."


class Gradebook:
    """The marks of a class. `errors` describes each row of adjustments.csv that cannot be used."""

    def __init__(self, results: Results, adjustments: list[Adjustment]) -> None:
        self.results, self.adjustments = results, adjustments
        self.errors: list[str] = []
        self.journal_warning = ""  # set if overwritten decisions have been restored
        self.ownerships: list[Ownership] = []
        self.student_index = results.roster and StudentIndex(results.roster)
        if self.student_index:
            self.rows = self._build_student_rows(self.student_index)
        else:
            self.rows = self._build_submission_rows()
        self._attach_adjustments()
        for row in self.rows:
            self.apply_adjustments(row)

    @property
    def unassigned_files(self) -> list[Ownership]:
        return [item for item in self.ownerships if item.is_pending and not item.students]

    def count_pending_decisions(self) -> int:
        mark_count = sum(row.is_blocked_by(mark) for row in self.rows for mark in row.all_marks)
        return mark_count + sum(ownership.is_pending for ownership in self.ownerships)

    def fill_missing_fingerprints(self) -> list[Adjustment]:
        """Return the adjustments, with a fingerprint in each row typed by hand that applies."""
        fingerprints = {
            adjustment: (row.file, mark.fingerprint)
            for row in self.rows
            for mark in row.all_marks
            for adjustment in mark.adjustments
            if not adjustment.fingerprint and mark.decision
        } | {
            adjustment: (ownership.submission.file, ownership.submission.digest)
            for ownership in self.ownerships
            for adjustment in ownership.decisions
            if not adjustment.fingerprint
        }
        return [
            replace(row, file=fingerprints[row][0], fingerprint=fingerprints[row][1])
            if row in fingerprints
            else row
            for row in self.adjustments
        ]

    def _report_error(self, adjustment: Adjustment, cause: str) -> None:
        self.errors.append(f"adjustments.csv, row {adjustment.row_number}, is not applied: {cause}")

    def _build_submission_rows(self) -> list[Row]:
        submissions = self.results.submissions
        counts = Counter(normalize_id(submission.typed_id) for submission in submissions)
        rows = []
        for submission in submissions:
            count = counts[normalize_id(submission.typed_id)] if submission.typed_id else 1
            note = f"Repeated student id: it is in {count} files." if count > 1 else ""
            rows.append(self._build_row(submission.typed_id, None, submission, note))
        for adjustment in self.adjustments:
            if adjustment.exercise == OWNER and not adjustment.fingerprint:
                self._report_error(adjustment, f"{OWNER} needs --roster.")
        return rows

    def _build_student_rows(self, index: StudentIndex) -> list[Row]:
        decisions = self._group_owner_decisions(index)
        candidates: dict[str, list[Ownership]] = defaultdict(list)
        for submission in self.results.submissions:
            self.ownerships.append(resolve_ownership(submission, index, decisions[submission.file]))
            for student in self.ownerships[-1].students:
                candidates[student.id].append(self.ownerships[-1])
        selections = {key: select_latest(files) for key, files in candidates.items()}
        pending = [ownership for ownership in self.ownerships if ownership.is_pending]
        suggested_ids = {student.id for ownership in pending for student in ownership.suggestions}
        origins = (ownership.submission.origin for ownership in pending)
        has_unowned_file = any(not o or o.platform != index.platform for o in origins)
        rows = []
        for student in index.by_id.values():
            if student.id in selections:
                ownership, note = selections[student.id]
                row = self._build_row(student.id, student, ownership.submission, note)
                pending_candidates = (item for item in candidates[student.id] if item.is_pending)
                row.identity_note = next((item.explanation for item in pending_candidates), "")
            else:
                row = self._build_row(student.id, student, None, "No submission.")
                if has_unowned_file or student.id in suggested_ids:
                    row.identity_note = "A file that waits for review may be this student's."
                if student.has_submitted:
                    row.notes = ["The roster records a submission, but the download has no file."]
            rows.append(row)
        return rows

    def _group_owner_decisions(self, index: StudentIndex) -> dict[str, list[Adjustment]]:
        decisions: dict[str, list[Adjustment]] = {s.file: [] for s in self.results.submissions}
        for adjustment in (row for row in self.adjustments if row.exercise == OWNER):
            is_discarded = adjustment.student == UNASSIGNED
            count = 1 if is_discarded else len(index.find_by_reference(adjustment.student))
            if adjustment.file not in decisions:
                if not adjustment.fingerprint:
                    self._report_error(adjustment, f"there is no file {adjustment.file!r}.")
            elif count != 1:
                self._report_error(adjustment, f"{adjustment.student!r} matches {count} students.")
            else:
                decisions[adjustment.file].append(adjustment)
        return decisions

    def _build_row(
        self, student_id: str, student: Student | None, record: SubmissionRecord | None, note: str
    ) -> Row:
        results, digest = self.results, record.digest if record else ""
        answers = record.answers if record else []
        marks = [
            _build_mark(exercise, answer, digest)
            for exercise, answer in zip_longest(results.exercises, answers)
        ]
        is_ungraded = not record.answers if record else bool(student and student.has_submitted)
        subtotal = Mark(TOTAL, results.max_points, digest, needs_decision=is_ungraded)
        lateness = Lateness()
        if record and (student or results.late_policy.is_set):
            lateness = assess_lateness(results.late_policy, record.origin, student)
        notes = list(filter(None, [note, *(record.notes if record else []), lateness.note]))
        penalty = Mark(LATE, results.max_points, digest)
        return Row(student_id, student, record, marks, subtotal, penalty, lateness, notes)

    def _attach_adjustments(self) -> None:
        rows_by_id, rows_by_file = defaultdict(list), defaultdict(list)
        for row in self.rows:
            rows_by_id[normalize_id(row.student_id)].append(row)
            rows_by_file[row.file].append(row)
        rows_by_id[""] = rows_by_file[""] = []
        exercise_ids = [exercise.id for exercise in self.results.exercises] + [TOTAL, LATE]
        for adjustment in (row for row in self.adjustments if row.exercise != OWNER):
            rows = rows_by_id[normalize_id(adjustment.student)] or rows_by_file[adjustment.student]
            if not rows and self.student_index:
                students = self.student_index.find_by_reference(adjustment.student)
                rows = [rows_by_id[normalize_id(student.id)][0] for student in students]
            if len(rows) != 1:
                rows = rows_by_file[adjustment.file] or rows
            if adjustment.exercise in exercise_ids and len(rows) == 1:
                mark = rows[0].all_marks[exercise_ids.index(adjustment.exercise)]
                mark.adjustments.append(adjustment)
            elif len(rows) > 1:
                cause = f"{adjustment.student!r} matches {len(rows)} rows. Fill in `file`."
                self._report_error(adjustment, cause)
            elif adjustment.fingerprint:
                continue  # It applied once, to a student or an exercise that has been removed.
            elif rows:
                cause = f"exercise {adjustment.exercise!r} is not one of {', '.join(exercise_ids)}."
                self._report_error(adjustment, cause)
            else:
                self._report_error(adjustment, f"there is no student {adjustment.student!r}.")

    def apply_adjustments(self, row: Row) -> None:
        """Compute a row's decisions and totals from the `adjustments` of its marks."""
        for mark in row.all_marks:
            mark.decision = self._select_decision(mark) if mark.adjustments else None
        row.subtotal.automatic_points = sum(mark.points for mark in row.marks)
        row.subtotal.needs_decision &= any(mark.decided_points is None for mark in row.marks)
        if row.lateness.is_late:
            fraction = self.results.late_policy.penalty_percent / 100
            row.penalty.automatic_points = round(row.subtotal.points * fraction, 4)

    def _select_decision(self, mark: Mark) -> Adjustment | None:
        fingerprint = mark.fingerprint
        current = [row for row in mark.adjustments if row.matches_fingerprint(fingerprint)]
        if not current:
            return None
        first, last = current[0], current[-1]
        if len({row.points for row in current}) > 1:
            self._report_error(last, f"row {first.row_number} gives the same answer other points.")
        elif last.points is not None and last.points > round(mark.max_points, 4):
            cause = f"{last.points:g} is more than the {mark.max_points:g} points possible."
            self._report_error(last, cause)
        else:
            return last
        return None


def _build_mark(exercise: ExerciseRecord, answer: AnswerRecord | None, digest: str) -> Mark:
    if answer is None:
        return Mark(exercise.id, exercise.points, digest)
    points = exercise.points if answer.status == "passed" and not answer.needs_review else 0
    return Mark(exercise.id, exercise.points, digest, points, answer.needs_review, answer)
