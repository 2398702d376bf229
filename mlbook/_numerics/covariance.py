"""Standard errors of an unpenalised fit, computed when they are first needed."""

from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from mlbook._numerics.design import Design, compute_checksum
from mlbook._numerics.factorization import compute_column_norms, replace_zeros
from mlbook._numerics.reduction import Reduction
from mlbook._numerics.solution import Solution
from mlbook._validation import Floats

# Features up to this size are copied, at negligible cost. Larger ones are held with a checksum.
MAX_SNAPSHOT_BYTES = 2**21
# Residuals below this fraction of y are rounding error, and are no evidence of a precise fit.
RESIDUAL_ROUNDING_ERROR = 1e-15
# A smaller sum of squares may have lost terms to underflow.
MIN_SUM_OF_SQUARES = 1e-250
# A row with a leverage this close to 1 is fitted exactly, so its residual measures no variance.
LEVERAGE_TOLERANCE = 1e-10
# Such a row affects a coefficient if it supplies this fraction of the standard error.
INFLUENCE_TOLERANCE = 1e-6


def snapshot_features(X: Floats) -> Floats:
    """Return features that later changes to the caller's array do not affect, if that is cheap."""
    return X.copy(order="K") if X.nbytes <= MAX_SNAPSHOT_BYTES else X


class Covariance:
    """The covariance of maximum likelihood coefficients at ``solution``.

    For several classes, the terms are the coefficients of each class minus those of the first.
    A pickle holds the standard errors, and no training data.
    """

    def __init__(self, reduction: Reduction, solution: Solution) -> None:
        self.dependence = reduction.dependence
        self._reduction, self._solution = reduction, solution
        design = solution.objective.design
        # The checksum detects edits, and the probe rows detect reordering.
        self._fingerprint = design.checksum, design.select_probe_rows().tobytes()

    @cached_property
    def classical_errors(self) -> Floats:
        """The standard errors from the inverse Hessian."""
        return self._mask_dependent(compute_column_norms(self._term_root))

    @cached_property
    def robust_errors(self) -> Floats:
        """The sandwich standard errors: the norm of the rows' influences on each term."""
        design = self._get_unmodified_design()
        scales = replace_zeros(compute_column_norms(self._term_root))  # Squares must not overflow.
        term_root, scores = self._term_root / scales, self._compute_scores()
        score_scale = float(np.abs(scores).max()) or 1.0
        variances = np.zeros(len(scales))
        for rows in design.iterate_blocks():
            influences = self._compute_influences(rows, scores[..., rows] / score_scale, term_root)
            variances += np.einsum("ij,ij->j", influences, influences)
        return self._mask_dependent(np.sqrt(variances) * score_scale * scales)

    @cached_property
    def rounding_errors(self) -> Floats | float:
        """The uncertainty that remains when the standard errors are zero."""
        return 0.0

    def get_dof(self, robust: bool) -> float:
        """Return the degrees of freedom of the t statistics."""
        return np.inf

    def __getstate__(self) -> dict[str, Any]:
        for name in ("classical_errors", "robust_errors", "rounding_errors"):
            with suppress(ValueError), np.errstate(all="ignore"):  # Raised again on use.
                getattr(self, name)
        return vars(self) | {"_reduction": None, "_solution": None, "_fingerprint": None}

    def _is_design_unmodified(self) -> bool:
        design = self._solution.objective.design
        checksum, probe = self._fingerprint
        return (
            checksum == compute_checksum(design.features)
            and probe == design.select_probe_rows().tobytes()
        )

    def _get_unmodified_design(self) -> Design:
        if not (self._fingerprint and self._is_design_unmodified()):
            raise ValueError(
                "X was modified in place after fit, and these standard errors need the original "
                "values. Call summary before modifying X, or fit to X.copy()."
            )
        return self._reduction.objective.design

    @cached_property
    def _inverse_factor(self) -> Floats:
        """The matrix S for which ``S @ S.T`` is the inverse Hessian."""
        self._get_unmodified_design()
        return self._reduction.objective.factorize_hessian(self._solution.z).inverse

    @cached_property
    def _term_root(self) -> Floats:
        """``S.T``, with its columns mapped from the solver's coefficients to the terms."""
        root, objective = self._inverse_factor.T, self._reduction.objective
        root = root.reshape(len(root), *objective.shape)
        if objective.contrasts is not None:
            root = (objective.contrasts[1:] - objective.contrasts[0]) @ root
        root = self._reduction.restore_columns(root)
        return root.reshape(len(root), int(np.prod(root.shape[1:])))

    def _compute_scores(self) -> Floats:
        """Return the weighted derivative of each row's negative log-likelihood by its outputs."""
        objective = self._reduction.objective
        gradient = objective.design.apply_weights(objective.loss.compute_gradient(self._solution.z))
        return objective.project_contrasts(gradient)

    def _compute_influences(self, rows: slice, scores: Floats, term_root: Floats) -> Floats:
        """Return the first-order effect of each row on each term (HC0)."""
        design = self._reduction.objective.design
        return design.build_rows(rows, scores) @ self._inverse_factor @ term_root

    def _mask_dependent(self, errors: Floats) -> Floats:
        if self.dependence:
            is_dependent = self.dependence.is_dependent
            errors.reshape(-1, len(is_dependent))[:, is_dependent] = np.nan
        return errors


class LeastSquaresCovariance(Covariance):
    """The covariance of least squares coefficients, whose noise variance is estimated."""

    def __init__(self, reduction: Reduction, solution: Solution) -> None:
        super().__init__(reduction, solution)
        design = reduction.objective.design
        self._dof = design.total_weight - design.column_count
        self._robust_dof = design.row_count - design.column_count
        self._has_intercept, self._origin = design.has_intercept, reduction.original_design.origin
        self._inverse_factor = design.factor.inverse
        residual_norm = solution.value**0.5
        if not MIN_SUM_OF_SQUARES < solution.value < np.inf:
            root_weights = 1 if design.weights is None else np.sqrt(design.weights)
            residual_norm = float(compute_column_norms(self._compute_scores() / root_weights))
        self._noise_deviation = residual_norm / self._dof**0.5 if self._dof > 0 else np.nan

    @cached_property
    def classical_errors(self) -> Floats:
        return self._mask_dependent(self._noise_deviation * compute_column_norms(self._term_root))

    @cached_property
    def rounding_errors(self) -> Floats | float:
        objective = self._reduction.objective
        y = (
            objective.loss.compute_gradient(objective.create_zero_outputs())
            / -objective.loss.initial_curvature
        )
        return (
            compute_column_norms(self._term_root) * RESIDUAL_ROUNDING_ERROR * float(np.abs(y).max())
        )

    def get_dof(self, robust: bool) -> float:
        return self._robust_dof if robust else self._dof

    def compute_prediction_errors(self, X: Floats) -> Floats:
        """Return the standard error of a new observation at each row, or NaN if not estimable."""
        design = Design(X if self._origin is None else X - self._origin, self._has_intercept)
        errors = np.empty(len(X))
        for rows in design.iterate_blocks():
            block = design.build_rows(rows)
            if self.dependence:
                block[self.dependence.find_violations(block)] = np.nan
                block = block[:, self.dependence.is_kept]
            leverages = np.sum((block @ self._inverse_factor) ** 2, axis=1)
            errors[rows] = self._noise_deviation * np.sqrt(1 + leverages)
        return errors

    def _compute_scores(self) -> Floats:
        return super()._compute_scores() / self._reduction.objective.loss.initial_curvature

    def _compute_influences(self, rows: slice, scores: Floats, term_root: Floats) -> Floats:
        """Return the exact effect on each term of removing each row (HC3)."""
        design = self._reduction.objective.design
        whitened = design.build_rows(rows) @ self._inverse_factor
        weights = 1 if design.weights is None else design.weights[rows]
        complements = 1 - weights * np.einsum("ij,ij->i", whitened, whitened)
        sensitivities = whitened @ term_root
        influences = sensitivities * (scores / np.maximum(complements, LEVERAGE_TOLERANCE))[:, None]
        is_undefined = (complements < LEVERAGE_TOLERANCE)[:, None] & (
            np.abs(sensitivities.T * np.sqrt(weights)).T > INFLUENCE_TOLERANCE
        )
        return np.where(is_undefined, np.nan, influences)
