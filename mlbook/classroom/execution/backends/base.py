"""The interface of a sandbox: it starts a worker."""

import os
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from mlbook.classroom.execution.limits import Limits


class Sandbox(ABC):
    """The constructor raises `ClassroomError` if the sandbox cannot work on this computer."""

    name: ClassVar[str]
    # True if code can be much slower here than on the student's computer.
    is_emulated: ClassVar[bool] = False
    # True if numpy's default integer has 32 bits here.
    has_32_bit_integers: ClassVar[bool] = False

    @abstractmethod
    def start_worker(self, scratch_directory: Path, limits: Limits) -> subprocess.Popen[bytes]:
        """Start `worker.main` in a new process. `scratch_directory` is empty, and only for it."""

    def list_readable_paths(self) -> list[Path]:
        """Return the paths that the sandbox exposes to students' code."""
        return []

    def find_limitation(self, code: str) -> str:
        """Describe what `code` needs that this sandbox lacks with no error raised, or return ""."""
        return ""


def start_process(
    command: Sequence[str], environment: dict[str, str], **options: Any
) -> subprocess.Popen[bytes]:
    """Start a process with pipes for the messages, and with no inherited environment."""
    if sys.platform == "win32":
        environment = environment | {"SYSTEMROOT": os.environ["SYSTEMROOT"]}
    return subprocess.Popen(
        command,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        **options,
    )
