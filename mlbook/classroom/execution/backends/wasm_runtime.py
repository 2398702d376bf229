"""Download Pyodide and numpy, and assemble the directory that the wasm sandbox may read.

Both are kept in the user's cache directory, or in $MLBOOK_CACHE_DIR.
"""

import contextlib
import hashlib
import importlib.metadata
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import platformdirs
from filelock import FileLock

from mlbook.classroom import ClassroomError
from mlbook.classroom.execution.backends.base import start_process
from mlbook.classroom.execution.limits import Limits
from mlbook.classroom.execution.package_files import PACKAGE_DIRECTORY, list_package_files

PYODIDE_VERSION = "314.0.8"
NUMPY_VERSION = "2.6.0"
# The wheel's Python version and platform are those of Pyodide.
PYTHON_VERSION, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
NUMPY_WHEEL = f"numpy-{NUMPY_VERSION}-cp314-cp314-{PLATFORM}.whl"
SHA256_BY_FILENAME = {
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    NUMPY_WHEEL: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
# The pure-Python modules that the worker can import, copied from the grader's environment.
HOST_MODULES = [
    *("IPython", "asttokens", "cloudpickle", "decorator", "executing", "ipython_pygments_lexers"),
    *("prompt_toolkit", "pure_eval", "pygments", "stack_data", "traitlets", "typing_extensions"),
    "wcwidth",
]
RUNTIME_PREFIX = "mlbook-wasm-runtime-"
LAUNCHER_FILENAME = "wasm_launcher.js"
UNUSED_RUNTIME_LIFETIME_SECONDS = 7 * 24 * 3600
WASM_PAGE_BYTES = 65_536
MAX_WASM_PAGES = 65_536


def get_cache_directory() -> Path:
    configured = os.environ.get("MLBOOK_CACHE_DIR")
    return Path(configured or platformdirs.user_cache_dir("mlbook")).resolve()


def fetch_distribution() -> Path:
    """Return a directory with the files of `SHA256_BY_FILENAME`, downloading them if need be."""
    directory = get_cache_directory() / f"pyodide-{PYODIDE_VERSION}-numpy-{NUMPY_VERSION}"
    if not directory.is_dir():
        print(f"Downloading Pyodide and numpy to {directory}", file=sys.stderr)
        with _create_atomically(directory) as (output_directory, temporary_directory):
            _download_packages(temporary_directory)
            for filename in SHA256_BY_FILENAME:
                for path in temporary_directory.rglob(filename):
                    shutil.copyfile(path, output_directory / filename)
            _verify_hashes(output_directory)
    return directory


def _download_packages(directory: Path) -> None:
    """Download with Deno and pip, which follow the user's registry and proxy settings."""
    defaults = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    environment = defaults | os.environ | {"DENO_DIR": str(directory)}
    pip_options = [f"--platform={PLATFORM}", f"--python-version={PYTHON_VERSION}", "--no-deps"]
    for command in (
        [_find_deno(), "cache", "--no-config", "--no-lock", f"npm:pyodide@{PYODIDE_VERSION}"],
        [sys.executable, "-m", "pip", "download", *pip_options, f"numpy=={NUMPY_VERSION}"],
    ):
        process = subprocess.run(
            command, cwd=directory, env=environment, capture_output=True, errors="replace"
        )
        if process.returncode:
            raise ClassroomError(
                "The wasm sandbox needs the network once, to download its runtime. "
                f"`{' '.join(command)}` failed:\n{process.stderr.strip()}"
            )


def _verify_hashes(directory: Path) -> None:
    for filename, expected in SHA256_BY_FILENAME.items():
        path = directory / filename
        if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != expected:
            raise ClassroomError(
                f"{path} is missing or does not have the SHA-256 hash {expected}. "
                f"Delete {get_cache_directory()} to download it again."
            )


def prepare_runtime() -> Path:
    """Return the runtime directory for the installed mlbook and IPython, built if need be."""
    versions = [importlib.metadata.version(name) for name in ("cloudpickle", "ipython")]
    digest = hashlib.sha256(repr(versions).encode())
    for path in list_package_files():
        digest.update(path.read_bytes())
    directory = get_cache_directory() / f"{RUNTIME_PREFIX}{digest.hexdigest()[:16]}"
    with FileLock(directory.with_name("runtime.lock")):  # Another process may be building it.
        if not directory.is_dir():
            _build_runtime(directory)
    os.utime(directory)
    for other_directory in directory.parent.glob(f"{RUNTIME_PREFIX}*"):
        if time.time() - other_directory.stat().st_mtime > UNUSED_RUNTIME_LIFETIME_SECONDS:
            shutil.rmtree(other_directory, ignore_errors=True)
    return directory


def _build_runtime(directory: Path) -> None:
    distribution = fetch_distribution()
    _verify_hashes(distribution)
    with _create_atomically(directory) as (output_directory, temporary_directory):
        _copy_runtime_files(distribution, output_directory)
        with start_pyodide(output_directory, temporary_directory, None) as process:
            output = process.communicate()[0].decode(errors="replace")
        if process.returncode:
            raise ClassroomError(f"Pyodide failed to start under Deno:\n{output}")


def _copy_runtime_files(distribution: Path, directory: Path) -> None:
    site_packages = directory / "site-packages"
    for filename in SHA256_BY_FILENAME.keys() - {NUMPY_WHEEL}:
        shutil.copyfile(distribution / filename, directory / filename)
    shutil.copyfile(Path(__file__).with_name(LAUNCHER_FILENAME), directory / LAUNCHER_FILENAME)
    with zipfile.ZipFile(distribution / NUMPY_WHEEL) as wheel:
        wheel.extractall(site_packages)
    for specification in filter(None, map(importlib.util.find_spec, HOST_MODULES)):
        path = Path(str(specification.origin))
        if specification.submodule_search_locations:
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(path.parent, site_packages / path.parent.name, ignore=ignore)
        else:
            shutil.copy(path, site_packages)
    for path in list_package_files():
        target = site_packages / path.relative_to(PACKAGE_DIRECTORY.parent)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)


def start_pyodide(
    runtime_directory: Path, scratch_directory: Path, limits: Limits | None
) -> subprocess.Popen[bytes]:
    """Start a worker or, with `limits=None`, the process that prepares the runtime."""
    command = [_find_deno(), "run", "--no-prompt", "--no-remote", "--no-npm", "--no-config"]
    command += ["--no-lock", "--no-code-cache", "--allow-read=."]
    if limits is None:
        command += ["--allow-write=.", LAUNCHER_FILENAME, "prepare"]
    else:
        page_count = min(limits.address_space_bytes // WASM_PAGE_BYTES, MAX_WASM_PAGES)
        # V8's optimising compiler repays its CPU time only after seconds of a notebook's own code.
        flags = f"--wasm-max-mem-pages={page_count},--liftoff-only"
        command += [f"--v8-flags={flags}", LAUNCHER_FILENAME]
    environment = {"DENO_DIR": str(scratch_directory), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    return start_process(command, environment, cwd=runtime_directory)


def _find_deno() -> str:
    try:
        from deno import find_deno_bin
    except ModuleNotFoundError:
        raise ClassroomError("The wasm sandbox needs the Python package `deno`.") from None
    return str(find_deno_bin())


@contextlib.contextmanager
def _create_atomically(directory: Path) -> Iterator[tuple[Path, Path]]:
    """Yield an output directory that becomes `directory` on success, and a temporary one."""
    directory.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=directory.parent) as parent:
        output_directory, temporary_directory = Path(parent, "output"), Path(parent, "temporary")
        output_directory.mkdir()
        temporary_directory.mkdir()
        yield output_directory, temporary_directory
        if not directory.is_dir():  # Another process may have finished first.
            output_directory.rename(directory)
