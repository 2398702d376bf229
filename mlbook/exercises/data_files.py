"""Make an exercise's data files available to the code that opens them by name."""

import contextlib
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path


@contextlib.contextmanager
def provide_data_files(file_contents: Mapping[str, bytes]) -> Iterator[None]:
    """Change to a temporary working directory that holds `file_contents`, unless it is empty.

    The working directory belongs to the whole process, so other threads must use absolute paths.
    """
    if not file_contents:
        yield
        return
    with tempfile.TemporaryDirectory() as directory, contextlib.chdir(directory):
        for filename, content in file_contents.items():
            Path(filename).write_bytes(content)
        yield
