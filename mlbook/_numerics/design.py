"""The design matrix of a linear model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from mlbook._numerics.factorization import (
    TriangularFactor,
    compute_cholesky_factor,
    compute_qr_factor,
)
from mlbook._validation import Array, Floats, Mask

# Rows processed at a time, so that temporaries stay in cache and X is never copied whole.
BLOCK_ROW_COUNT = 2048
# Blocks that are only read are faster at this size, especially from column-major data.
CROSS_PRODUCT_ROW_COUNT = 8192
# Enough evenly spaced rows to estimate the location and the range of each feature.
PROBE_ROW_COUNT = 32
# A feature this many ranges from zero is nearly parallel to the intercept, which costs digits.
MAX_OFFSET_IN_RANGES = 10


class CrossProducts(NamedTuple):
    """The weighted sums over the rows that are accumulated in one pass over X."""

    gram: Floats
    """``A.T @ A``."""
    target_products: Floats
    """``A.T @ targets``, or zeros without targets."""
    checksum: int
    """The result of ``compute_checksum`` for the features, or 0 without targets."""


def compute_checksum(values: Floats) -> int:
    """Return the sum of the bit patterns modulo 2**64, which is the same in any order."""
    return int(values.view(np.uint64).sum())


def _multiply_matrix(values: Floats, matrix: Floats) -> Floats:
    """Return ``values @ matrix`` as float64, without converting a float32 ``matrix``."""
    return np.asarray(values.astype(matrix.dtype, copy=False) @ matrix, dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Design:
    """The matrix A: a column of ones if there is an intercept, then the features minus ``origin``.

    The ones are implicit. Coefficients have shape (columns,) or (outputs, columns), and values
    for each row have shape (n,) or (outputs, n).
    """

    features: Floats
    has_intercept: bool
    weights: Floats | None = None
    origin: Floats | None = None
    targets: Floats | None = None
    """For least squares, y, so that ``cross_products`` has both sides of the normal equations."""

    @property
    def row_count(self) -> int:
        return len(self.features)

    @property
    def column_count(self) -> int:
        return self.has_intercept + int(self.features.shape[1])

    @property
    def is_wide(self) -> bool:
        """Whether the Gram matrix would be larger than the data."""
        return self.column_count > self.row_count

    @property
    def total_weight(self) -> float:
        return self.row_count if self.weights is None else float(self.weights.sum())

    @property
    def feature_mask(self) -> Floats:
        """1 for each feature column, and 0 for the intercept, which is never penalised."""
        mask = np.ones(self.column_count)
        mask[: self.has_intercept] = 0
        return mask

    def select_probe_rows(self, count: int = PROBE_ROW_COUNT) -> Floats:
        """Return up to ``count`` evenly spaced rows of the features."""
        return self.features[:: 1 + self.row_count // count]

    def center_features(self) -> Self:
        """Subtract a typical value from each feature, if any of them is far from zero."""
        if not self.has_intercept:
            return self
        probe = np.sort(self.select_probe_rows(), axis=0)
        median = probe[len(probe) // 2]
        if (np.abs(median) <= MAX_OFFSET_IN_RANGES * (probe[-1] - probe[0])).all():
            return self
        return replace(self, features=self.features - median, origin=median)

    def undo_centering(self, w: Floats) -> Floats:
        """Return the coefficients for the features as they were before ``center_features``."""
        w = w.copy()
        if self.origin is not None:
            w[..., 0] -= w[..., 1:] @ self.origin
        return w

    def select_rows(self, rows: Array) -> Self:
        """Return the design of the rows with these indices, without ``targets``."""
        weights = None if self.weights is None else self.weights.take(rows)
        is_row_major = self.features.flags.c_contiguous  # Otherwise take would copy all the rows.
        features = self.features.take(rows, axis=0) if is_row_major else self.features[rows]
        return type(self)(features, self.has_intercept, weights, self.origin)

    def select_columns(self, is_selected: Mask) -> Self:
        """Return the design with the selected columns. The intercept is always kept."""
        is_selected = is_selected[self.has_intercept :]
        origin = None if self.origin is None else self.origin[is_selected]
        return replace(self, features=self.features[:, is_selected], origin=origin)

    def multiply_coefficients(self, w: Floats) -> Floats:
        """Return ``A @ w`` for each output."""
        product = _multiply_matrix(w[..., self.has_intercept :], self.features.T)
        if self.has_intercept:
            product += w[..., :1]
        return product

    def multiply_transposed(self, values: Floats) -> Floats:
        """Return ``A.T @ values`` for each output."""
        product = _multiply_matrix(values, self.features)
        if self.has_intercept:
            return np.concatenate([values.sum(axis=-1, keepdims=True), product], axis=-1)
        return product

    def apply_weights(self, values: Floats) -> Floats:
        """Multiply each row's values by its weight."""
        return values if self.weights is None else values * self.weights

    def compute_l1_norms(self) -> Floats:
        """Return the weighted sum of the absolute values in each column."""
        weights, norms = self.apply_weights(np.ones(self.row_count)), np.zeros(self.column_count)
        norms[: self.has_intercept] = self.total_weight
        for rows in self.iterate_blocks():
            norms[self.has_intercept :] += weights[rows] @ np.abs(self.features[rows])
        return norms

    def iterate_blocks(self, block_row_count: int = BLOCK_ROW_COUNT) -> Iterator[slice]:
        for first_row in range(0, self.row_count, block_row_count):
            yield slice(first_row, first_row + block_row_count)

    def build_rows(self, rows: slice, scales: Floats | None = None) -> Floats:
        """Return rows of A, each multiplied by its scale.

        ``scales`` of shape (..., outputs, rows) gives Kronecker products: each row of the result
        holds one scaled copy of a row of A for each output.
        """
        features = self.features[rows]
        scales = np.ones(len(features)) if scales is None else scales
        scales = np.moveaxis(scales, -2, 0) if scales.ndim > 1 else scales[None]
        transposed = np.empty((len(scales), self.column_count, *scales.shape[1:]))
        transposed[:, : self.has_intercept] = scales[:, None]
        columns = features.T if scales.ndim == 2 else features.T[:, None]
        np.multiply(scales[:, None], columns, out=transposed[:, self.has_intercept :])
        return transposed.reshape(len(scales) * self.column_count, scales[0].size).T

    def iterate_weighted_rows(self, scales: Floats | None = None) -> Iterator[Floats]:
        """Yield blocks of ``build_rows``, with each row also scaled by the root of its weight."""
        if self.weights is not None:
            scales = np.sqrt(self.weights) * (1 if scales is None else scales)
        for rows in self.iterate_blocks():
            yield self.build_rows(rows, None if scales is None else scales[..., rows])

    def compute_gram(self, scales: Floats | None = None) -> Floats:
        """Return ``B.T @ B``, where B has the rows of ``iterate_weighted_rows``."""
        return np.asarray(sum(block.T @ block for block in self.iterate_weighted_rows(scales)))

    @cached_property
    def cross_products(self) -> CrossProducts:
        """Each block of rows is read from memory once, and copied only if there are weights."""
        size, checksum = 1 + self.features.shape[1], 0
        gram, products = np.zeros((size, size)), np.zeros(size)
        root_weights = None if self.weights is None else np.sqrt(self.weights)
        block_row_count = CROSS_PRODUCT_ROW_COUNT if root_weights is None else BLOCK_ROW_COUNT
        ones = np.ones(min(self.row_count, block_row_count))
        for rows in self.iterate_blocks(block_row_count):
            block = self.features[rows]
            if self.targets is not None:
                checksum += compute_checksum(block)
            scales = ones[: len(block)] if root_weights is None else root_weights[rows]
            if root_weights is not None:
                block = block * scales[:, None]
            gram[1:, 1:] += block.T @ block
            gram[0, 1:] += scales @ block
            if self.targets is not None:
                products[1:] += (scales * self.targets[rows]) @ block
        gram[0, 0], gram[1:, 0] = self.total_weight, gram[0, 1:]
        if self.targets is not None:
            products[0] = self.apply_weights(self.targets).sum()
        first = 1 - self.has_intercept
        return CrossProducts(gram[first:, first:], products[first:], checksum % 2**64)

    @property
    def gram(self) -> Floats:
        """The weighted ``A.T @ A``."""
        return self.cross_products.gram

    @cached_property
    def checksum(self) -> int:
        """The checksum of the features on first use. Least squares has it at no extra pass."""
        if self.targets is None or self.is_wide:
            return compute_checksum(self.features)
        return self.cross_products.checksum

    @cached_property
    def cholesky_factor(self) -> TriangularFactor | None:
        """The factor of ``gram``, or None unless the columns are well conditioned."""
        return None if self.is_wide else compute_cholesky_factor(self.gram)

    @cached_property
    def factor(self) -> TriangularFactor:
        """The factor of ``gram``, by the fastest method that is accurate."""
        return self.cholesky_factor or compute_qr_factor(
            self.iterate_weighted_rows(), np.zeros(self.column_count)
        )
