"""The reference category of dummy variables, which their column names do not reveal.

``one_hot(drop_first=True)`` stores it in the metadata of each column's dtype, which is preserved
when columns are selected, renamed or concatenated in a Table or a pandas DataFrame.
"""

from typing import Any

import numpy as np

METADATA_KEY = "reference_category"


def make_dummy_dtype(reference_category: Any) -> np.dtype[Any]:
    """Return an integer dtype that records `reference_category`."""
    return np.dtype(int, metadata={METADATA_KEY: reference_category})


def get_reference_categories(X: Any) -> dict[str, Any]:
    """Return the reference category of each dummy variable in X, by column name."""
    if not hasattr(X, "columns"):
        return {}
    dtypes = X.dtypes if hasattr(type(X), "dtypes") else [X[name].dtype for name in X.columns]
    return {
        str(name): dtype.metadata[METADATA_KEY]
        for name, dtype in zip(X.columns, dtypes, strict=True)
        if METADATA_KEY in (getattr(dtype, "metadata", None) or ())
    }


def check_reference_categories(X: Any, expected: dict[str, Any]) -> None:
    """Raise ValueError if a dummy variable in X has another reference category than `expected`."""
    for name, category in get_reference_categories(X).items():
        if category != expected.get(name, category):
            raise ValueError(
                f"Column {name!r} of X was encoded with the reference category {category!r}, but "
                f"the fit used {expected[name]!r}. Pass the same categories to every one_hot call."
            )
