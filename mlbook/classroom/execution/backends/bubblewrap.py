"""Run a worker in Linux namespaces, with bubblewrap."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from mlbook.classroom import ClassroomError
from mlbook.classroom.execution.backends import native
from mlbook.classroom.execution.backends.base import start_process
from mlbook.classroom.execution.limits import MAX_SCRATCH_BYTES, Limits
from mlbook.classroom.execution.package_files import PACKAGE_DIRECTORY
from mlbook.exercises.loading import BANK_DIRECTORY

SYSTEM_PATHS = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/alternatives", "/etc/ld.so.cache"]
SETUP_ADVICE = """\
The bubblewrap sandbox needs Linux, bubblewrap 0.8 or later, and user namespaces, which containers
and Ubuntu 24.04's AppArmor settings turn off. --sandbox wasm needs none of these.
    sudo apt install bubblewrap      (Debian, Ubuntu, and WSL on Windows)
    sudo dnf install bubblewrap      (Fedora)"""


class BubblewrapSandbox(native.NativeSandbox):
    name = "bubblewrap"

    def __init__(self) -> None:
        executable = shutil.which("bwrap")
        if executable is None:
            raise ClassroomError(f"bwrap is not on PATH. {SETUP_ADVICE}")
        self.interpreter = Path(sys.executable).resolve()
        self.command_prefix = [executable, *self.build_options()]
        command = [*self.command_prefix, str(self.interpreter), "-I", "-S", "-c", ""]
        with start_process(command, {}) as process:
            output = process.communicate()[0].decode(errors="replace")
        if process.returncode:
            raise ClassroomError(f"bwrap failed: {output}{SETUP_ADVICE}")
        super().__init__()

    def start_worker(self, scratch_directory: Path, limits: Limits) -> subprocess.Popen[bytes]:
        command = [*self.command_prefix, *native.build_command(str(self.interpreter))]
        return start_process(command, native.build_environment("/tmp"))

    def list_readable_paths(self) -> list[Path]:
        """Return the paths of Python, its libraries and the mlbook package."""
        libraries = [Path(sys.base_prefix, name) for name in {"lib", sys.platlibdir}]
        paths = [*map(Path, SYSTEM_PATHS), *libraries, *native.list_site_packages()]
        paths += [self.interpreter, PACKAGE_DIRECTORY]
        return sorted({path.resolve() for path in paths if path.exists()})

    def build_options(self) -> list[str]:
        options = ["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
        options += ["--die-with-parent", "--new-session", "--dev", "/dev"]
        for path in ("/tmp", "/dev/shm"):  # multiprocessing keeps its semaphores in /dev/shm
            options += ["--size", str(MAX_SCRATCH_BYTES), "--tmpfs", path]
        for path in map(str, self.list_readable_paths()):
            options += ["--ro-bind", path, path]
        for link in filter(os.path.islink, SYSTEM_PATHS):
            options += ["--symlink", os.path.realpath(link), link]
        bank = str(BANK_DIRECTORY.resolve())
        options += ["--tmpfs", bank, "--remount-ro", bank]
        return [*options, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]
