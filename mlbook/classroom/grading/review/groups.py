"""Arrange a gradebook's marks into groups that can each take one decision."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from mlbook.classroom.grading.adjustments import compute_fingerprint
from mlbook.classroom.grading.gradebook import Gradebook, Mark, Row
from mlbook.classroom.grading.identity import AmbiguityReason, Ownership
from mlbook.classroom.grading.results import AnswerRecord, ExerciseRecord

STUDENTS_SECTION = "Students and files"


@dataclass(frozen=True, eq=False)
class MarkItem:
    row: Row
    mark: Mark
    exercise: ExerciseRecord | None = None  # None for the total and for the late penalty

    @property
    def is_pending(self) -> bool:
        return self.row.is_blocked_by(self.mark)

    @property
    def is_decided(self) -> bool:
        return self.mark.decision is not None


Item = MarkItem | Ownership


@dataclass(frozen=True)
class GroupKind:
    """`rank` orders the groups of a section. `is_bulk` makes one decision for all the default."""

    rank: int
    title: str
    is_bulk: bool = False
    is_anonymous: bool = False
    is_listed: bool = True  # If not, the group is listed only once it has a decision to show.


@dataclass
class Group:
    section: str
    kind: GroupKind
    exercise: ExerciseRecord | None = None
    items: list[Item] = field(default_factory=list)

    @property
    def id(self) -> str:
        return compute_fingerprint(self.exercise and self.exercise.id, self.kind.title)


def get_item_id(item: Item) -> str:
    """Return an opaque id, so that an anonymous answer reaches the browser without a name."""
    if isinstance(item, Ownership):
        return compute_fingerprint(item.submission.file)
    return compute_fingerprint(item.row.student_id, item.row.file, item.mark.exercise_id)


def build_groups(gradebook: Gradebook) -> list[Group]:
    """Return the groups in page order. Deciding an item does not move it to another group."""
    sections = [_collect_groups(STUDENTS_SECTION, None, _classify_students(gradebook))]
    for index, exercise in enumerate(gradebook.results.exercises):
        items = (MarkItem(row, row.marks[index], exercise) for row in gradebook.rows)
        classified = (
            (_classify_answer(item.mark.answer, exercise), item)
            for item in items
            if item.mark.answer or item.mark.adjustments
        )
        sections.append(_collect_groups(f"{index + 1}. {exercise.title}", exercise, classified))
    return [group for section in sections for group in section]


def build_student_group(gradebook: Gradebook, row: Row) -> Group:
    exercises = [*gradebook.results.exercises, None, None]
    items: list[Item] = list(map(MarkItem, [row] * len(exercises), row.all_marks, exercises))
    return Group("One student", GroupKind(0, describe_row(row)), items=items)


def describe_row(row: Row) -> str:
    if row.student:
        return f"{row.name} ({row.student_id})" if row.name else row.student_id
    return f"{row.student_id} ({row.file})" if row.student_id else row.file


def _collect_groups(
    section: str, exercise: ExerciseRecord | None, classified: Iterator[tuple[GroupKind, Item]]
) -> list[Group]:
    items: dict[GroupKind, list[Item]] = defaultdict(list)
    for kind, item in classified:
        items[kind].append(item)
    groups = [Group(section, kind, exercise, members) for kind, members in items.items()]
    return sorted(groups, key=lambda group: (group.kind.rank, -len(group.items)))


def _classify_students(gradebook: Gradebook) -> Iterator[tuple[GroupKind, Item]]:
    for ownership in gradebook.ownerships:
        if ownership.ambiguity or ownership.decisions:
            ambiguity = ownership.ambiguity or AmbiguityReason.SEVERAL_FILES
            yield GroupKind(list(AmbiguityReason).index(ambiguity), ambiguity.value), ownership
    rank = len(AmbiguityReason)
    for row in gradebook.rows:
        total = MarkItem(row, row.subtotal)
        if row.submission and not row.submission.answers:
            yield GroupKind(rank, "Files that could not be marked"), total
        elif not row.submission:
            yield GroupKind(rank + 1, "No submission"), total
        elif row.subtotal.adjustments:
            yield GroupKind(rank + 2, "Totals that you set"), total
        if row.penalty.automatic_points or row.penalty.adjustments or row.lateness.is_late:
            yield GroupKind(rank + 3, "Late work"), MarkItem(row, row.penalty)


def _classify_answer(answer: AnswerRecord | None, exercise: ExerciseRecord) -> GroupKind:
    if answer is None:
        return GroupKind(5, "No answer was read")
    if exercise.kind == "written":
        if answer.source:
            return GroupKind(0, "Written answers", is_anonymous=True)
        return GroupKind(1, "Left blank", is_anonymous=True)
    if answer.needs_review:
        return GroupKind(0, "The grader could not judge")
    if answer.status == "passed":
        return GroupKind(7, "Correct", is_listed=False)
    if answer.status == "not attempted":
        return GroupKind(6, "Not attempted", is_bulk=True, is_listed=False)
    if answer.mistake:
        return GroupKind(2, answer.mistake, is_bulk=True)
    # These share a symptom, not a cause, so each is decided alone by default.
    if answer.mistake_id in ("", "wrong-value"):
        return GroupKind(4, "Other wrong answers")
    label = answer.mistake_id.replace("-", " ")
    return GroupKind(3, label[:1].upper() + label[1:])
