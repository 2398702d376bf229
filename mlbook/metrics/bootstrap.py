"""Bootstrap confidence intervals for any metric."""

import math
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._containers import take_rows
from mlbook._numerics.ranking import prepare_resampled_auc
from mlbook._validation import Array, Floats
from mlbook.exceptions import UndefinedWarning
from mlbook.metrics.ranking import roc_auc_score

Metric = Callable[[Any, Any], Any]


def bootstrap_interval(
    metric: Metric,
    y_true: ArrayLike,
    y_score: ArrayLike,
    baseline: ArrayLike | None = None,
    *,
    level: float = 0.95,
    n_resamples: int = 2000,
    seed: int | None = 0,
) -> tuple[float, float]:
    """Return the percentile bootstrap interval ``(low, high)`` of ``metric(y_true, y_score)``.

    Each resample draws n rows with replacement. The interval holds the central ``level`` of the
    metric's values on the resamples. It assumes independent rows, and needs a few dozen examples
    of each class. A warning gives the number of resamples on which the metric is undefined; the
    interval is computed from the others.

    :param metric: a function of the truth and the predictions that returns one number. Set its
        options with ``functools.partial`` or a lambda. A resampled vector is a numpy array.
    :param y_score: labels, scores or probabilities, whichever ``metric`` takes.
    :param baseline: a second model's predictions. The interval is then for the metric of
        ``y_score`` minus that of ``baseline``, both computed on the same resamples.

    >>> from mlbook.metrics import accuracy_score
    >>> bootstrap_interval(accuracy_score, [0, 1] * 50, [0, 1] * 40 + [1, 0] * 10)
    (0.72, 0.88)
    """
    tail = (1 - check.validate_number("level", level, high=1, above=True)) / 2
    check.validate_integer("n_resamples", n_resamples, low=2)
    estimate, compute_statistic = _prepare_statistic(metric, y_true, y_score, baseline)
    if math.isnan(estimate):
        return check.warn_undefined("The interval", "metric is NaN on the full sample"), math.nan

    rng, n = np.random.default_rng(seed), check.get_row_count(y_true)
    resamples = (rng.integers(n, size=n, dtype=np.intp) for _ in range(n_resamples))
    with (
        warnings.catch_warnings(action="ignore", category=UndefinedWarning),  # counted below
        check.allow_absent_classes(y_true),
    ):
        statistics = np.array([compute_statistic(indices) for indices in resamples])
    return _compute_percentile_interval(statistics, tail)


def _prepare_statistic(
    metric: Metric, y_true: ArrayLike, y_score: ArrayLike, baseline: ArrayLike | None
) -> tuple[float, Callable[[Array], float]]:
    """Return the statistic of the full sample, and a function from row indices to theirs."""
    if not callable(metric):
        raise ValueError(f"metric must be a function, such as roc_auc_score, but is {metric!r}.")
    estimate, compute_metric = _prepare_metric(metric, y_true, y_score)
    if baseline is None:
        return estimate, compute_metric
    if not hasattr(baseline, "__len__") or np.isscalar(baseline):
        raise ValueError(
            f"baseline must hold a second model's prediction for each row, but is {baseline!r}. "
            "For a constant prediction, pass np.full(len(y_true), value). To compare the metric "
            "with a fixed number, omit baseline and check whether the interval contains it."
        )
    check.check_consistent_length(y_true=y_true, y_score=y_score, baseline=baseline)
    baseline_estimate, compute_baseline = _prepare_metric(metric, y_true, baseline)
    return estimate - baseline_estimate, lambda rows: compute_metric(rows) - compute_baseline(rows)


def _prepare_metric(
    metric: Metric, y_true: ArrayLike, y_score: ArrayLike
) -> tuple[float, Callable[[Array], float]]:
    estimate = metric(y_true, y_score)
    if not isinstance(estimate, int | float | np.number):
        raise ValueError(f"metric must return one number, but returned {estimate!r}.")
    check.check_consistent_length(y_true=y_true, y_score=y_score)
    function, options = (metric.func, metric.keywords) if type(metric) is partial else (metric, {})
    if function is roc_auc_score:
        ranking = check.validate_ranking(y_true, y_score, options.get("pos_label"))
        return float(estimate), prepare_resampled_auc(*ranking)
    # A metric may read the column names of a table, so only vectors are converted to arrays.
    actual, predicted = (v if hasattr(v, "columns") else np.asarray(v) for v in (y_true, y_score))
    return float(estimate), lambda rows: float(
        metric(take_rows(actual, rows), take_rows(predicted, rows))
    )


def _compute_percentile_interval(statistics: Floats, tail: float) -> tuple[float, float]:
    """Return the quantiles at `tail` and 1 - `tail`, and report undefined statistics."""
    defined = statistics[~np.isnan(statistics)]
    if len(defined) == 0:
        return check.warn_undefined("The interval", "metric is NaN on every resample"), math.nan
    if len(defined) < len(statistics):
        check.warn_at_caller(
            f"metric is undefined (NaN) on {len(statistics) - len(defined)} of {len(statistics)} "
            "resamples. The interval uses the others, so it may be biased or too narrow.",
            UndefinedWarning,
        )
    if np.isfinite(defined).all():
        low, high = np.quantile(defined, [tail, 1 - tail]).tolist()
    else:  # interpolation next to infinity would give NaN
        low, high = np.quantile(defined, [tail, 1 - tail], method="nearest").tolist()
    if low == high:
        check.warn_at_caller(
            f"The interval has zero width because nearly every resample gives {low}. "
            "The bootstrap cannot estimate the uncertainty of such a sample.",
            UndefinedWarning,
        )
    return low, high
