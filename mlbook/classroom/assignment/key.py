"""An assignment, and the key file that stores it.

The key holds the full text of every exercise file, so later changes to the bank change no marks.
"""

import base64
import binascii
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlbook.classroom import ClassroomError, check_format_version
from mlbook.exercises.authoring import Exercise
from mlbook.exercises.loading import from_source

KEY_FORMAT = 2  # Format 1 has no "files".
KEY_PATH = Path("instructor", "key.json")
# The other columns of grades.csv, which has one column for each exercise id.
RESERVED_IDS = ("student", "file", "total", "possible", "note")


@dataclass(frozen=True)
class Assignment:
    title: str
    exercises: list[Exercise]

    @property
    def id(self) -> str:
        """A hash of the title and the exercise ids, which the hand-out prints."""
        text = "\n".join([self.title, *(exercise.id for exercise in self.exercises)])
        return hashlib.sha256(text.encode()).hexdigest()[:8]

    @property
    def max_points(self) -> float:
        return sum(exercise.points for exercise in self.exercises)

    @property
    def file_contents(self) -> dict[str, bytes]:
        """The data files of all the exercises, by name."""
        return {
            name: content
            for exercise in self.exercises
            for name, content in exercise.file_contents.items()
        }


def write_key(assignment: Assignment, directory: Path) -> None:
    key = {
        "format": KEY_FORMAT,
        "title": assignment.title,
        "exercises": [
            {"id": exercise.id, "chapter": exercise.chapter, "source": exercise.source.split("\n")}
            for exercise in assignment.exercises
        ],
        "files": {
            name: base64.b64encode(content).decode()
            for name, content in assignment.file_contents.items()
        },
    }
    text = json.dumps(key, indent=1, ensure_ascii=False) + "\n"
    (directory / KEY_PATH).write_text(text, "utf-8")


def read_key(directory: Path) -> Assignment:
    """Load the assignment that `mlbook assign` wrote to `directory`. This runs its exercises."""
    path = directory / KEY_PATH
    if not path.is_file():
        raise ClassroomError(f"There is no {path}. Give the directory that `mlbook assign` wrote.")
    try:
        key = json.loads(path.read_bytes())
        check_format_version(path, key["format"], KEY_FORMAT)
        files = {name: base64.b64decode(text) for name, text in key.get("files", {}).items()}
        return Assignment(key["title"], [_load_entry(entry, files) for entry in key["exercises"]])
    except (json.JSONDecodeError, binascii.Error, UnicodeError, KeyError, TypeError) as error:
        raise ClassroomError(f"{path} is damaged ({error!r}). Restore it from a copy.") from None


def _load_entry(entry: Any, files: dict[str, bytes]) -> Exercise:
    source = "\n".join(entry["source"])
    return from_source(source, entry["id"], entry["chapter"], f"<{entry['id']}>", files)
