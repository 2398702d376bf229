"""Update the marks directory, replacing only unedited files written for the same assignment.

A manifest lists the digest of each such file. `adjustments.csv` is never in it.
"""

import contextlib
import csv
import hashlib
import html
import json
import re
import urllib.parse
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from mlbook.classroom import ClassroomError, check_format_version
from mlbook.classroom.output_directory import write_file_atomically

MANIFEST_FORMAT = 2
MANIFEST_PATH = ".mlbook/manifest.json"
FORMAT_1_MANIFEST_PATH = ".written-by-mlbook"  # one digest of the contents of all the files
RESULTS_PATH = ".mlbook/results.json"
JOURNAL_PATH = ".mlbook/journal.json"
ADJUSTMENTS_PATH = "adjustments.csv"
GRADEBOOK_PATH = "grades.csv"
SUMMARY_PATH = "summary.html"
SYSTEM_FILE_PATTERN = re.compile(r"\..*|~\$.*|Thumbs\.db|desktop\.ini")

Digests = dict[str, list[str]]  # by relative path; two while the file is being replaced


@contextlib.contextmanager
def lock_directory(directory: Path, name: str) -> Iterator[None]:
    """Exclude other processes and threads that take the lock of the same `name`."""
    (directory / ".mlbook").mkdir(parents=True, exist_ok=True)
    with FileLock(directory / ".mlbook" / f"{name}.lock"):
        yield


def _compute_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class MarksDirectory:
    path: Path
    title: str
    exercise_ids: list[str]

    def check_replaceable(self) -> Digests:
        """Return the files that may be replaced. Raise if grading again could lose work."""
        if self.path.exists() and not self.path.is_dir():
            raise self._make_error("is a file")
        if (self.path / MANIFEST_PATH).is_file():
            digests = self._read_manifest()
        elif (self.path / FORMAT_1_MANIFEST_PATH).is_file():
            digests = self._read_format_1_manifest()
        else:
            digests = {}
        for name, known_digests in digests.items():
            path = self.path / name
            if path.exists() and _compute_digest(path.read_bytes()) not in known_digests:
                raise self._make_error(
                    f"has an edited {name}, which grading again would replace",
                    "move that file elsewhere and put your changes in adjustments.csv",
                )
        other_names = sorted(
            path.name
            for path in self.path.glob("*")
            if path.name not in {ADJUSTMENTS_PATH, *(name.split("/")[0] for name in digests)}
            and not SYSTEM_FILE_PATTERN.fullmatch(path.name)
        )
        if other_names and not digests:
            raise self._make_error(
                f"holds {other_names[0]}, and no marks that grading would replace"
            )
        if other_names and not (self.path / GRADEBOOK_PATH).exists():
            raise self._make_error(
                f"has no {GRADEBOOK_PATH}, and {other_names[0]} may be that gradebook renamed",
                "move it elsewhere",
            )
        return digests

    def replace_files(self, contents: Mapping[str, bytes]) -> None:
        """Write `contents`, and delete the other reports. The caller holds the "reports" lock."""
        old_digests = self.check_replaceable()
        new_digests = {name: [_compute_digest(content)] for name, content in contents.items()}
        for name in sorted(contents.keys() - old_digests.keys()):
            if (self.path / name).exists():
                raise self._make_error(f"has a {name} that mlbook did not write", "move it")
        # Until the last step the manifest accepts both versions, so an interruption is harmless.
        self._write_manifest(
            {
                name: old_digests.get(name, []) + new_digests.get(name, [])
                for name in old_digests | new_digests
            }
        )
        for name, content in contents.items():
            if old_digests.get(name) != new_digests[name] or not (self.path / name).exists():
                write_file_atomically(self.path / name, content)
        for name in [*(old_digests.keys() - contents.keys()), FORMAT_1_MANIFEST_PATH]:
            (self.path / name).unlink(missing_ok=True)
        self._write_manifest(new_digests)

    def _make_error(self, cause: str, alternative: str = "") -> ClassroomError:
        advice = "Choose another --out" + (alternative and f", or {alternative}")
        return ClassroomError(f"{self.path} {cause}. {advice}.")

    def _check_assignment(self, title: str, exercise_ids: list[str]) -> None:
        if (title, exercise_ids) != (self.title, self.exercise_ids):
            raise self._make_error(
                f"holds the marks of another assignment, {title!r} ({', '.join(exercise_ids)})"
            )

    def _write_manifest(self, digests: Digests) -> None:
        manifest = {
            "format": MANIFEST_FORMAT,
            "title": self.title,
            "exercises": self.exercise_ids,
            "files": digests,
        }
        content = json.dumps(manifest, indent=1).encode()
        write_file_atomically(self.path / MANIFEST_PATH, content, durable=True)

    def _read_manifest(self) -> Digests:
        try:
            manifest = json.loads((self.path / MANIFEST_PATH).read_bytes())
            check_format_version(self.path / MANIFEST_PATH, manifest["format"], MANIFEST_FORMAT)
            self._check_assignment(manifest["title"], manifest["exercises"])
            return dict(manifest["files"])
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError):
            raise self._make_error(f"has a damaged {MANIFEST_PATH}") from None

    def _read_format_1_manifest(self) -> Digests:
        """Format 1 lists no names, so they are read from the links in the summary page."""
        try:
            summary = (self.path / SUMMARY_PATH).read_text("utf-8")
            pages = map(urllib.parse.unquote, re.findall(r'href="(feedback/[^"/]+)"', summary))
            names = sorted([*pages, GRADEBOOK_PATH, SUMMARY_PATH], key=Path)
            contents = {name: (self.path / name).read_bytes() for name in names}
        except (FileNotFoundError, UnicodeError):
            contents = {}
        digest = _compute_digest(b"".join(content + b"\0" for content in contents.values()))
        if digest.encode() != (self.path / FORMAT_1_MANIFEST_PATH).read_bytes():
            raise self._make_error("has edited or renamed marks, which grading would replace")
        [title] = re.findall("<title>(.*): class summary</title>", summary)
        header = next(csv.reader(contents[GRADEBOOK_PATH].decode("utf-8-sig").splitlines()))
        self._check_assignment(html.unescape(title), header[2:-3])
        return {name: [_compute_digest(content)] for name, content in contents.items()}
