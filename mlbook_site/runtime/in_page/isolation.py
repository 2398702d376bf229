"""Undo what an answer did to the interpreter. A new interpreter for each would take seconds."""

import builtins
import contextlib
import sys
import warnings
from collections.abc import Iterator
from types import ModuleType

import numpy as np
import numpy.random  # numpy would import this during the first check, where nothing restores it.

from mlbook.exercises import get

MISSING = object()
# The functions below get their own copy, and so still work after an answer replaces a built-in.
globals()["__builtins__"] = dict(vars(builtins))


def is_numpy_module(name: str) -> bool:
    """numpy imports some of its submodules on first use, and cannot import them twice."""
    return name.partition(".")[0] == "numpy"


def restore_namespace(namespace: dict[str, object], snapshot: dict[str, object]) -> bool:
    """Reset a module's namespace to `snapshot`. Return whether a name was rebound or deleted."""
    changed = any(namespace.get(name, MISSING) is not value for name, value in snapshot.items())
    namespace.update(snapshot)
    for name in namespace.keys() - snapshot.keys():
        added = namespace[name]
        if not (isinstance(added, ModuleType) and is_numpy_module(added.__name__)):
            del namespace[name]
    return changed


@contextlib.contextmanager
def isolate_interpreter() -> Iterator[None]:
    """Restore modules and global settings on exit, after a mistake such as `np.sum = 0`."""
    modules, recursion_limit = dict(sys.modules), sys.getrecursionlimit()
    snapshots = [(vars(m), dict(vars(m))) for m in modules.values() if isinstance(m, ModuleType)]
    with warnings.catch_warnings(), np.errstate(), np.printoptions():
        try:
            yield
        finally:
            if sum(restore_namespace(*pair) for pair in snapshots):
                get.cache_clear()  # Its expected values may have come from the rebound names.
            sys.setrecursionlimit(recursion_limit)
            for name in sys.modules.keys() - modules.keys():
                if not is_numpy_module(name):
                    del sys.modules[name]
            sys.modules.update(modules)
