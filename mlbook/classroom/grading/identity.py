"""Match submissions to the students on a roster. An ambiguous match is flagged, never guessed."""

import enum
import re
from collections import defaultdict
from dataclasses import dataclass, field

from mlbook.classroom.grading.adjustments import UNASSIGNED, Adjustment
from mlbook.classroom.grading.results import SubmissionRecord
from mlbook.classroom.lms.records import Roster, Student, Submitter, list_name_keys, normalize_id


class AmbiguityReason(enum.Enum):
    """Why a file waits for review. The value titles its group on the review page."""

    OTHER_STUDENT = "The typed id is another student's"
    UNKNOWN_ID = "The typed id is not on the roster"
    NO_MATCH = "No student, or more than one, matches"
    SEVERAL_FILES = "Several files for one student"


@dataclass(eq=False)
class Ownership:
    """Whose a file is. While it `is_pending`, `students` is provisional."""

    submission: SubmissionRecord
    students: list[Student] = field(default_factory=list)
    ambiguity: AmbiguityReason | None = None
    explanation: str = ""
    suggestions: list[Student] = field(default_factory=list)
    decisions: list[Adjustment] = field(default_factory=list)  # its (owner) rows, current or stale
    is_pending: bool = False
    rivals: list["Ownership"] = field(default_factory=list)  # the same student's other files

    @property
    def is_decided(self) -> bool:
        return bool(self.decisions) and not self.is_pending

    def flag_ambiguity(self, ambiguity: AmbiguityReason, explanation: str) -> "Ownership":
        self.ambiguity, self.explanation, self.is_pending = ambiguity, explanation, True
        return self


class StudentIndex:
    def __init__(self, roster: Roster) -> None:
        self.platform = roster.platform
        self.by_id = {normalize_id(student.id): student for student in roster.students}
        self.by_platform_id = {student.platform_id: student for student in roster.students}
        self.by_alias: dict[str, list[Student]] = defaultdict(list)
        self.by_name: dict[str, list[Student]] = defaultdict(list)
        for student in roster.students:
            aliases = [student.id, *student.aliases]
            aliases += [alias.partition("@")[0] for alias in aliases]
            for key in set(map(normalize_id, aliases)) - {""}:
                self.by_alias[key].append(student)
            for key in list_name_keys(student.name):
                self.by_name[key].append(student)

    def find_by_id(self, text: str) -> list[Student]:
        return self.by_alias.get(normalize_id(text), [])

    def find_by_name(self, name: str) -> list[Student]:
        matches = (self.by_name.get(key, []) for key in sorted(list_name_keys(name)))
        return next(filter(None, matches), [])

    def find_by_reference(self, text: str) -> list[Student]:
        """Find the student whom the instructor names. The id in grades.csv takes precedence."""
        student = self.by_id.get(normalize_id(text))
        return [student] if student else self.find_by_id(text) or self.find_by_name(text)

    def find_submitter(self, platform: str, submitter: Submitter) -> list[Student]:
        if platform == self.platform:
            student = self.by_platform_id.get(submitter.ids[0])
            return [student] if student else []
        # Gradescope has the institution's ids. The others' file names have only internal ones.
        matches = map(self.find_by_id, submitter.ids if platform == "gradescope" else [])
        return next(filter(None, matches), []) or self.find_by_name(submitter.name)


def describe_student(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.name else student.id


def resolve_ownership(
    submission: SubmissionRecord, index: StudentIndex, decisions: list[Adjustment]
) -> Ownership:
    """Match one file, and then apply the instructor's (owner) rows for it."""
    ownership = _match_submission(submission, index)
    ownership.decisions = decisions
    current = [row for row in decisions if row.matches_fingerprint(submission.digest)]
    if current:
        matches = (
            index.find_by_reference(row.student) for row in current if row.student != UNASSIGNED
        )
        students = {student.id: student for match in matches for student in match}
        ownership.students, ownership.is_pending = list(students.values()), False
    elif decisions and not ownership.is_pending:
        ownership.flag_ambiguity(
            AmbiguityReason.NO_MATCH, "The file has changed since you decided whose it is."
        )
    return ownership


def _match_submission(submission: SubmissionRecord, index: StudentIndex) -> Ownership:
    origin = submission.origin
    if not (origin and origin.submitters):
        return _match_typed_id(submission, index)
    typed_id = submission.typed_id
    typed_students = index.find_by_id(typed_id)
    ownership = Ownership(submission, suggestions=typed_students)
    for submitter in origin.submitters:
        students = index.find_submitter(origin.platform, submitter)
        if len(students) > 1:  # Namesakes: the typed id may single one out.
            students = [student for student in students if student in typed_students] or students
        if len(students) == 1:
            ownership.students += students
        elif not index.by_name and index.platform == "plain" and origin.platform != "gradescope":
            return _match_typed_id(submission, index)  # The roster has nothing else to match.
        else:
            ownership.students, ownership.suggestions = [], students or typed_students
            name = f"{submitter.name} ({submitter.ids[0]})"
            return ownership.flag_ambiguity(
                AmbiguityReason.NO_MATCH,
                f"The platform's {name} matches {len(students)} roster students.",
            )
    if any(s in ownership.students for s in typed_students + index.find_by_name(typed_id)):
        return ownership
    owners = " and ".join(map(describe_student, ownership.students))
    explanation = f"The platform has this file from {owners}, but the typed id {typed_id!r} is"
    if typed_students:
        other = describe_student(typed_students[0])
        return ownership.flag_ambiguity(
            AmbiguityReason.OTHER_STUDENT, f"{explanation} that of {other}."
        )
    if typed_id:
        return ownership.flag_ambiguity(
            AmbiguityReason.UNKNOWN_ID, f"{explanation} not on the roster."
        )
    return ownership


def _match_typed_id(submission: SubmissionRecord, index: StudentIndex) -> Ownership:
    typed_id = submission.typed_id
    students = index.find_by_id(typed_id)
    all_typed = {s.id: s for text in submission.typed_ids for s in index.find_by_id(text)}
    words = re.split(r"[\W_]+", submission.file.rpartition(".")[0])
    named = [student for word in words if (student := index.by_id.get(normalize_id(word)))]
    ownership = Ownership(submission, suggestions=[*all_typed.values(), *named])
    if len(students) == len(all_typed) == 1:
        ownership.students = students
        return ownership
    ownership.suggestions += index.find_by_name(typed_id)
    if len(all_typed) > 1:
        cause = f"matches {' and '.join(map(describe_student, all_typed.values()))}"
    else:
        cause = f"{typed_id!r} is not on the roster" if typed_id else "is missing"
    return ownership.flag_ambiguity(AmbiguityReason.NO_MATCH, f"The typed id {cause}.")


def select_latest(candidates: list[Ownership]) -> tuple[Ownership, str]:
    """Return the file that counts among one student's, and a note if there are several."""
    if len(candidates) == 1:
        return candidates[0], ""
    latest = _find_latest(candidates)
    if latest and (latest.submission.answers or not any(c.submission.answers for c in candidates)):
        for candidate in candidates:
            candidate.is_pending &= candidate is latest
        return latest, f"Of {len(candidates)} submissions, the latest counts."
    if len({candidate.submission.digest for candidate in candidates}) == 1:
        return candidates[0], f"{len(candidates)} identical files were handed in."
    cause = "The latest cannot be graded" if latest else "Nothing records which is the latest"
    names = ", ".join(candidate.submission.file for candidate in candidates[:10])
    for candidate in candidates:
        candidate.rivals = [other for other in candidates if other is not candidate]
        if not candidate.is_pending:
            explanation = f"{len(candidates)} files match this student: {names}. {cause}."
            candidate.flag_ambiguity(AmbiguityReason.SEVERAL_FILES, explanation)
    return max(candidates, key=lambda candidate: bool(candidate.submission.answers)), ""


def _find_latest(candidates: list[Ownership]) -> Ownership | None:
    """Return the last upload, if one account made them all and the platform records an order."""
    orders, accounts = [], set()
    for candidate in candidates:
        origin = candidate.submission.origin
        if origin is None or origin.upload_order is None:
            return None
        orders.append(origin.upload_order)
        is_gradescope = origin.platform == "gradescope"  # Its owner is a submission, not a user.
        accounts.add((origin.platform, "" if is_gradescope else origin.owner))
    is_ordered = len(accounts) == 1 and orders.count(max(orders)) == 1
    return candidates[orders.index(max(orders))] if is_ordered else None
