"""Detect calls to the library functions and classes that an exercise's `forbid` list names.

An entry is a bare name, such as ``"polyfit"``, which matches in mlbook, numpy and scikit-learn,
or a dotted path, such as ``"scipy.special.expit"``, which matches in that package. Calls are
observed at run time, so imports and aliases make no difference.
"""

import contextlib
import sys
from collections.abc import Callable, Collection, Iterator
from types import FrameType
from typing import Any

import numpy as np

BARE_NAME_PACKAGES = ("mlbook", "numpy", "sklearn")
PACKAGE_DISPLAY_NAMES = {"sklearn": "scikit-learn"}
# The further functions of mlbook that an entry matches, so that issued keys keep their marks:
# the current names of two internal helpers, and the metrics that format 1 refused indirectly.
IMPLIED_NAMES = {
    "four_counts": ["count_binary_outcomes"],
    "labelled_matrix": ["count_label_pairs"],
    "confusion_matrix": ["balanced_accuracy_score", "matthews_corrcoef"],
    "fbeta_score": ["f1_score"],
}


class ForbiddenCallMonitor:
    """Calls a function, and records the first library call that reaches an entry of `forbid`."""

    def __init__(self, forbid: Collection[str]) -> None:
        self.first_call = ""
        self.paths = [entry for entry in forbid if "." in entry]
        bare_names = {entry for entry in forbid if "." not in entry}
        self.names_by_package = {
            package: set(bare_names) for package in BARE_NAME_PACKAGES if forbid
        }
        for name in bare_names & IMPLIED_NAMES.keys():
            self.names_by_package["mlbook"].update(IMPLIED_NAMES[name])
        for path in self.paths:
            package, *_, name = path.split(".")
            self.names_by_package.setdefault(package, set()).add(name)

    def call_function(self, function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
        """Return `function(*arguments)`, and set `first_call` if it makes a forbidden call."""
        if not self.names_by_package:
            return function(*arguments)
        previous_hook = sys.getprofile()
        with self._wrap_ufuncs(function) as wrapped_function:
            sys.setprofile(self._handle_profile_event)
            try:
                return wrapped_function(*arguments)
            finally:
                _restore_profile_hook(previous_hook)

    def _handle_profile_event(self, frame: FrameType, event: str, _: object) -> None:
        if event != "call" or self.first_call:
            return
        names = self.names_by_package.get(_get_package(frame))
        if names and (frame.f_code.co_qualname in names or _get_class_name(frame) in names):
            self._record_call(frame, _get_package(frame), _get_callee_name(frame))

    def _record_call(self, frame: FrameType | None, package: str, name: str) -> None:
        """Record the outermost public library call on the stack: the one in the answer's code."""
        while frame and frame.f_code is not self.call_function.__code__:
            callee_name = _get_callee_name(frame)
            is_public = callee_name.isidentifier() and not callee_name.startswith("_")
            if is_public and _get_package(frame) in self.names_by_package:
                package, name = _get_package(frame), callee_name
            frame = frame.f_back
        self.first_call = (
            self.first_call or f"{PACKAGE_DISPLAY_NAMES.get(package, package)}'s {name}"
        )

    @contextlib.contextmanager
    def _wrap_ufuncs(self, function: Callable[..., object]) -> Iterator[Callable[..., object]]:
        """Wrap each forbidden ufunc, as it is compiled and so raises no profile event.

        The ufunc is replaced in its module and in the globals of `function`. Yield `function`, or
        its wrapper if it is such a ufunc itself.
        """
        replaced = []
        for path in self.paths:
            module_name, _, name = path.rpartition(".")
            module_globals = getattr(sys.modules.get(module_name), "__dict__", {})
            ufunc = module_globals.get(name)
            if not isinstance(ufunc, np.ufunc):
                continue
            wrapper = self._make_wrapper(ufunc, path.partition(".")[0], name)
            for namespace in (module_globals, getattr(function, "__globals__", {})):
                for alias in [key for key, value in namespace.items() if value is ufunc]:
                    replaced.append((namespace, alias, ufunc))
                    namespace[alias] = wrapper
            function = wrapper if function is ufunc else function
        try:
            yield function
        finally:
            for namespace, alias, ufunc in replaced:
                namespace[alias] = ufunc

    def _make_wrapper(self, ufunc: np.ufunc, package: str, name: str) -> Callable[..., object]:
        def call_ufunc(*arguments: Any, **options: Any) -> object:
            self._record_call(sys._getframe(1), package, name)
            return ufunc(*arguments, **options)

        return call_ufunc


def _restore_profile_hook(hook: Any) -> None:
    """Reinstall a result of `sys.getprofile()`, which on Python 3.11 can be a cProfile.Profile."""
    if hook is None or callable(hook):
        sys.setprofile(hook)
    else:
        hook.enable()


def _get_package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _get_class_name(frame: FrameType) -> str:
    """Return the class of the frame's `self`, or "" if the frame is not in a method."""
    return type(frame.f_locals["self"]).__name__ if "self" in frame.f_locals else ""


def _get_callee_name(frame: FrameType) -> str:
    return _get_class_name(frame) or frame.f_code.co_qualname
