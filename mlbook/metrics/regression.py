"""Metrics of a predicted quantity. Each summarises the residuals, ``r = y - ŷ``."""

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._numerics.norms import compute_mean_square, compute_variance, iterate_differences


def mean_squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """MSE: the mean of ``r²``, in the target's units squared.

    >>> mean_squared_error([1, 2], [2, 5])
    5.0
    """
    y, predicted = check.as_float_vectors(y_true=y_true, y_pred=y_pred)
    return float(compute_mean_square(y, predicted))


def root_mean_squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """RMSE: the square root of MSE, in the target's own units.

    >>> root_mean_squared_error([0, 0], [1, 7])
    5.0
    """
    y, predicted = check.as_float_vectors(y_true=y_true, y_pred=y_pred)
    return compute_mean_square(y, predicted).root


def mean_absolute_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """MAE: the mean of ``|r|``, in the target's own units.

    >>> mean_absolute_error([0, 0], [1, 7])
    4.0
    """
    y, predicted = check.as_float_vectors(y_true=y_true, y_pred=y_pred)
    return sum(float(np.abs(r).sum()) for r in iterate_differences(y, predicted)) / len(y)


def r2_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """R²: ``1 - MSE / variance of y``. It is 1 for no error, and 0 for always predicting the mean.

    It is negative for predictions that are worse than the mean.

    >>> r2_score([1, 2, 3], [1, 2, 4])
    0.5
    """
    y, predicted = check.as_float_vectors(y_true=y_true, y_pred=y_pred)
    mse = compute_mean_square(y, predicted)  # the mean of (y - predicted)²
    variance = compute_variance(y)  # the mean of (y - mean of y)²
    if check.is_constant(variance.root, y[0]):
        return check.warn_undefined("R²", "every value of y_true is the same")
    return 1 - mse / variance
