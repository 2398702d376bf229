"""Run a worker as another user, for a grader that is root in a container of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

from mlbook.classroom.execution.backends import native
from mlbook.classroom.execution.backends.base import start_process
from mlbook.classroom.execution.limits import Limits

NOBODY_ID = 65534  # the user `nobody` and the group `nogroup`


class UnprivilegedSandbox(native.NativeSandbox):
    """File permissions keep the key and the results from the worker."""

    name = "unprivileged"

    def start_worker(self, scratch_directory: Path, limits: Limits) -> subprocess.Popen[bytes]:
        shutil.chown(scratch_directory, NOBODY_ID, NOBODY_ID)
        return start_process(
            native.build_command(sys.executable),
            native.build_environment(str(scratch_directory)),
            cwd=scratch_directory,
            user=NOBODY_ID,
            group=NOBODY_ID,
            extra_groups=[],
        )
