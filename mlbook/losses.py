"""Losses: the error of one prediction. The cost of a model is the mean loss of its predictions.

Each loss takes the target and the prediction, of shape (n,), and returns the n losses. A single
number is broadcast to every row. Each gradient is the derivative of that loss by the prediction.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as validation
from mlbook._numerics.finite_differences import estimate_gradient_error
from mlbook._validation import Floats, Label


def _compute_residuals(y_true: ArrayLike, y_pred: ArrayLike) -> Floats:
    y, predicted = validation.as_broadcastable_vectors(y_true=y_true, y_pred=y_pred)
    return y - predicted


def squared_loss(y_true: ArrayLike, y_pred: ArrayLike) -> Floats:
    """The square of the residual ``r = y - ŷ``.

    >>> squared_loss([3, 3], [2, 6]).tolist()
    [1.0, 9.0]
    """
    return _compute_residuals(y_true, y_pred) ** 2


def squared_loss_gradient(y_true: ArrayLike, y_pred: ArrayLike) -> Floats:
    """``-2r``: the gradient is proportional to the residual.

    >>> squared_loss_gradient([3, 3], [2, 6]).tolist()
    [-2.0, 6.0]
    """
    return -2 * _compute_residuals(y_true, y_pred)


def absolute_loss(y_true: ArrayLike, y_pred: ArrayLike) -> Floats:
    """The absolute value of the residual, ``|r|``.

    >>> absolute_loss([3, 3], [2, 6]).tolist()
    [1.0, 3.0]
    """
    return np.abs(_compute_residuals(y_true, y_pred))


def absolute_loss_gradient(y_true: ArrayLike, y_pred: ArrayLike) -> Floats:
    """``-sign(r)``: the same magnitude for every nonzero residual, and 0 at ``r = 0``.

    >>> absolute_loss_gradient([3, 3], [2, 6]).tolist()
    [-1.0, 1.0]
    """
    return -np.sign(_compute_residuals(y_true, y_pred))


def huber_loss(y_true: ArrayLike, y_pred: ArrayLike, delta: float = 1.0) -> Floats:
    """``r² / 2`` while ``|r| <= delta``, and the straight line ``delta (|r| - delta / 2)`` beyond.

    >>> huber_loss([3, 3], [2, 6]).tolist()
    [0.5, 2.5]
    """
    magnitude = np.abs(_compute_residuals(y_true, y_pred))
    clipped: Floats = np.minimum(magnitude, validation.validate_number("delta", delta, above=True))
    return clipped * (magnitude - clipped / 2)


def huber_loss_gradient(y_true: ArrayLike, y_pred: ArrayLike, delta: float = 1.0) -> Floats:
    """``-r``, clipped to between ``-delta`` and ``delta``.

    >>> huber_loss_gradient([3, 3], [2.5, 6]).tolist()
    [-0.5, 1.0]
    """
    delta = validation.validate_number("delta", delta, above=True)
    gradient: Floats = -np.clip(_compute_residuals(y_true, y_pred), -delta, delta)
    return gradient


def sigmoid(z: ArrayLike) -> Floats:
    """Turn log-odds of any shape into probabilities: ``1 / (1 + exp(-z))``.

    >>> sigmoid([-1000, 0, 1000]).tolist()
    [0.0, 0.5, 1.0]
    """
    with np.errstate(over="ignore"):  # exp overflows to infinity, and 1 / infinity is 0
        p: Floats = 1 / (1 + np.exp(-validation.as_float_array("z", z)))
    return p


def softmax(z: ArrayLike) -> Floats:
    """Turn each row of scores into probabilities that sum to 1: ``exp(z) / sum(exp(z))``.

    >>> softmax([[0, 0, 0, 0], [1000, 1000, 0, 0]]).tolist()
    [[0.25, 0.25, 0.25, 0.25], [0.5, 0.5, 0.0, 0.0]]
    """
    scores = validation.check_finite("z", validation.as_float_array("z", z))
    # Subtracting each row's maximum leaves the ratio unchanged, and prevents overflow.
    p: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    p /= p.sum(axis=-1, keepdims=True)
    return p


def _validate_log_odds(y_true: ArrayLike, z: ArrayLike, pos_label: Label | None) -> list[Floats]:
    """Return +1 for each positive and -1 for each negative, and the log-odds."""
    is_scalar = np.isscalar(y_true)
    labels = validation.as_label_vector("y_true", np.atleast_1d(y_true) if is_scalar else y_true)
    sign = 2.0 * validation.get_positive_masks(pos_label, y_true=labels)[0] - 1
    return validation.as_broadcastable_vectors(y_true=sign[0] if is_scalar else sign, z=z)


def logistic_loss(y_true: ArrayLike, z: ArrayLike, *, pos_label: Label | None = None) -> Floats:
    """The log loss of log-odds z: ``ln(1 + exp(-z))`` if positive, ``ln(1 + exp(z))`` if negative.

    It works from z, so it stays exact where ``sigmoid(z)`` would round to 0 or 1.

    >>> logistic_loss([1, 0], [0, 1000]).round(3).tolist()
    [0.693, 1000.0]
    """
    sign, log_odds = _validate_log_odds(y_true, z, pos_label)
    # The same formula, arranged so that exp never gets a positive number and cannot overflow.
    loss: Floats = np.maximum(-sign * log_odds, 0) + np.log1p(np.exp(-np.abs(log_odds)))
    return loss


def logistic_loss_gradient(
    y_true: ArrayLike, z: ArrayLike, *, pos_label: Label | None = None
) -> Floats:
    """``sigmoid(z) - y``, for y of 0 or 1: the predicted probability minus the label.

    >>> logistic_loss_gradient([1, 0], [0, 0]).tolist()
    [-0.5, 0.5]
    """
    sign, log_odds = _validate_log_odds(y_true, z, pos_label)
    return -sign * sigmoid(-sign * log_odds)  # as sigmoid(z) - 1 is -sigmoid(-z), with no rounding


def numerical_gradient(f: Callable[[Floats], float], w: ArrayLike, step: float = 1e-6) -> Floats:
    """Estimate the gradient of f at w, one coefficient at a time: ``(f(w + h) - f(w - h)) / 2h``.

    h is ``step * max(abs(coefficient), 1)``.

    >>> numerical_gradient(lambda w: w @ w, [1, 3]).round(6).tolist()
    [2.0, 6.0]
    """
    w = validation.as_float_vector("w", w)
    step_sizes: Floats = validation.validate_number("step", step, above=True) * np.abs(w).clip(
        min=1
    )
    differences: Floats = np.array([f(w + h) - f(w - h) for h in np.diag(step_sizes)])
    return differences / (2 * step_sizes)


def check_gradient(
    f: Callable[[Floats], float], gradient: Callable[[Floats], ArrayLike], w: ArrayLike
) -> float:
    """Compare ``gradient(w)`` with the numerical gradient of f: ``|a - b| / (|a| + |b|)``.

    It returns the largest entry: about 1e-6 or less for a correct gradient, and up to 1 for an
    incorrect one. Check on standardised features, and away from a minimum, where any multiple of
    the gradient is zero too.

    >>> check_gradient(lambda w: w @ w, lambda w: 2 * w, [1, 3]) < 1e-6
    True
    """
    w = validation.as_float_vector("w", w)
    analytic, numerical = validation.as_float_vectors(
        gradient=gradient(w.copy()), f=numerical_gradient(f, w)
    )
    errors, scales = np.abs(analytic - numerical), np.abs(analytic) + np.abs(numerical)
    is_significant = errors > estimate_gradient_error(f(w), w, numerical)
    return float(np.max(errors[is_significant] / scales[is_significant], initial=0))
