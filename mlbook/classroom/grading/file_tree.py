"""List the files in a directory or a zip, including those in nested zips.

No zip is unpacked, so the member names in it never reach the file system.
"""

import contextlib
import io
import lzma
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO

from mlbook.classroom import ClassroomError
from mlbook.classroom.grading.notebook_formats import UnreadableSubmissionError

MAX_FILE_BYTES = 200_000_000
# These limit each zip inside the submissions, together with the zips inside it.
MAX_ARCHIVE_BYTES = 1_000_000_000
MAX_ARCHIVE_MEMBERS = 10_000
MAX_ARCHIVE_DEPTH = 3
IGNORED_NAMES = {"__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"}
IGNORED_NAMES |= {".ipynb_checkpoints", ".virtual_documents", ".git", ".venv", ".DS_Store"}
READ_ERRORS = (
    *(OSError, EOFError, RuntimeError, ValueError),
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
)


@dataclass(frozen=True, eq=False)
class StoredFile:
    """A file on disk, or a member of the zip `archive`."""

    name: str  # the POSIX path from the root of the submissions, through any zips
    location: Path | zipfile.ZipInfo
    archive: "StoredFile | None" = None
    error: str = ""  # why this zip could not be listed

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def size(self) -> int:
        location = self.location
        return location.lstat().st_size if isinstance(location, Path) else location.file_size

    def read_bytes(self, limit: int | None = None) -> bytes:
        """Return the content, or its first `limit` bytes."""
        if self.error:
            raise UnreadableSubmissionError(self.error)
        try:
            if self.size > MAX_FILE_BYTES:
                raise UnreadableSubmissionError(
                    f"Too large: the limit is {MAX_FILE_BYTES // 10**6} MB."
                )
            with self._open() as file:
                return file.read(limit or self.size + 1)
        except READ_ERRORS as error:
            raise UnreadableSubmissionError(f"Cannot be read: {error}.") from None

    def compute_checksum(self) -> int:
        """Return the CRC-32 of the content, or the size of a file that cannot be read."""
        try:
            return zlib.crc32(self.read_bytes())
        except UnreadableSubmissionError:
            return self.size

    def _open(self) -> IO[bytes]:
        location = self.location
        if isinstance(location, Path):
            if location.is_symlink() or not location.is_file():
                raise UnreadableSubmissionError("Not read: it is a link or a device.")
            return location.open("rb")
        if stat.S_ISLNK(location.external_attr >> 16):
            raise UnreadableSubmissionError("Not read: it is a link.")
        # With other methods, zipfile decompresses a whole block however few bytes are requested.
        if location.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableSubmissionError(
                "Not read: it has an unusual compression. Unpack the zip first."
            )
        return _open_archive(self.archive).open(location)


@lru_cache(maxsize=MAX_ARCHIVE_DEPTH + 2)
def _open_archive(file: StoredFile) -> zipfile.ZipFile:
    """Open a zip. The cache bounds the open file descriptors and the nested zips in memory."""
    location = file.location
    is_on_disk = isinstance(location, Path) and location.is_file() and not location.is_symlink()
    source = str(location) if is_on_disk else io.BytesIO(file.read_bytes())
    # macOS writes names in UTF-8 without setting the flag that says so.
    with contextlib.suppress(UnicodeDecodeError):
        return zipfile.ZipFile(source, metadata_encoding="utf-8")
    return zipfile.ZipFile(source)


def release_archives() -> None:
    """Close the cached zips. Windows cannot replace a file while it is open."""
    _open_archive.cache_clear()


def list_files(source: Path) -> list[StoredFile]:
    """Return the files of a directory or a zip, or the one file given, sorted by name."""
    if source.is_dir():
        files = [
            StoredFile(_normalize_name(path.relative_to(source).as_posix()), path.absolute())
            for path in source.rglob("*")
            if path.is_symlink() or not path.is_dir()
        ]
    elif not source.is_file():
        raise ClassroomError(f"There is no directory or file called {source}.")
    elif source.suffix.lower() == ".zip":
        try:
            files = _list_members(StoredFile("", source.resolve()))
        except READ_ERRORS:
            raise ClassroomError(f"{source} is not a whole zip file. Download it again.") from None
    else:
        files = [StoredFile(_normalize_name(source.name), source.resolve())]
    expanded = [
        member for file in files if not _is_ignored(file) for member in _expand_archive(file)
    ]
    return sorted(expanded, key=lambda file: file.name)


def _normalize_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _is_ignored(file: StoredFile) -> bool:
    parts = file.name.split("/")
    return any(part in IGNORED_NAMES or part.startswith(("._", "~$", ".~lock.")) for part in parts)


def _list_members(archive: StoredFile) -> list[StoredFile]:
    prefix = archive.name and f"{archive.name}/"
    members = (
        StoredFile(prefix + _normalize_name(info.filename.replace("\\", "/")), info, archive)
        for info in _open_archive(archive).infolist()
    )
    return [file for file in members if not file.name.endswith("/") and not _is_ignored(file)]


def _expand_archive(file: StoredFile) -> list[StoredFile]:
    """Return the members of `file` if it is a readable zip within the limits, else `file`."""
    if file.suffix != ".zip":
        return [file]
    members, total_size = [], 0
    try:
        for member in _walk_archive(file, depth=1):
            members.append(member)
            total_size += member.size
            if total_size > MAX_ARCHIVE_BYTES or len(members) > MAX_ARCHIVE_MEMBERS:
                raise UnreadableSubmissionError(
                    f"Too large: a zip may unpack to {MAX_ARCHIVE_BYTES // 10**6:,} MB and "
                    f"{MAX_ARCHIVE_MEMBERS:,} files."
                )
    except UnreadableSubmissionError as error:
        return [StoredFile(file.name, file.location, file.archive, str(error))]
    archives = {member.archive for member in members}
    return [member for member in members if member not in archives] or [file]


def _walk_archive(archive: StoredFile, depth: int) -> Iterator[StoredFile]:
    """Yield each member. A member that is a zip is yielded before it is opened."""
    if depth > MAX_ARCHIVE_DEPTH:
        raise UnreadableSubmissionError(
            f"Not read: zips are nested more than {MAX_ARCHIVE_DEPTH} deep."
        )
    try:
        members = _list_members(archive)
    except READ_ERRORS:
        return  # It stays in the list as a file that is not a notebook.
    for member in members:
        yield member
        if member.suffix == ".zip":
            yield from _walk_archive(member, depth + 1)
