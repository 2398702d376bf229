"""The errors and warnings of a fit that has no optimum, or several, or did not reach it."""

from collections.abc import Callable
from itertools import compress

import numpy as np

from mlbook._numerics.convergence import is_near_optimum, may_hide_separation
from mlbook._numerics.reduction import Reduction, find_tied_columns
from mlbook._numerics.solution import Solution
from mlbook._validation import TrainingData, warn_at_caller
from mlbook.exceptions import (
    ConvergenceError,
    ConvergenceWarning,
    DependentColumnsWarning,
    DivergenceError,
    SeparationError,
)
from mlbook.optimize import StopReason

MAX_LISTED_NAMES = 20


def get_term_names(data: TrainingData, has_intercept: bool) -> list[str]:
    """Return a name for each column of the design matrix."""
    features = data.feature_names or [f"x{index}" for index in range(data.X.shape[1])]
    return ["intercept"] * has_intercept + features


def _format_names(names: list[str]) -> str:
    omitted_count = len(names) - MAX_LISTED_NAMES
    return ", ".join(names[:MAX_LISTED_NAMES]) + f" and {omitted_count} more" * (omitted_count > 0)


def check_stop_reason(solution: Solution, reduction: Reduction, terms: list[str]) -> None:
    """Raise an error unless the exact solver converged."""
    if solution.stop_reason is StopReason.SEPARATED:
        raise SeparationError(
            "There is no best fit because of separation: to within rounding, some boundary in X "
            "has no example on its wrong side, so the coefficients would grow without limit. Add a "
            "penalty, as in LogisticRegression(l2=0.01), or drop the feature that determines y."
            + _describe_separating_features(solution, reduction, terms)
        )
    if solution.stop_reason is StopReason.LIMIT_REACHED:
        raise ConvergenceError(
            f"The solver did not converge within max_iter={solution.iteration_count} iterations. "
            "Raise max_iter, standardise the features, or increase the penalty."
        )
    if solution.stop_reason is StopReason.DIVERGED or not np.isfinite(solution.w).all():
        raise ConvergenceError("The fit overflowed the range of float64. Rescale X and y.")


def _describe_separating_features(
    solution: Solution, reduction: Reduction, terms: list[str]
) -> str:
    if solution.separating_columns is None:
        return ""
    if reduction.dependence:
        terms = list(compress(terms, reduction.dependence.is_kept))
    offset = reduction.original_design.has_intercept
    names = list(compress(terms[offset:], solution.separating_columns[offset:]))
    return (
        f" Look at {_format_names(names)}. A rare category that lacks a class is enough to cause "
        "this."
    )


def check_descent(
    solution: Solution, reduction: Reduction, find_optimum: Callable[[], Solution]
) -> bool:
    """Return whether descent ended near the optimum, and warn or raise if it did not.

    The exact solver runs only to diagnose a descent that has not shown that it converged.
    """
    if solution.stop_reason is StopReason.CONVERGED:
        if may_hide_separation(solution):
            find_optimum()
        return True
    optimum = find_optimum()  # Separation is reported first, as no learning rate overcomes it.
    if solution.stop_reason is StopReason.DIVERGED:
        raise DivergenceError(
            "Gradient descent diverged: the cost increased. Lower learning_rate, or standardise "
            "the features with StandardScaler."
        )
    if is_near_optimum(solution, optimum):
        return True
    excess = (solution.value - optimum.value) / solution.objective.design.total_weight
    distance = np.abs(solution.w - reduction.restore_coefficients(optimum.w).ravel()).max()
    warn_at_caller(
        f"Gradient descent stopped short: its cost is {excess:.2g} above the lowest, and a "
        f"coefficient is off by {distance:.2g}. Standardise the features, change learning_rate, "
        "raise max_iter, or add decay to small batches.",
        ConvergenceWarning,
    )
    return False


def warn_if_dependent(reduction: Reduction, solution: Solution, terms: list[str]) -> None:
    """Warn if the data do not determine some coefficients."""
    dependence = reduction.dependence
    if dependence:
        is_dependent = dependence.is_dependent
    elif reduction.objective.l1:
        is_dependent = find_tied_columns(solution)
    else:
        return
    if not is_dependent.any():
        return
    consequence = (
        "The fit to these data is still the best, but those coefficients are one choice among many"
        if dependence is None or dependence.is_exact
        else "The dependence holds to within float32 rounding, and the fit ignores the remainder; "
        "if that matters, compute the columns in float64. Those coefficients are one choice among "
        "many"
    )
    warn_at_caller(
        f"The columns {_format_names(list(compress(terms, is_dependent)))} of X are linearly "
        f"dependent (one is zero, constant or a combination of the others). {consequence}, and "
        "their standard errors are NaN. Drop a column, or increase l2.",
        DependentColumnsWarning,
    )
