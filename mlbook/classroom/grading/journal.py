"""A log of the review page's changes, replayed when an older adjustments.csv overwrites them.

Each change increments the revision in the file's header, which a spreadsheet saves as it read it.
Callers hold the "adjustments" lock.
"""

import json
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from mlbook.classroom import ClassroomError, check_format_version
from mlbook.classroom.grading.adjustments import Adjustment, AdjustmentFile
from mlbook.classroom.grading.marks_directory import ADJUSTMENTS_PATH, JOURNAL_PATH
from mlbook.classroom.output_directory import write_file_atomically

JOURNAL_FORMAT = 1
ROW_FIELDS = ("student", "exercise", "points", "comment", "criteria", "file", "fingerprint")


@dataclass
class Journal:
    path: Path
    changes: list[dict[str, Any]] = field(default_factory=list)  # revision, removed and added
    warning: str = ""  # describes the last replay, until the next change

    def record_change(
        self, revision: int, removed_rows: list[Adjustment], added_rows: list[Adjustment]
    ) -> None:
        removed, added = list(map(_encode_row, removed_rows)), list(map(_encode_row, added_rows))
        self.changes.append({"revision": revision, "removed": removed, "added": added})
        self._save(warning="")

    def replay_changes(self, file: AdjustmentFile) -> AdjustmentFile:
        """Apply each change after `file.revision`. A row edited in both places keeps both forms."""
        changes = [change for change in self.changes if change["revision"] > file.revision]
        if not changes:
            return file
        file = replace(file, revision=changes[-1]["revision"])
        if not file.path.exists():  # Deleting the file discards the decisions.
            return file
        rows = list(file.adjustments)
        for change in changes:
            for values in change["removed"]:
                rows = [row for row in rows if not _matches_row(row, values)]
            for values in change["added"]:
                if not any(_matches_row(row, values) for row in rows):
                    rows.append(Adjustment(**values))
        changed_rows = set(rows) ^ set(file.adjustments)
        if count := len({(row.student, row.exercise, row.file) for row in changed_rows}):
            self._save(
                f"{ADJUSTMENTS_PATH} was overwritten by an older copy, such as one left open in a "
                f"spreadsheet ({datetime.now():%Y-%m-%d %H:%M}). That copy's edits are kept. "
                f"Decisions restored from the review page: {count}. "
                "Reopen the file before you edit it again."
            )
        return file.save(rows)

    def _save(self, warning: str) -> None:
        self.warning = warning
        content = {"format": JOURNAL_FORMAT, "changes": self.changes, "warning": warning}
        write_file_atomically(self.path, json.dumps(content).encode(), durable=True)


def read_journal(directory: Path) -> Journal:
    path = directory / JOURNAL_PATH
    if not path.exists():
        return Journal(path)
    try:
        content = json.loads(path.read_bytes())
        check_format_version(path, content["format"], JOURNAL_FORMAT)
        return Journal(path, content["changes"], content["warning"])
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError):
        raise ClassroomError(
            f"{path} is not a valid journal. Delete it: the decisions are in {ADJUSTMENTS_PATH}."
        ) from None


def _encode_row(row: Adjustment) -> dict[str, Any]:
    return {name: getattr(row, name) for name in ROW_FIELDS}


def _matches_row(row: Adjustment, values: dict[str, Any]) -> bool:
    """A row typed by hand has no `file` or `fingerprint` in the spreadsheet's copy."""
    return (
        all(getattr(row, name) == values[name] for name in ROW_FIELDS[:5])
        and row.file in ("", values["file"])
        and row.fingerprint in ("", values["fingerprint"])
    )
