"""Triangular factors of a Gram matrix ``B.T @ B``, accurate in any units."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from mlbook._validation import Floats

# A Cholesky solve loses about log10(inflation) digits. Up to here, one refinement restores them.
MAX_CHOLESKY_INFLATION = 1e8
# Products of the entries of a shorter column may have underflowed in the Gram matrix.
MIN_CHOLESKY_NORM = 1e-125
# Above this size, inverting a triangular matrix by blocks is faster than one LAPACK call.
MAX_DIRECT_INVERSE_SIZE = 64


def compute_column_norms(matrix: Floats) -> Floats:
    """Return the Euclidean norm of each column, without overflow or underflow."""
    norms: Floats = np.hypot.reduce(matrix, axis=0, initial=0)
    return norms


def replace_zeros(scales: Floats) -> Floats:
    """Return ``scales`` with 1 in place of 0, for use as divisors."""
    return np.where(scales > 0, scales, 1)


def _invert_upper_triangular(R: Floats) -> Floats:
    """Invert by blocks, because ``np.linalg.inv`` does not exploit the zeros."""
    if len(R) <= MAX_DIRECT_INVERSE_SIZE:
        return np.asarray(np.linalg.inv(R), dtype=np.float64)
    top, bottom = slice(len(R) // 2), slice(len(R) // 2, None)
    inverse = np.zeros(R.shape)
    inverse[top, top] = _invert_upper_triangular(R[top, top])
    inverse[bottom, bottom] = _invert_upper_triangular(R[bottom, bottom])
    inverse[top, bottom] = -inverse[top, top] @ (R[top, bottom] @ inverse[bottom, bottom])
    return inverse


class TriangularFactor:
    """An upper triangular R with ``R.T @ R == B.T @ B``. It has at most as many rows as B."""

    def __init__(self, R: Floats, column_norms: Floats) -> None:
        self.R = R
        self.column_norms = column_norms

    @cached_property
    def inverse(self) -> Floats:
        """The inverse of R, or NaN if R is singular."""
        if not self.R.diagonal().all():
            return np.full_like(self.R, np.nan)
        return _invert_upper_triangular(self.R)

    @cached_property
    def inflation(self) -> float:
        """The sum of the variance inflation factors: large, or NaN, for collinear columns."""
        scaled_inverse = self.column_norms[:, None] * self.inverse
        return float(np.vdot(scaled_inverse, scaled_inverse))

    def compute_step(self, w: Floats, gradient: Floats) -> Floats:
        """Return the Newton step from ``w`` if ``B.T @ B`` is the Hessian."""
        return -(self.inverse @ (gradient @ self.inverse))


def compute_cholesky_factor(gram: Floats) -> TriangularFactor | None:
    """Factorise a Gram matrix, or return None if the factor would be inaccurate."""
    column_norms = np.sqrt(gram.diagonal())
    if not MIN_CHOLESKY_NORM < column_norms.min(initial=np.inf) < np.inf:
        return None
    try:
        factor = TriangularFactor(np.asarray(np.linalg.cholesky(gram)).T, column_norms)
    except np.linalg.LinAlgError:
        return None
    return factor if factor.inflation < MAX_CHOLESKY_INFLATION else None


def compute_qr_factor(row_blocks: Iterable[Floats], ridge: Floats) -> TriangularFactor:
    """Factorise ``B.T @ B + diag(ridge)`` from B's rows: slower, but with twice the digits."""
    R = np.diag(np.sqrt(ridge)) if ridge.any() else np.empty((0, len(ridge)))
    for block in row_blocks:
        R = np.asarray(np.linalg.qr(np.vstack([R, block]), mode="r"))
    return TriangularFactor(R, compute_column_norms(R))
