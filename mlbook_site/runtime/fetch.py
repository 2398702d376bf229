"""Download and cache Pyodide, numpy, the editor and reveal.js, each pinned by its hash."""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from sphinx.errors import SphinxError

from mlbook.classroom.execution.backends import wasm_runtime
from mlbook_site.contents import ROOT

SOURCE_DIRECTORY = Path(__file__).parent
CACHE_DIRECTORY = ROOT / ".runtime_cache"
INPUT_PATHS = [
    ROOT / "package.json",
    ROOT / "package-lock.json",
    SOURCE_DIRECTORY / "editor.js",
]
PRECOMPILE_SCRIPT = SOURCE_DIRECTORY / "precompile.mjs"
SCRIPT_PATHS = [Path(__file__), PRECOMPILE_SCRIPT, PRECOMPILE_SCRIPT.with_suffix(".py")]
PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json", "numpy.zip"]
REVEAL_FILES = ["dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js", "LICENSE"]


class FetchError(SphinxError):
    category = "The browser's Python, the editor or reveal.js could not be downloaded"


def fetch_runtime() -> Path | None:
    """Return the directory of the downloaded files, or None if a download needs a missing npm."""
    inputs = b"".join(path.read_bytes() for path in [*INPUT_PATHS, *SCRIPT_PATHS])
    inputs += repr(wasm_runtime.SHA256_BY_FILENAME).encode()
    directory = CACHE_DIRECTORY / hashlib.sha256(inputs).hexdigest()[:16]
    if directory.is_dir():
        return directory
    if (npm := shutil.which("npm")) is None:
        return None
    CACHE_DIRECTORY.mkdir(exist_ok=True)
    # The rename is atomic, so an interrupted download leaves no partial cache entry.
    with tempfile.TemporaryDirectory(dir=CACHE_DIRECTORY) as working_directory:
        output_directory = download_files(npm, Path(working_directory))
        if not directory.is_dir():  # A concurrent build may have created it.
            output_directory.rename(directory)
    return directory


def download_files(npm: str, working_directory: Path) -> Path:
    """Return a directory with the subdirectories `runtime` and `reveal`."""
    output_directory, packages = working_directory / "out", working_directory / "node_modules"
    runtime_directory = output_directory / "runtime"
    for path in INPUT_PATHS:
        shutil.copy(path, working_directory)
    run_command(working_directory, npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    bundle_flags = ["--bundle", "--minify", "--format=esm", f"--outdir={runtime_directory}"]
    esbuild = "node_modules/esbuild/bin/esbuild"
    run_command(working_directory, "node", esbuild, "editor.js", *bundle_flags)
    distribution = wasm_runtime.fetch_distribution()
    for path in distribution.glob("pyodide*"):
        # Stock nginx has no MIME type for .mjs, and a browser refuses a module without one.
        shutil.copy(path, runtime_directory / path.name.replace(".mjs", ".js"))
    arguments = [PRECOMPILE_SCRIPT, distribution, runtime_directory, ROOT]
    run_command(working_directory, "node", *map(str, arguments))
    (runtime_directory / "LICENSES.txt").write_text(collect_licences(packages), encoding="utf-8")
    (output_directory / "reveal").mkdir()
    for name in REVEAL_FILES:
        shutil.copy(packages / "reveal.js" / name, output_directory / "reveal")
    return output_directory


def run_command(working_directory: Path, *command: str) -> None:
    process = subprocess.run(
        command, cwd=working_directory, capture_output=True, text=True, errors="replace"
    )
    if process.returncode:
        raise FetchError(f"`{' '.join(command)}` failed:\n{process.stderr.strip()}")


def collect_licences(packages: Path) -> str:
    """Return the notices that must accompany the files. numpy's are inside its archive."""
    notices = ["pyodide: MPL-2.0. Its source is at https://github.com/pyodide/pyodide"]
    for path in sorted([*packages.glob("*/LICENSE"), *packages.glob("@*/*/LICENSE")]):
        name = path.parent.relative_to(packages).as_posix()
        notices.append(f"{name}\n\n{path.read_text(encoding='utf-8')}")
    return "\n\n".join(notices)
