"""Exercises that check an answer and explain what went wrong.

>>> from mlbook.exercises import check
>>> def precision(y_true, y_pred):
...     return (y_true * y_pred).sum() / y_pred.sum()
>>> check("precision", precision).passed  # doctest: +ELLIPSIS
Correct...
True
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mlbook.exercises.checking import check_source
    from mlbook.exercises.loading import all_exercises, get
    from mlbook.exercises.notebook import check, given, hint, quiz, solution
    from mlbook.exercises.scoring import Result

__all__ = [
    "Result",
    "all_exercises",
    "check",
    "check_source",
    "get",
    "given",
    "hint",
    "quiz",
    "solution",
]


def __getattr__(name: str) -> object:
    """Import a public name on first use: each grader worker loads this package for `running`."""
    if name in __all__:
        for module_name in ("loading", "scoring", "checking", "notebook"):
            module = importlib.import_module(f"{__name__}.{module_name}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
