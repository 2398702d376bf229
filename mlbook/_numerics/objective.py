"""The function that the solvers minimise: a weighted sum of losses plus a penalty."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol, Self

import numpy as np

from mlbook._numerics.design import Design
from mlbook._numerics.factorization import (
    TriangularFactor,
    compute_cholesky_factor,
    compute_qr_factor,
)
from mlbook._validation import Array, Floats

# A subsample with this many rows estimates a Hessian well enough to precondition with.
MIN_SUBSAMPLE_ROW_COUNT = 1000
MIN_SUBSAMPLE_ROWS_PER_COLUMN = 5
# The largest stride of a subsample. It makes work on the subsample about 5% of a full pass.
MAX_SUBSAMPLE_STRIDE = 19


class Loss(Protocol):
    """A loss of each row, as a function of the linear outputs z, shape (n,) or (classes, n)."""

    @property
    def output_shape(self) -> tuple[int, ...]:
        """The shape of z without its last axis."""

    @property
    def is_quadratic(self) -> bool:
        """Whether the second derivative is constant."""

    @property
    def initial_curvature(self) -> float:
        """The second derivative at ``z = 0``."""

    def compute_values(self, z: Floats) -> Floats:
        """Return the loss of each row."""

    def compute_gradient(self, z: Floats) -> Floats:
        """Return the derivative of each row's loss by z."""

    def compute_curvature_root(self, z: Floats) -> Floats | None:
        """Return a square root of each row's second derivative, or None if it is constant."""

    def select_rows(self, rows: Array) -> Self:
        """Return the loss of the rows with these indices."""


@dataclass(frozen=True, eq=False)
class Objective:
    """``sum(weights * loss(z)) + total_weight * (l1 * sum(|coef|) + l2 * sum(coef²))``.

    The coefficients w are a flat vector, output by output. Adding one vector to the coefficients
    of every class leaves a softmax unchanged. With ``use_contrasts``, w holds coordinates in an
    orthonormal basis of the coefficients that sum to zero, which removes that redundancy.
    """

    design: Design
    loss: Loss
    l1: float = 0.0
    l2: float = 0.0
    use_contrasts: bool = False

    @property
    def is_penalized(self) -> bool:
        return bool(self.l1 or self.l2)

    @cached_property
    def contrasts(self) -> Floats | None:
        """The normalised Helmert contrasts, shape (classes, classes - 1), if they are in use."""
        if not (self.use_contrasts and self.loss.output_shape):
            return None
        (class_count,) = self.loss.output_shape
        sizes = np.arange(1.0, class_count)
        shape = class_count, class_count - 1
        helmert = np.eye(*shape, k=-1) * sizes - np.triu(np.ones(shape))
        return np.asarray(helmert / np.sqrt(sizes * (sizes + 1)))

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """The shape of w before it is flattened."""
        outputs = self.loss.output_shape if self.contrasts is None else self.contrasts.shape[1:]
        return (*outputs, self.design.column_count)

    @cached_property
    def penalty_scale(self) -> Floats:
        """For each entry of w, the factor that turns ``l1`` or ``l2`` into its summed penalty."""
        scale = np.empty(self.shape)
        scale[:] = self.design.total_weight * self.design.feature_mask
        return scale.ravel()

    @cached_property
    def ridge(self) -> Floats:
        """The diagonal of the Hessian of the l2 penalty."""
        return 2 * self.l2 * self.penalty_scale

    def select_rows(self, rows: Array) -> Self:
        design, loss = self.design.select_rows(rows), self.loss.select_rows(rows)
        return replace(self, design=design, loss=loss)

    @cached_property
    def subsample(self) -> "Objective | None":
        """The objective on evenly spaced rows, or None if there are too few rows to subsample."""
        design = self.design
        size = max(MIN_SUBSAMPLE_ROW_COUNT, MIN_SUBSAMPLE_ROWS_PER_COLUMN * design.column_count)
        stride = min(design.row_count // size, MAX_SUBSAMPLE_STRIDE)
        return self.select_rows(np.arange(0, design.row_count, stride)) if stride > 1 else None

    def get_weight_ratio(self, sample: "Objective") -> float:
        """Return the fraction of the total weight that is in ``sample``."""
        return sample.design.total_weight / self.design.total_weight

    def expand_contrasts(self, values: Floats) -> Floats:
        """Return one row of ``values`` for each class."""
        return values if self.contrasts is None else self.contrasts @ values

    def project_contrasts(self, values: Floats) -> Floats:
        """Apply the transpose of ``expand_contrasts``."""
        return values if self.contrasts is None else self.contrasts.T @ values

    def create_zero_outputs(self) -> Floats:
        """Return z for ``w = 0``."""
        return np.zeros((*self.loss.output_shape, self.design.row_count))

    def compute_outputs(self, w: Floats) -> Floats:
        """Return z."""
        return self.design.multiply_coefficients(self.expand_contrasts(w.reshape(self.shape)))

    def compute_value(self, w: Floats, z: Floats) -> float:
        total = self.design.apply_weights(self.loss.compute_values(z)).sum()
        if self.is_penalized:
            total += self.penalty_scale @ ((self.l1 + self.l2 * np.abs(w)) * np.abs(w))
        return float(total)

    def compute_gradient(self, w: Floats, z: Floats) -> Floats:
        """Return the gradient of every term except the l1 penalty."""
        output_gradient = self.design.apply_weights(self.loss.compute_gradient(z))
        gradient = self.project_contrasts(self.design.multiply_transposed(output_gradient)).ravel()
        return gradient + self.ridge * w if self.l2 else gradient

    def compute_row_scales(self, z: Floats) -> Floats | None:
        """Return the scales of the rows of A whose Gram matrix is the Hessian of the loss."""
        root = self.loss.compute_curvature_root(z)
        return None if root is None else self.project_contrasts(root)

    def factorize_hessian(self, z: Floats) -> TriangularFactor:
        scales = self.compute_row_scales(z)
        cholesky_factor = compute_cholesky_factor(
            self.design.compute_gram(scales) + np.diag(self.ridge)
        )
        return cholesky_factor or compute_qr_factor(
            self.design.iterate_weighted_rows(scales), self.ridge
        )

    @property
    def gram_ridge(self) -> Floats:
        """``ridge`` for one output, in the units of the design's Gram matrix."""
        return self.ridge[: self.design.column_count] / self.loss.initial_curvature

    @cached_property
    def initial_cholesky_factor(self) -> TriangularFactor | None:
        """The factor of ``gram + diag(gram_ridge)``, or None unless that is well conditioned."""
        if self.design.is_wide or not self.l2:
            return self.design.cholesky_factor
        return compute_cholesky_factor(self.design.gram + np.diag(self.gram_ridge))

    def factorize_initial_hessian(self) -> TriangularFactor:
        """Factorise the Hessian of one output at ``z = 0``, divided by ``initial_curvature``."""
        if not self.l2:
            return self.design.factor
        return self.initial_cholesky_factor or compute_qr_factor(
            self.design.iterate_weighted_rows(), self.gram_ridge
        )
