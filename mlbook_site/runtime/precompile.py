"""Write the page's archives of the standard library and numpy. This runs inside Pyodide.

Both are distributed as source, and compiling them is over half of the page's start-up time. So
each module that start-up imports gets its bytecode. Any other is compiled when it is imported.
"""

import importlib
import importlib.util
import py_compile
import re
import site
import sys
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

DISTRIBUTION, OUTPUT_DIRECTORY = Path("/distribution"), Path("/output")
STARTUP_MODULES = ["in_page", "mlbook.datasets", "mlbook.metrics", "mlbook.model_selection"]
# numpy's own tests, type stubs and C headers are more than half of its wheel.
UNUSED_MEMBER = re.compile(r"numpy/(.*/)?(tests|f2py|include)/|.*\.(pyi|pxd|a)$")


def compile_source(source: bytes, filename: str) -> bytes:
    """Return a .pyc file that stays valid whatever the modification time of its source."""
    source_path, bytecode_path = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    source_path.write_bytes(source)
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(
        str(source_path), str(bytecode_path), filename, doraise=True, invalidation_mode=mode
    )
    return bytecode_path.read_bytes()


def write_archive(
    source_path: Path,
    output_name: str,
    import_root: str,
    get_bytecode_name: Callable[[str], str],
    imported_files: set[str | None],
) -> None:
    """Copy an archive that is imported from `import_root`, adding bytecode for `imported_files`."""
    with (
        ZipFile(source_path) as source,
        ZipFile(OUTPUT_DIRECTORY / output_name, "w", ZIP_DEFLATED) as output,
    ):
        for name in source.namelist():
            if UNUSED_MEMBER.match(name):
                continue
            content, filename = source.read(name), f"{import_root}/{name}"
            output.writestr(name, content)
            if name.endswith(".py") and filename in imported_files:
                output.writestr(get_bytecode_name(name), compile_source(content, filename))
    (OUTPUT_DIRECTORY / output_name).chmod(0o644)  # Emscripten has no umask.


def main() -> None:
    numpy_wheel, site_packages = next(DISTRIBUTION.glob("numpy-*.whl")), site.getsitepackages()[0]
    with ZipFile(numpy_wheel) as wheel:
        wheel.extractall(site_packages, [n for n in wheel.namelist() if not UNUSED_MEMBER.match(n)])
    sys.path += ["/repository", "/repository/mlbook_site/runtime"]
    for name in STARTUP_MODULES:
        importlib.import_module(name)
    files = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    stdlib_name = "python_stdlib.zip"
    stdlib_root = next(path for path in sys.path if path.endswith(".zip"))
    # zipimport looks for bytecode beside the source, and not in __pycache__.
    write_archive(DISTRIBUTION / stdlib_name, stdlib_name, stdlib_root, "{}c".format, files)
    write_archive(numpy_wheel, "numpy.zip", site_packages, importlib.util.cache_from_source, files)


if __name__ == "__main__":
    main()
