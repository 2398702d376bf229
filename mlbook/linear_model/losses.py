"""The loss of each model and its derivatives, as functions of ``z = X @ coef_ + intercept_``.

Each class holds the targets, and implements ``mlbook._numerics.objective.Loss``.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mlbook._validation import Array, Floats
from mlbook.losses import logistic_loss, softmax


@dataclass(frozen=True, eq=False)
class SquaredLoss:
    """``(z - y)²``."""

    y: Floats
    output_shape = ()
    is_quadratic = True
    initial_curvature = 2.0

    def compute_values(self, z: Floats) -> Floats:
        return (z - self.y) ** 2

    def compute_gradient(self, z: Floats) -> Floats:
        return 2 * (z - self.y)

    def compute_curvature_root(self, z: Floats) -> None:
        """Return None: the curvature is constant."""

    def select_rows(self, rows: Array) -> Self:
        return type(self)(self.y.take(rows))


@dataclass(frozen=True, eq=False)
class LogisticLoss:
    """``ln(1 + exp(-margin))``, where the margin is the log-odds of the true class."""

    signs: Floats
    """+1 for each positive row, and -1 for each negative row."""
    output_shape = ()
    is_quadratic = False
    initial_curvature = 0.25

    def compute_margins(self, z: Floats) -> Floats:
        return self.signs * z

    def compute_values(self, z: Floats) -> Floats:
        return logistic_loss(1, self.compute_margins(z))

    def compute_gradient(self, z: Floats) -> Floats:
        """Return ``p - y`` as ``-sign * sigmoid(-margin)``, which is accurate when it is tiny."""
        gradient = self.compute_margins(z)  # Reusing this array saves three allocations.
        np.exp(gradient, out=gradient)
        np.subtract(-1, gradient, out=gradient)
        np.divide(self.signs, gradient, out=gradient)
        return gradient

    def compute_curvature_root(self, z: Floats) -> Floats:
        """Return ``sqrt(p (1 - p))``, which equals ``1 / (2 cosh(z / 2))``."""
        root = z / 2
        np.divide(0.5, np.cosh(root, out=root), out=root)
        return root

    def select_rows(self, rows: Array) -> Self:
        return type(self)(self.signs.take(rows))


@dataclass(frozen=True, eq=False)
class SoftmaxLoss:
    """``-ln(p[true class])``, where ``p = softmax(z)`` and z has shape (classes, n)."""

    class_indices: Array
    class_count: int
    is_quadratic = False

    @property
    def output_shape(self) -> tuple[int]:
        return (self.class_count,)

    @property
    def initial_curvature(self) -> float:
        return 1 / self.class_count

    @cached_property
    def _true_indices(self) -> Array:
        """The flat index into z of each row's true class."""
        row_count = len(self.class_indices)
        indices: Array = self.class_indices * row_count + np.arange(row_count)
        return indices

    @cached_property
    def _other_indices(self) -> Array:
        """The flat indices into z of each row's other classes, shape (classes - 1, n)."""
        row_count = len(self.class_indices)
        offsets = np.arange(1, self.class_count)[:, None] * row_count
        return (self._true_indices + offsets) % (self.class_count * row_count)

    def compute_margins(self, z: Floats) -> Floats:
        """Return the log-odds of the true class against each other class."""
        return z.take(self._true_indices) - z.take(self._other_indices)

    def compute_values(self, z: Floats) -> Floats:
        shifted = z - z.max(axis=0)
        values: Floats = np.log(np.exp(shifted).sum(axis=0)) - shifted.take(self._true_indices)
        return values

    def compute_gradient(self, z: Floats) -> Floats:
        """Return ``p - y``. For the true class, ``p - 1`` is minus the sum of the other classes."""
        gradient = softmax(z.T).T
        gradient.put(self._true_indices, 0)
        gradient.put(self._true_indices, -gradient.sum(axis=0))
        return gradient

    def compute_curvature_root(self, z: Floats) -> Floats:
        """Return a matrix L for each row, with ``L.T @ L == diag(p) - outer(p, p)``."""
        p = softmax(z.T).T
        root: Floats = np.sqrt(p)[:, None] * (np.eye(self.class_count)[:, :, None] - p)
        return root

    def select_rows(self, rows: Array) -> Self:
        return type(self)(self.class_indices.take(rows), self.class_count)
