"""Linear and logistic regression.

Both models compute ``X @ coef_ + intercept_``, and both minimise the cost
``mean loss + l1 * sum(abs(coef_)) + l2 * sum(coef_ ** 2)``. The intercept is not penalised. Both
are scikit-learn estimators, so they work in a ``Pipeline`` or a ``GridSearchCV``. Their parameters:

``fit_intercept=True``
    Whether there is an intercept. Without one, ``intercept_`` is 0.
``l1=0.0``, ``l2=0.0``
    The strengths of the penalties: ``l1`` is the lasso, which sets coefficients to exactly zero,
    ``l2`` is ridge, and both together are the elastic net. Standardise the features first.
``solver="exact"``
    Find the optimum by least squares or Newton's method. With ``"descent"``, train as
    :func:`~mlbook.optimize.gradient_descent` does, and keep the record as ``descent_``. A descent
    that diverges raises an error. One that ends 0.1% above the lowest cost, or half a standard
    error from the optimum, gives a warning.
``max_iter=1000``
    The maximum number of iterations, or of epochs for descent. The exact solver raises
    :class:`~mlbook.exceptions.ConvergenceError` if it needs more.
``start``, ``learning_rate``, ``batch_size``, ``decay``, ``momentum``, ``tol``, ``seed``
    For ``solver="descent"`` only, with the meanings and defaults of ``gradient_descent``.

With ``sample_weight``, the mean loss is a weighted mean. A weight of 2 gives the coefficients of a
repeated row, and a weight of 0 those of a removed row. ``summary`` explains what weights mean for
standard errors.
"""

from mlbook.linear_model.linear import LinearRegression
from mlbook.linear_model.logistic import LogisticRegression

__all__ = ["LinearRegression", "LogisticRegression"]
