"""Run a worker in Pyodide, under Deno's permission system."""

import re
import subprocess
from pathlib import Path

from mlbook.classroom.execution.backends import wasm_runtime
from mlbook.classroom.execution.backends.base import Sandbox
from mlbook.classroom.execution.limits import Limits

# WebAssembly has no floating-point status flags, so numpy neither raises nor warns there.
FLOAT_ERROR_PATTERN = re.compile(
    r"""(seterr|errstate)\([^)]*["']raise|(simplefilter|filterwarnings)\([^)]*["']error"""
)


class WasmSandbox(Sandbox):
    name = "wasm"
    is_emulated = True
    has_32_bit_integers = True

    def __init__(self) -> None:
        self.runtime_directory = wasm_runtime.prepare_runtime()

    def start_worker(self, scratch_directory: Path, limits: Limits) -> subprocess.Popen[bytes]:
        return wasm_runtime.start_pyodide(self.runtime_directory, scratch_directory, limits)

    def list_readable_paths(self) -> list[Path]:
        return [self.runtime_directory]

    def find_limitation(self, code: str) -> str:
        if FLOAT_ERROR_PATTERN.search(code):
            return "is in a notebook that traps floating-point errors, which wasm cannot raise"
        return ""
