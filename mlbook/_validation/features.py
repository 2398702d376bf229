"""Feature matrices and their column names.

Some messages contain the phrases that scikit-learn's estimator checks search for.
"""

import sys
from contextlib import suppress
from typing import Any

import numpy as np

from mlbook._validation.arrays import Floats, as_array, as_numeric_vector, check_finite
from mlbook._validation.dummies import check_reference_categories, get_reference_categories


def as_feature_matrix(X: Any) -> tuple[Floats, list[str] | None]:
    """Return an n x d float64 matrix and its column names. A vector is a single feature."""
    if hasattr(X, "toarray"):
        raise ValueError(
            "X is a sparse matrix, which is not supported. Pass X.toarray(), or use "
            "OneHotEncoder(sparse_output=False)."
        )
    if hasattr(X, "columns") and len(X.columns):
        return _convert_table(X)
    matrix = check_finite("X", as_array("X", X))
    if matrix.ndim == 2 and matrix.shape[1] == 0:
        raise ValueError(
            f"X has 0 feature(s) (shape={matrix.shape}) while a minimum of 1 is required."
        )
    if matrix.ndim not in (1, 2) or matrix.size == 0:
        raise ValueError(
            f"X must have shape (n, d) or (n,) with at least one row, but has shape {matrix.shape}."
        )
    series_name = getattr(X, "name", None)
    names = [series_name] if isinstance(series_name, str) else None
    return matrix.reshape(len(matrix), -1).astype(np.float64, copy=False), names


def _convert_table(X: Any) -> tuple[Floats, list[str] | None]:
    labels = list(X.columns)
    names = [str(label) for label in labels]
    if len(set(names)) < len(names):
        raise ValueError(f"X has two columns with the same name, among {names}. Rename one.")
    has_default_labels = labels == list(range(len(labels)))  # pandas numbers unnamed columns.
    return _stack_columns(X, labels), None if has_default_labels else names


def _stack_columns(X: Any, labels: list[Any]) -> Floats:
    """Convert a numeric data frame in one call. Otherwise go by column, so errors name one."""
    dtypes = set(getattr(X, "dtypes", [None]))
    if len(X) and all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in dtypes):
        with suppress(ValueError):
            return check_finite("X", X.to_numpy(dtype=np.float64))
    columns = [as_numeric_vector(f"Column {label!r} of X", X[label]) for label in labels]
    return np.array(columns, dtype=np.float64).T


def record_features(estimator: Any, X: Any, matrix: Floats, names: list[str] | None) -> None:
    """Store in `estimator` what `validate_fitted_features` compares later inputs with."""
    estimator.n_features_in_, estimator.feature_names_in_ = matrix.shape[1], names
    estimator._reference_categories = get_reference_categories(X)
    estimator._column_labels = list(getattr(X, "columns", []))


def check_is_fitted(estimator: object) -> None:
    """Raise ``ValueError`` if ``fit`` has not been called."""
    if not hasattr(estimator, "n_features_in_"):
        # scikit-learn catches its own subclass of ValueError, which exists once it is imported.
        error_type = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
        raise error_type(f"This {type(estimator).__name__} is not fitted yet. Call fit first.")


def validate_fitted_features(X: Any, estimator: Any) -> Floats:
    """Return X as a matrix, after checking that it has the columns seen in ``fit``."""
    check_is_fitted(estimator)
    expected_count, expected_names = estimator.n_features_in_, estimator.feature_names_in_
    matrix, names = as_feature_matrix(X)
    if names and expected_names and names != expected_names:
        raise _make_column_error(names, expected_names)
    if bool(names) != bool(expected_names):  # the labels 0, 1, ... are names only when permuted
        labels = list(getattr(X, "columns", []))
        expected_labels = getattr(estimator, "_column_labels", [])
        if labels != expected_labels and set(labels) == set(expected_labels):
            raise _make_column_error(labels, expected_labels)
    if matrix.shape[1] != expected_count:
        raise ValueError(
            f"X has {matrix.shape[1]} features, but {type(estimator).__name__} is expecting "
            f"{expected_count} features as input{f': {expected_names}' if expected_names else ''}. "
            f"Reshape your data from {np.asarray(X).shape} to (n, {expected_count}); "
            "a single example is one row, [[...]]."
        )
    if expected_references := getattr(estimator, "_reference_categories", None):
        check_reference_categories(X, expected_references)
    return matrix


def _make_column_error(labels: list[Any], expected_labels: list[Any]) -> ValueError:
    return ValueError(
        f"X has the columns {labels}, but the fit used {expected_labels}. "
        f"Select those, in that order: X[{expected_labels}]."
    )
