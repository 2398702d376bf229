"""Tell an error that the sandbox caused from an error in the student's own logic."""

import re
import sys

from IPython.core.error import UsageError

from mlbook.classroom.execution.limits import OUT_OF_MEMORY

# How the loader, the system and Python report a failure to allocate, besides `MemoryError`.
ALLOCATION_FAILURE = re.compile(r"failed to map|cannot allocate|can't allocate", re.IGNORECASE)
MISSING_MODULE = re.compile(r"(?:No module named|The module) '(\w+)")
INTEGER_OVERFLOW = "overflowed, which may be due to the wasm sandbox's 32-bit integers"
SANDBOX_ERRORS = (MemoryError, ImportError, OSError, EOFError, UsageError)


def describe_limitation(error_type: type[BaseException], message: str) -> str:
    """Say what the sandbox denied to code that raised an error, or return "".

    >>> describe_limitation(ModuleNotFoundError, "No module named 'seaborn'")
    'needs the module seaborn, which is not installed for marking'
    >>> describe_limitation(ZeroDivisionError, "division by zero")
    ''
    """
    if issubclass(error_type, MemoryError) or ALLOCATION_FAILURE.search(message):
        return OUT_OF_MEMORY
    if issubclass(error_type, ImportError) and (match := MISSING_MODULE.search(message)):
        return f"needs the module {match[1]}, which is not installed for marking"
    if issubclass(error_type, EOFError):
        return "reads from the keyboard"
    is_denied = (
        issubclass(error_type, ImportError | OSError | UsageError)
        or "can't start new thread" in message
        # Python 3.12 relaxed the syntax of f-strings, and the student may have used it.
        or (error_type is SyntaxError and "f-string" in message and sys.version_info < (3, 12))
    )
    summary = message.partition("\n")[0]
    return f"needs something that the sandbox lacks ({summary})" if is_denied else ""


def find_error_type(name: str) -> type[BaseException]:
    """Return the subclass of `SANDBOX_ERRORS` called `name`, or else `Exception`."""
    pending: list[type[BaseException]] = list(SANDBOX_ERRORS)
    for error_type in pending:
        if error_type.__name__ == name:
            return error_type
        pending += error_type.__subclasses__()
    return Exception
