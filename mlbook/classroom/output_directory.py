"""Write files and directories whole or not at all."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from mlbook.classroom import ClassroomError


def check_not_working_directory(path: Path) -> None:
    if Path.cwd().is_relative_to(path.resolve()):
        raise ClassroomError(
            f"--out {str(path)!r} contains the current working directory. "
            "Choose another output directory."
        )


@contextlib.contextmanager
def write_directory_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary directory that becomes `path`, which must be absent or empty."""
    check_not_working_directory(path)
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise ClassroomError(
            f"{path} exists, and may have been handed out already. Choose another --out."
        )
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{path.name}-", dir=path.parent) as parent:
        staging_directory = Path(parent, path.name)
        staging_directory.mkdir()
        yield staging_directory
        if path.exists():
            path.rmdir()
        staging_directory.rename(path)


def write_file_atomically(path: Path, content: bytes, *, durable: bool = False) -> None:
    """Replace `path` in one step. With `durable`, the content also survives a power failure."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary_path.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        temporary_path.replace(path)
    except PermissionError as error:
        raise ClassroomError(
            f"Cannot write {path}: {error.strerror}. If it is open in a spreadsheet, close it."
        ) from None
    finally:
        temporary_path.unlink(missing_ok=True)
