"""Input validation that is specific to charts."""

from collections.abc import Sized
from typing import Any

from mlbook._validation import Floats


def check_two_columns(name: str, matrix: Floats) -> Floats:
    """Return `matrix`, or raise ValueError unless its shape is (n, 2) with n > 0."""
    if matrix.shape[1:] != (2,) or len(matrix) == 0:
        raise ValueError(
            f"{name} has shape {matrix.shape}, but must have shape (n, 2). Select two columns."
        )
    return matrix


def check_item_count(values: Sized, count: int, item_name: str, name: str = "names") -> None:
    """Raise ValueError unless `values` has `count` items."""
    if len(values) != count:
        raise ValueError(f"{name} has {len(values)} items, but there are {count} {item_name}.")


def check_feature_names(X: Any, model: Any) -> None:
    """Raise ValueError if the columns of `X` differ from those that `model` was fitted on."""
    columns, feature_names = getattr(X, "columns", None), getattr(model, "feature_names_in_", None)
    if (
        columns is not None
        and feature_names is not None
        and list(map(str, columns)) != list(feature_names)
    ):
        raise ValueError(
            f"X has the columns {list(columns)}, but the fit used {list(feature_names)}. "
            "Select those, in that order."
        )
