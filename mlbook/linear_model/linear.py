"""Linear regression."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as validation
from mlbook._numerics.covariance import LeastSquaresCovariance
from mlbook._numerics.least_squares import solve_least_squares
from mlbook._validation import Floats
from mlbook.linear_model.base import LinearModel
from mlbook.linear_model.losses import SquaredLoss
from mlbook.metrics import r2_score


class LinearRegression(LinearModel):
    """Predict a quantity as ``ŷ = X @ coef_ + intercept_``, with the least mean squared error.

    With ``l2`` it is ridge regression, with ``l1`` the lasso, and with both the elastic net.

    >>> model = LinearRegression().fit([0, 1, 2], [1, 3, 5])
    >>> model.coef_.round(6).tolist(), round(model.intercept_, 6)
    ([2.0], 1.0)
    """

    _estimator_kind = "regressor"
    _run_exact_solver = staticmethod(solve_least_squares)
    _covariance_type = LeastSquaresCovariance

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to X, shape (n, d) or (n,) for one feature, and y, shape (n,). Return the model."""
        data = validation.validate_training_data(X, y, sample_weight, validation.as_float_vector)
        self._fit_coefficients(data, SquaredLoss(data.y.copy()))
        validation.record_features(self, X, data.X, data.feature_names)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return the predicted quantity for each row, shape (n,)."""
        return self._compute_outputs(X)

    def predict_interval(self, X: ArrayLike, level: float = 0.95) -> tuple[Floats, Floats]:
        """Return ``(low, high)``: for each row, an interval for a new observation of y.

        It is ``ŷ ± t * s * sqrt(1 + leverage)``, where s is the residual standard deviation. It
        assumes normal noise of constant variance, and is NaN, with a warning, for a fit whose
        classical standard errors are not valid.
        """
        features = validation.validate_fitted_features(X, self)
        predictions = self.predict(features)
        half_widths = self._inference.compute_prediction_half_widths(features, level)
        return predictions - half_widths, predictions + half_widths

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the R² of the predictions for X."""
        validation.check_index_alignment(X=X, y=y, sample_weight=sample_weight)
        targets, predictions = validation.as_float_vectors(y=y, X=self.predict(X))
        if sample_weight is None:
            return r2_score(targets, predictions)
        weights = validation.as_sample_weights(sample_weight, targets)
        if np.ptp(targets[weights > 0]) == 0:
            return validation.warn_undefined("R²", "y is constant")
        deviations = targets - np.average(targets, weights=weights)
        return float(1 - weights @ (targets - predictions) ** 2 / (weights @ deviations**2))
