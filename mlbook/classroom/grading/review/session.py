"""The state behind the review page: it reads groups, and writes decisions to adjustments.csv."""

import contextlib
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mlbook.classroom import ClassroomError
from mlbook.classroom.grading.adjustments import OWNER, UNASSIGNED, Adjustment
from mlbook.classroom.grading.gradebook import Gradebook
from mlbook.classroom.grading.identity import Ownership, describe_student
from mlbook.classroom.grading.journal import read_journal
from mlbook.classroom.grading.marks_directory import ADJUSTMENTS_PATH, RESULTS_PATH, lock_directory
from mlbook.classroom.grading.results import read_results
from mlbook.classroom.grading.review import views
from mlbook.classroom.grading.review.groups import (
    Group,
    Item,
    MarkItem,
    build_groups,
    build_student_group,
    describe_row,
    get_item_id,
)
from mlbook.classroom.grading.storage import load_gradebook

MAX_COMMENT_CHARACTERS = 10_000
STUDENT_GROUP_PREFIX = "student:"


@dataclass(frozen=True)
class Decision:
    """One request from the page."""

    group: str
    fingerprints: dict[str, str]  # by item id, as the page showed them
    points: float | None = None
    comment: str = ""
    criteria: str = ""
    student: str = ""  # the owner of a file; "" confirms the provisional one
    is_removal: bool = False


class ReviewSession:
    """Not thread-safe. It reloads when `mlbook grade` or a spreadsheet changes the files."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.journal_warning = ""  # kept for the session, although a decision clears the journal's
        self.versions = {RESULTS_PATH: self._get_version(RESULTS_PATH)}
        self.results = read_results(directory)
        self.reload_changed_files()

    def _get_version(self, name: str) -> tuple[int, ...]:
        with contextlib.suppress(FileNotFoundError):
            status = (self.directory / name).stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return ()

    def reload_changed_files(self) -> None:
        """Loading may add fingerprints to adjustments.csv, so repeat until nothing changes."""
        names = (RESULTS_PATH, ADJUSTMENTS_PATH)
        while (versions := {name: self._get_version(name) for name in names}) != self.versions:
            if versions[RESULTS_PATH] != self.versions[RESULTS_PATH]:
                self.results = read_results(self.directory)
            gradebook, self.file = load_gradebook(self.directory, self.results)
            self._set_gradebook(gradebook)
            self.journal_warning = gradebook.journal_warning or self.journal_warning
            self.versions = versions

    def _set_gradebook(self, gradebook: Gradebook) -> None:
        self.gradebook = gradebook
        self.groups = {group.id: group for group in build_groups(gradebook)}

    def get_overview(self) -> dict[str, Any]:
        return views.describe_overview(self.gradebook, list(self.groups.values()))

    def list_students(self) -> list[str]:
        return list(map(describe_row, self.gradebook.rows))

    def _find_group(self, group_id: str) -> Group:
        if group_id in self.groups:
            return self.groups[group_id]
        for row in self.gradebook.rows:
            if group_id == STUDENT_GROUP_PREFIX + describe_row(row):
                return build_student_group(self.gradebook, row)
        raise ClassroomError("That group or student is not in these marks. Reload the page.")

    def _find_items(self, group: Group, item_ids: list[str]) -> list[Item]:
        items = {get_item_id(item): item for item in group.items}
        if not items.keys() >= set(item_ids):
            raise ClassroomError("The marks have changed since this page loaded. Reload it.")
        return [items[item_id] for item_id in item_ids]

    def get_group(self, group_id: str) -> dict[str, Any]:
        return views.describe_group(self._find_group(group_id))

    def get_notebook(self, group_id: str, item_id: str) -> list[str]:
        group = self._find_group(group_id)
        [item] = self._find_items(group, [item_id])
        return views.list_own_cells(item, is_anonymous=group.kind.is_anonymous)

    def save_decision(self, decision: Decision) -> dict[str, Any]:
        """Write a decision to disk, and return the page's `group` or only its `changedItems`."""
        _validate_decision(decision)
        group = self._find_group(decision.group)
        items = self._find_items(group, list(decision.fingerprints))
        if list(map(views.get_fingerprint, items)) != list(decision.fingerprints.values()):
            raise ClassroomError(
                "An answer or its decision has changed elsewhere. Reload the page."
            )
        replacements: dict[Item, list[Adjustment]] = {}
        for item in items:
            if decision.is_removal:
                replacements[item] = []
            elif isinstance(item, Ownership):
                replacements |= self._build_owner_rows(item, decision)
            else:
                replacements[item] = [_build_mark_row(item, decision)]
        self._replace_rows(replacements)
        answer_items = [item for item in items if isinstance(item, MarkItem) and item.mark.answer]
        if len(answer_items) == len(items) and not self.gradebook.errors:
            # A decision on an answer changes no other row, so a large class need not be rebuilt.
            for item in answer_items:
                item.mark.adjustments = replacements[item]
                self.gradebook.apply_adjustments(item.row)
            return {"changedItems": [views.describe_item(item, group) for item in items]}
        self._set_gradebook(Gradebook(self.results, self.file.adjustments))
        is_present = decision.group in self.groups or decision.group.startswith(
            STUDENT_GROUP_PREFIX
        )
        return {"group": self.get_group(decision.group) if is_present else None}

    def _replace_rows(self, replacements: dict[Item, list[Adjustment]]) -> None:
        old_rows = {
            row
            for item in replacements
            for row in (item.decisions if isinstance(item, Ownership) else item.mark.adjustments)
        }
        kept_rows = [row for row in self.file.adjustments if row not in old_rows]
        new_rows = [row for rows in replacements.values() for row in rows]
        with lock_directory(self.directory, "adjustments"):
            if self._get_version(ADJUSTMENTS_PATH) != self.versions[ADJUSTMENTS_PATH]:
                raise ClassroomError(f"{ADJUSTMENTS_PATH} has just changed. Save again.")
            journal, revision = read_journal(self.directory), self.file.revision + 1
            self.file = replace(self.file, revision=revision).save(kept_rows + new_rows)
            journal.record_change(revision, list(old_rows), new_rows)
            self.versions[ADJUSTMENTS_PATH] = self._get_version(ADJUSTMENTS_PATH)

    def _build_owner_rows(
        self, ownership: Ownership, decision: Decision
    ) -> dict[Item, list[Adjustment]]:
        """Confirming one of a student's files discounts that student's other files."""
        student_ids = provisional_ids = [student.id for student in ownership.students]
        if decision.student == UNASSIGNED:
            student_ids = [UNASSIGNED]
        elif decision.student and (index := self.gradebook.student_index):
            query = decision.student.casefold()
            students = index.find_by_reference(query) or [
                s for s in index.by_id.values() if query in describe_student(s).casefold()
            ]
            student_ids = [student.id for student in students]
            if len(student_ids) != 1:
                raise ClassroomError(f"{decision.student!r} matches {len(student_ids)} students.")
        if not student_ids:
            raise ClassroomError("Choose the student whose file this is.")
        owners = {
            rival: [UNASSIGNED] for rival in ownership.rivals if student_ids == provisional_ids
        }
        return {
            item: [
                Adjustment(
                    *(student_id, OWNER),
                    file=item.submission.file,
                    fingerprint=item.submission.digest,
                )
                for student_id in ids
            ]
            for item, ids in (owners | {ownership: student_ids}).items()
        }


def _validate_decision(decision: Decision) -> None:
    if len(decision.comment) > MAX_COMMENT_CHARACTERS:
        raise ClassroomError(f"A comment may have {MAX_COMMENT_CHARACTERS:,} characters.")
    if not re.fullmatch("[a-z]*", decision.criteria):
        raise ClassroomError(f"`criteria` must be letters; got {decision.criteria!r}.")


def _build_mark_row(item: MarkItem, decision: Decision) -> Adjustment:
    row, mark, points = item.row, item.mark, decision.points
    if points is not None and not 0 <= (points := round(points, 4)) <= round(mark.max_points, 4):
        raise ClassroomError(f"The points must be from 0 to {mark.max_points:g}; got {points:g}.")
    old_rows = mark.adjustments
    return Adjustment(
        *(row.student_id or row.file, mark.exercise_id, points, decision.comment.strip()),
        criteria=decision.criteria,
        file=row.file,
        fingerprint=mark.fingerprint,
        other_cells=old_rows[-1].other_cells if old_rows else {},
    )
