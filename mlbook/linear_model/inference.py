"""Confidence intervals, p-values and prediction intervals, and when they are valid."""

from dataclasses import dataclass

import numpy as np

from mlbook._numerics.covariance import Covariance, LeastSquaresCovariance
from mlbook._numerics.distributions import compute_critical_value, compute_p_value
from mlbook._validation import Floats, validate_number, warn_undefined
from mlbook.table import Table


@dataclass(frozen=True, eq=False)
class Inference:
    """The estimates of a fit, and what is needed to quantify their uncertainty."""

    terms: list[str]
    class_names: list[str] | None
    w: Floats
    covariance: Covariance | None
    is_penalized: bool
    weights_are_counts: bool

    def build_summary(self, level: float, robust: bool) -> Table:
        """Return the table of ``summary``."""
        validate_number("level", level, high=1, above=True)
        terms, estimates = self.terms, self.w
        if self.class_names:
            reference, *others = self.class_names
            terms = [f"{name} vs {reference}: {term}" for name in others for term in terms]
            estimates = (self.w[1:] - self.w[0]).ravel()
        std_errors = uncertainties = np.full(len(terms), np.nan)
        dof = np.inf
        with np.errstate(all="ignore"):
            if covariance := self._get_valid_covariance("A standard error", robust):
                std_errors = covariance.robust_errors if robust else covariance.classical_errors
                # In a perfect fit, a coefficient that is only rounding error is not significant.
                uncertainties = np.maximum(std_errors, covariance.rounding_errors)
                dof = covariance.get_dof(robust)
                if np.isnan(std_errors).any():
                    warn_undefined("A standard error", _explain_missing_errors(covariance, robust))
            statistics = estimates / uncertainties
        half_widths = compute_critical_value(level, dof) * uncertainties
        return Table(
            {
                "term": terms,
                "estimate": estimates,
                "std_error": std_errors,
                "statistic": statistics,
                "p_value": [compute_p_value(statistic, dof) for statistic in statistics.tolist()],
                "low": estimates - half_widths,
                "high": estimates + half_widths,
            }
        )

    def compute_prediction_half_widths(self, X: Floats, level: float) -> Floats:
        """Return half the width of the prediction interval at each row of X."""
        validate_number("level", level, high=1, above=True)
        covariance = self._get_valid_covariance("A prediction interval", robust=False)
        if not isinstance(covariance, LeastSquaresCovariance):
            return np.full(len(X), np.nan)
        errors = covariance.compute_prediction_errors(X)
        if np.isnan(errors).any():
            warn_undefined(
                "A prediction interval",
                f"row {np.isnan(errors).argmax()} of X breaks a linear dependence of the training "
                "data, so the fit does not determine its prediction",
            )
        return compute_critical_value(level, covariance.get_dof(robust=False)) * errors

    def _get_valid_covariance(self, quantity: str, robust: bool) -> Covariance | None:
        """Return the covariance, or warn that ``quantity`` is not valid for this fit."""
        if self.is_penalized:
            reason = "the penalty biases the estimates, and the usual formula does not hold"
        elif self.covariance is None:
            reason = "gradient descent stopped short of the optimum"
        elif not (robust or self.weights_are_counts):
            reason = (
                "class_weight and fractional weights are not counts of observations; "
                "summary(robust=True) gives standard errors that are valid for them"
            )
        elif self.covariance.get_dof(robust) <= 0:
            reason = "there are no more examples than coefficients"
        else:
            return self.covariance
        warn_undefined(quantity, reason)
        return None


def _explain_missing_errors(covariance: Covariance, robust: bool) -> str:
    reasons = ["some columns are dependent"] if covariance.dependence else []
    if robust and isinstance(covariance, LeastSquaresCovariance):
        reasons.append("a row with leverage 1, such as a category's only row, determines its term")
    return ", or ".join(reasons) or "the Hessian is singular"
