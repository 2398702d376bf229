"""What the two models share: their parameters, the steps of a fit, and the summary."""

from abc import ABC, abstractmethod
from dataclasses import fields
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as validation
from mlbook._estimator import Estimator, get_parameter_defaults
from mlbook._numerics.covariance import Covariance, snapshot_features
from mlbook._numerics.design import Design
from mlbook._numerics.objective import Loss, Objective
from mlbook._numerics.reduction import reduce_objective
from mlbook._numerics.solution import Solution
from mlbook._validation import DescentSettings, Floats, TrainingData
from mlbook.linear_model import diagnostics
from mlbook.linear_model.descent_solver import solve_by_descent
from mlbook.linear_model.inference import Inference
from mlbook.optimize import Descent, StopReason
from mlbook.table import Table

DEFAULT_MAX_ITER = 1000
DESCENT_PARAMETERS = [field.name for field in fields(DescentSettings)]


class LinearModel(Estimator, ABC):
    """A loss of ``X @ coef_ + intercept_``, and a solver that minimises it."""

    coef_: Floats
    """One coefficient for each feature, shape (d,). For a softmax, shape (classes, d)."""
    intercept_: Any
    """The number that is added to ``X @ coef_``. For a softmax, an array of shape (classes,)."""
    feature_names_in_: list[str] | None
    """The names of the columns of X, if it had any."""
    n_iter_: int
    """The number of iterations, or of epochs for descent."""
    stop_reason_: StopReason
    """Why the solver stopped. Only descent returns a fit that has not ``"converged"``."""
    descent_: Descent | None
    """With ``solver="descent"``, its record. A row of its path is ``[intercept, *coef]``, for one
    class after another in a softmax."""

    _covariance_type: ClassVar[type[Covariance]]

    def __init__(
        self,
        *,
        fit_intercept: bool = True,
        l1: float = 0.0,
        l2: float = 0.0,
        solver: Literal["exact", "descent"] = "exact",
        max_iter: int = DEFAULT_MAX_ITER,
        start: Literal["zeros", "random"] | ArrayLike = "zeros",
        learning_rate: float = 0.1,
        batch_size: int | None = None,
        decay: float = 0.0,
        momentum: float = 0.0,
        tol: float = 1e-8,
        seed: int = 0,
    ) -> None:
        self.fit_intercept, self.l1, self.l2 = fit_intercept, l1, l2
        self.solver, self.max_iter = solver, max_iter
        self.start, self.learning_rate, self.batch_size = start, learning_rate, batch_size
        self.decay, self.momentum, self.tol, self.seed = decay, momentum, tol, seed

    @staticmethod
    @abstractmethod
    def _run_exact_solver(objective: Objective, max_iter: int) -> Solution:
        """Run the exact solver."""

    def _fit_coefficients(
        self, data: TrainingData, loss: Loss, class_names: list[str] | None = None
    ) -> None:
        """Minimise ``loss`` on ``data``. No attribute changes unless the fit succeeds."""
        self._validate_parameters()
        is_penalized = bool(self.l1 or self.l2)
        features = data.X if is_penalized else snapshot_features(data.X)
        targets = data.y if loss.is_quadratic else None
        design = Design(features, bool(self.fit_intercept), data.weights, targets=targets)
        objective = Objective(design, loss, float(self.l1), float(self.l2))
        terms = diagnostics.get_term_names(data, design.has_intercept)

        def find_optimum(max_iter: int = DEFAULT_MAX_ITER) -> Solution:
            solution = self._run_exact_solver(reduction.objective, max_iter)
            diagnostics.check_stop_reason(solution, reduction, terms)
            return solution

        with np.errstate(all="ignore"):  # The solvers test their results for overflow.
            reduction = reduce_objective(objective)
            if self.solver == "exact":
                descent, solution, is_at_optimum = None, find_optimum(self.max_iter), True
                w = reduction.restore_coefficients(solution.w)
            else:
                descent, solution = solve_by_descent(objective, self._get_descent_settings())
                is_at_optimum = diagnostics.check_descent(solution, reduction, find_optimum)
                w = solution.w.reshape(objective.shape).copy()
            diagnostics.warn_if_dependent(reduction, solution, terms)
            has_covariance = is_at_optimum and not is_penalized
            covariance = self._covariance_type(reduction, solution) if has_covariance else None

        self._set_coefficients(w)
        self.n_iter_, self.stop_reason_ = solution.iteration_count, solution.stop_reason
        self.descent_ = descent
        self._inference = Inference(
            terms, class_names, w, covariance, is_penalized, data.weights_are_counts
        )

    def _set_coefficients(self, w: Floats) -> None:
        """Split w into ``intercept_`` and ``coef_``."""
        offset = int(self.fit_intercept)
        intercept, coef = w[..., :offset].sum(axis=-1), w[..., offset:].copy()
        if w.ndim == 1:
            self.intercept_, self.coef_ = float(intercept), coef
        else:  # A shift common to all classes changes no probability, and only l1 determines it.
            self.intercept_ = intercept - intercept.mean()
            self.coef_ = coef if self.l1 else coef - coef.mean(axis=0)

    def _get_descent_settings(self) -> DescentSettings:
        return DescentSettings(**{name: getattr(self, name) for name in DESCENT_PARAMETERS})

    def _validate_parameters(self) -> None:
        validation.check_choice("fit_intercept", self.fit_intercept, True, False)
        validation.validate_number("l1", self.l1)
        validation.validate_number("l2", self.l2)
        validation.validate_integer("max_iter", self.max_iter)
        validation.check_choice("solver", self.solver, "exact", "descent")
        if self.solver == "descent":
            return
        defaults = get_parameter_defaults(LinearModel)
        for name in DESCENT_PARAMETERS:
            value = getattr(self, name)
            is_default = not isinstance(value, np.ndarray) and value == defaults[name]
            if not is_default and name != "max_iter":
                raise ValueError(
                    f'{name}={value!r} applies only to solver="descent". Omit it for the exact fit.'
                )

    def _compute_outputs(self, X: ArrayLike) -> Floats:
        z: Floats = validation.validate_fitted_features(X, self) @ self.coef_.T + self.intercept_
        return z

    def summary(self, level: float = 0.95, robust: bool = False) -> Table:
        """Return a table with a row for each coefficient.

        Its columns are ``term``, ``estimate``, ``std_error``, ``statistic`` (the estimate over its
        standard error), the two-sided ``p_value``, and the confidence interval ``low``, ``high``.
        Linear regression uses Student's t, and logistic regression the normal distribution. For a
        softmax, the terms are the log-odds of each class against the first.

        :param level: the confidence level of the interval.
        :param robust: by default, the standard errors assume that the model is right, and that a
            weight counts repeated observations. With True they are sandwich estimates (HC3 for
            least squares, HC0 for logistic regression), which assume only that the rows are
            independent. Each row is then one observation, and a weight is its importance, as in a
            survey.

        A standard error that is not valid is NaN, with a warning: with a penalty, for dependent
        columns, after a descent that stopped short, and, unless ``robust`` is True, with
        ``class_weight`` or fractional weights.

        Standard errors are computed on first use, so the model keeps a reference to X: do not
        modify a large X in place before then. A pickle of the model holds no training data.
        """
        validation.check_is_fitted(self)
        return self._inference.build_summary(level, robust)
