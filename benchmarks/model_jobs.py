"""Benchmarks of the two models against their counterparts, compared at equal cost."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import log_softmax
from sklearn import linear_model as sk

from benchmarks.timing import Call, Job
from mlbook.linear_model import LinearRegression, LogisticRegression
from mlbook.losses import sigmoid
from mlbook.optimize import gradient_descent

CORRELATION = 0.9
CLASS_COUNT = 5
# scikit-learn takes minutes for a softmax on more values than this.
MAX_SOFTMAX_VALUE_COUNT = 3 * 10**6


def _generate_data(n: int, d: int, correlation: float) -> tuple[Any, Any, Any]:
    """Return features with this correlation between neighbours, a quantity, and binary labels."""
    rng = np.random.default_rng(n + d)
    X = rng.normal(size=(n, d))
    for j in range(1, d):
        X[:, j] = correlation * X[:, j - 1] + np.sqrt(1 - correlation**2) * X[:, j]
    z = X @ rng.normal(size=d)
    z *= 1.5 / z.std()
    return X, z + rng.normal(size=n), (rng.random(n) < sigmoid(z - 0.5)).astype(int)


def _generate_classes(X: Any) -> Any:
    rng = np.random.default_rng(len(X))
    z = X @ rng.normal(size=(X.shape[1], CLASS_COUNT))
    return (1.5 * z / z.std() + rng.gumbel(size=z.shape)).argmax(axis=1)


def _compute_cost(model: Any, X: Any, y: Any, l1: float = 0) -> float:
    """Return the mean squared error for a float y, and the mean log loss for class indices."""
    z = np.asarray(X) @ np.atleast_2d(model.coef_).T + model.intercept_
    targets = np.asarray(y)
    if targets.dtype.kind == "f":
        return float(np.mean((z[:, 0] - targets) ** 2) + l1 * np.abs(model.coef_).sum())
    scores = np.column_stack([np.zeros(len(z)), z]) if z.shape[1] == 1 else z
    return float(-log_softmax(scores, axis=1)[np.arange(len(z)), targets].mean())


def _create_fit_job(name: str, model: Any, reference: Any, X: Any, y: Any, family: str = "") -> Job:
    """Our cost must be no higher than the peer's, and the peer's within 0.01% of ours."""

    def have_equal_cost(actual: Any, expected: Any) -> bool:
        ratio = _compute_cost(expected, X, y, model.l1) / _compute_cost(actual, X, y, model.l1)
        return -1e-12 < ratio - 1 < 1e-4

    peers: dict[str, Call] = {}
    if family and isinstance(X, np.ndarray) and find_spec("glum"):
        from glum import GeneralizedLinearRegressor

        peers["glum"] = partial(GeneralizedLinearRegressor(family=family, alpha=0).fit, X, y)
    return Job(name, partial(model.fit, X, y), partial(reference.fit, X, y), peers, have_equal_cost)


def generate_exact_fit_jobs(n: int, d: int, use_frames: bool = False) -> Iterator[Job]:
    """Yield each model's exact fit, with the peers at their default tolerances."""

    def convert_values(values: Any) -> Any:
        if not use_frames:
            return values
        return pd.DataFrame(values).add_prefix("x") if values.ndim == 2 else pd.Series(values)

    X, y, labels = map(convert_values, _generate_data(n, d, CORRELATION))
    solvers = {"`newton-cholesky`": "newton-cholesky", "L-BFGS": "lbfgs"}
    references = {
        title: sk.LogisticRegression(C=np.inf, solver=solver) for title, solver in solvers.items()
    }
    yield _create_fit_job(
        "Least squares", LinearRegression(), sk.LinearRegression(), X, y, "normal"
    )
    yield _create_fit_job("Lasso", LinearRegression(l1=0.02), sk.Lasso(alpha=0.01), X, y)
    yield _create_fit_job(
        "Logistic, correlated, against `newton-cholesky`",
        LogisticRegression(),
        references["`newton-cholesky`"],
        X,
        labels,
        "binomial",
    )
    if n * d <= MAX_SOFTMAX_VALUE_COUNT:
        classes = convert_values(_generate_classes(np.asarray(X)))
        for title, reference in references.items():
            name = f"Softmax, {CLASS_COUNT} classes, against {title}"
            yield _create_fit_job(name, LogisticRegression(), reference, X, classes)
    X, _, labels = map(convert_values, _generate_data(n, d, correlation=0))
    name = "Logistic, uncorrelated, against L-BFGS"
    yield _create_fit_job(name, LogisticRegression(), references["L-BFGS"], X, labels)


def generate_descent_jobs(n: int, d: int) -> Iterator[Job]:
    """Yield descents that each run the fewest epochs to come within 1% of the lowest cost."""
    X, y, _ = _generate_data(n, d, correlation=0)
    target_cost = 1.01 * _compute_cost(LinearRegression().fit(X, y), X, y)

    def has_reached_target(result: Any) -> bool:
        cost = result.costs[-1] if hasattr(result, "costs") else _compute_cost(result, X, y)
        return bool(cost <= target_cost)

    def bind_fewest_epochs(train: Callable[[int], Any]) -> Call:
        def train_without_warnings(epoch_count: int) -> Any:
            with warnings.catch_warnings(action="ignore"):  # Both libraries warn of the early stop.
                return train(epoch_count)

        calls = (partial(train_without_warnings, epoch_count) for epoch_count in range(1, 100))
        return next(call for call in calls if has_reached_target(call()))

    def compute_cost(w: Any, X: Any, y: Any) -> float:
        return float(np.mean((X @ w - y) ** 2))

    def compute_gradient(w: Any, X: Any, y: Any) -> Any:
        return (X @ w - y) @ X * (2 / len(y))

    run_descent = partial(
        gradient_descent, compute_cost, compute_gradient, np.column_stack([np.ones(n), X]), y
    )
    minibatch: dict[str, Any] = {"batch_size": 500, "learning_rate": 0.04, "decay": 1}
    trainers: dict[str, Callable[[int], Any]] = {
        "Mini-batch `gradient_descent`": lambda epochs: run_descent(max_iter=epochs, **minibatch),
        'Mini-batch `solver="descent"`': lambda epochs: LinearRegression(
            solver="descent", max_iter=epochs, **minibatch
        ).fit(X, y),
    }
    if n <= 100_000:
        trainers["One-example `gradient_descent`"] = lambda epochs: run_descent(
            max_iter=epochs, batch_size=1, learning_rate=0.0002, decay=1
        )
    reference = bind_fewest_epochs(
        lambda epochs: sk.SGDRegressor(penalty=None, max_iter=epochs, tol=None, random_state=0).fit(
            X, y
        )
    )
    for name, train in trainers.items():
        yield Job(
            name,
            bind_fewest_epochs(train),
            reference,
            compare_results=lambda *results: all(map(has_reached_target, results)),
        )
