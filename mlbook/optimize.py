"""Gradient descent: batch, mini-batch and stochastic, in one loop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as validation
from mlbook._numerics import convergence
from mlbook._numerics.design import Design
from mlbook._numerics.path import PathRecorder
from mlbook._numerics.stop_reason import StopReason
from mlbook._validation import Array, DescentSettings, Floats

__all__ = ["Descent", "StopReason", "gradient_descent"]

Cost = Callable[[Floats, Floats, Floats], float]
Gradient = Callable[[Floats, Floats, Floats], ArrayLike]


@dataclass(frozen=True, repr=False, eq=False)
class Descent:
    """The record of a run of :func:`gradient_descent`."""

    path: Floats
    """The coefficients at the start and after every step, shape (steps + 1, d).

    To bound its memory, a path of more than 32,768 rows or 16 MB keeps evenly spaced steps and
    the last one.
    """
    costs: Floats
    """The cost on all the data at the start and after every epoch, shape (epochs + 1,)."""
    examples_seen: Array
    """How many examples had been used at each row of ``path``."""
    status: StopReason
    """Why it stopped: ``"converged"``, ``"limit reached"`` or ``"diverged"``."""
    step_count: int
    """The number of steps."""

    @property
    def w(self) -> Floats:
        """The last coefficients."""
        last: Floats = self.path[-1]
        return last

    def __repr__(self) -> str:
        return f"Descent({self.status} after {self.step_count} steps, cost {self.costs[-1]:.4g})"


def gradient_descent(
    cost: Cost,
    gradient: Gradient,
    X: ArrayLike,
    y: ArrayLike,
    *,
    start: Literal["zeros", "random"] | ArrayLike = "zeros",
    learning_rate: float = 0.1,
    batch_size: int | None = None,
    decay: float = 0.0,
    momentum: float = 0.0,
    tol: float = 1e-8,
    max_iter: int = 1000,
    seed: int = 0,
) -> Descent:
    """Minimise ``cost(w, X, y)`` by repeating ``w <- w - learning_rate * gradient(w, X, y)``.

    :param X: shape (n, d). For an intercept, give it a column of ones.
    :param start: ``"zeros"``, ``"random"`` (standard normal), or the d initial coefficients.
    :param batch_size: the number of examples in a step: all of them by default, and 1 for SGD.
    :param decay: epoch e, counted from 0, uses the rate ``learning_rate / (1 + decay * e)``.
    :param momentum: the fraction of the previous step that is added to the next.
    :param tol: the run has converged when the gradient on all the data has shrunk to this fraction
        of its initial norm, and the curvature confirms that each coefficient is at a minimum.
    :param max_iter: the maximum number of epochs, which are passes through the data.
    :param seed: the seed of the random start and of the order of the examples.

    >>> def cost(w, X, y): return np.mean((X @ w - y) ** 2)
    >>> def gradient(w, X, y): return 2 * X.T @ (X @ w - y) / len(y)
    >>> run = gradient_descent(cost, gradient, [[1], [2]], [3, 6])
    >>> print(run.status, run.w.round(6))
    converged [3.]
    """
    data = validation.validate_training_data(X, y, None, validation.as_float_vector)
    features, targets = np.ascontiguousarray(data.X), data.y

    def compute_gradient(w: Floats, rows: Array | None = None) -> Floats:
        if rows is None:
            return np.asarray(gradient(w, features, targets)).ravel()
        return np.asarray(gradient(w, features.take(rows, axis=0), targets.take(rows))).ravel()

    return run_descent(
        lambda w: cost(w, features, targets),
        compute_gradient,
        Design(features, has_intercept=False),
        features.shape[1],
        DescentSettings(start, learning_rate, batch_size, decay, momentum, tol, max_iter, seed),
    )


def run_descent(
    compute_cost: Callable[[Floats], float],
    compute_gradient: Callable[..., Floats],
    design: Design,
    coefficient_count: int,
    settings: DescentSettings,
    l1: Floats | None = None,
) -> Descent:
    """Run the loop behind :func:`gradient_descent` and ``solver="descent"``.

    ``compute_gradient(w)`` uses every row of ``design``, and ``compute_gradient(w, rows)`` a
    mini-batch. With a penalty ``l1`` for each coefficient, this is proximal gradient descent.
    """
    rng = np.random.default_rng(settings.seed)
    w = settings.create_start(coefficient_count, rng)
    cost, gradient = validation.validate_initial_values(compute_cost(w), compute_gradient(w), w)
    costs, step, recorder = [cost], np.zeros(len(w)), PathRecorder(w)
    convergence_test = convergence.ConvergenceTest(compute_gradient, design, w, settings.tol, l1)

    def create_record(status: StopReason) -> Descent:
        path, examples_seen = recorder.get_path()
        return Descent(path, np.array(costs), examples_seen, status, recorder.step_count)

    with np.errstate(all="ignore"):  # Overflow is reported as divergence.
        if convergence_test.has_converged(0, w, cost, gradient, settings.learning_rate):
            return create_record(StopReason.CONVERGED)
        for epoch in range(settings.max_iter):
            rate = settings.learning_rate / (1 + settings.decay * epoch)
            for rows in _generate_batches(design.row_count, settings.batch_size, rng):
                if rows is not None:
                    gradient = compute_gradient(w, rows)
                step = settings.momentum * step - rate * gradient
                if l1 is not None:
                    step = convergence.apply_soft_threshold(w + step, rate * l1) - w
                if convergence.is_step_divergent(step):
                    return create_record(StopReason.DIVERGED)
                w = w + step
                recorder.record_step(w, design.row_count if rows is None else len(rows))
            costs.append(float(compute_cost(w)))
            gradient = compute_gradient(w)
            if convergence.is_cost_divergent(costs):
                return create_record(StopReason.DIVERGED)
            if convergence_test.has_converged(epoch + 1, w, costs[-1], gradient, rate):
                return create_record(StopReason.CONVERGED)
    if convergence.is_cost_increasing(
        costs, uses_minibatches=recorder.step_count > settings.max_iter
    ):
        return create_record(StopReason.DIVERGED)
    return create_record(StopReason.LIMIT_REACHED)


def _generate_batches(
    row_count: int, batch_size: int | None, rng: "np.random.Generator"
) -> Iterator[Array | None]:
    """Yield the row indices of each batch of one shuffled epoch, or None for the full batch."""
    if batch_size is None or batch_size >= row_count:
        yield None
        return
    order = rng.permutation(row_count)
    for first in range(0, row_count, batch_size):
        yield order[first : first + batch_size]
