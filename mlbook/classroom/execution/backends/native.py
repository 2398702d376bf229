"""Run a worker in the grader's own Python, as an ordinary process."""

import importlib
import subprocess
import sys
from pathlib import Path

from mlbook.classroom.execution.backends.base import Sandbox, start_process
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.execution.package_files import PACKAGE_DIRECTORY

WORKER_MODULE = "mlbook.classroom.execution.worker"
BOOTSTRAP_CODE = (
    "import gc, sys; gc.disable(); sys.path += sys.argv[1:]; del sys.argv[1:]; "
    f"from {WORKER_MODULE} import main; main()"
)


class NativeSandbox(Sandbox):
    """Applies the limits and a scratch directory, and no isolation."""

    name = "none"

    def __init__(self) -> None:
        # A worker writes no bytecode cache. This import writes it, or names a missing package.
        importlib.import_module(WORKER_MODULE)

    def start_worker(self, scratch_directory: Path, limits: Limits) -> subprocess.Popen[bytes]:
        environment = build_environment(str(scratch_directory))
        return start_process(build_command(sys.executable), environment, cwd=scratch_directory)


def build_command(interpreter: str) -> list[str]:
    # -I and -S exclude the user's settings, and any .pth file that points at a checkout.
    options = ["-I", "-S", "-B", "-X", "utf8", "-c", BOOTSTRAP_CODE]
    return [interpreter, *options, *map(str, [*list_site_packages(), PACKAGE_DIRECTORY.parent])]


def build_environment(home_directory: str) -> dict[str, str]:
    return {
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], home_directory),
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
        "MPLBACKEND": "Agg",
    }


def list_site_packages() -> list[Path]:
    paths = map(Path, sys.path)
    return [path.resolve() for path in paths if path.name in ("site-packages", "dist-packages")]
