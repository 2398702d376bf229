"""The files of the installed package that may be copied to where students' code runs."""

from pathlib import Path

import mlbook
from mlbook.exercises.loading import BANK_DIRECTORY

PACKAGE_DIRECTORY = Path(mlbook.__file__).resolve().parent


def list_package_files() -> list[Path]:
    """Return every file of the package except bytecode and the bank, which holds solutions."""
    return sorted(
        path
        for path in PACKAGE_DIRECTORY.rglob("*")
        if path.is_file()
        and "__pycache__" not in path.parts
        and not path.is_relative_to(BANK_DIRECTORY.resolve())
    )
