"""The sandboxes in which a worker can run."""

from collections.abc import Iterable
from pathlib import Path

from mlbook.classroom import ClassroomError
from mlbook.classroom.execution.backends.base import Sandbox
from mlbook.classroom.execution.backends.bubblewrap import BubblewrapSandbox
from mlbook.classroom.execution.backends.native import NativeSandbox
from mlbook.classroom.execution.backends.wasm import WasmSandbox

SANDBOX_TYPES = {
    sandbox_type.name: sandbox_type
    for sandbox_type in (BubblewrapSandbox, WasmSandbox, NativeSandbox)
}


def create_sandbox(name: str, private_paths: Iterable[Path] = ()) -> Sandbox:
    """Return the sandbox called "bubblewrap", "wasm" or "none", or for "auto" the first that works.

    Raise `ClassroomError` if it does not work here, or could read any of `private_paths`.
    """
    sandbox = _create_available_sandbox() if name == "auto" else SANDBOX_TYPES[name]()
    for path in private_paths:
        for directory in sandbox.list_readable_paths():
            if path.resolve().is_relative_to(directory):
                raise ClassroomError(f"Students' code can read {directory}. Move {path} out of it.")
    return sandbox


def _create_available_sandbox() -> Sandbox:
    try:
        return BubblewrapSandbox()
    except ClassroomError as bubblewrap_error:
        try:
            return WasmSandbox()
        except ClassroomError as wasm_error:
            raise ClassroomError(
                f"No sandbox works, so students' code has not been run.\n{bubblewrap_error}\n"
                f"{wasm_error}\n"
                "--no-sandbox lets students' code do all that you can do on this computer."
            ) from None
