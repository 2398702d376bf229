"""The parameters of gradient descent, and the return values of its callbacks."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mlbook._validation.arrays import Floats, as_float_vector
from mlbook._validation.parameters import check_choice, validate_integer, validate_number


@dataclass(frozen=True, eq=False)
class DescentSettings:
    """The validated keyword parameters of ``gradient_descent``."""

    start: Literal["zeros", "random"] | ArrayLike
    learning_rate: float
    batch_size: int | None
    decay: float
    momentum: float
    tol: float
    max_iter: int
    seed: int

    def __post_init__(self) -> None:
        validate_number("learning_rate", self.learning_rate, above=True)
        validate_number("decay", self.decay)
        validate_number("momentum", self.momentum, high=1)
        validate_number("tol", self.tol, high=1)
        validate_integer("max_iter", self.max_iter)
        if self.batch_size is not None:
            validate_integer("batch_size", self.batch_size)
        if isinstance(self.start, str):
            check_choice("start", self.start, "zeros", "random")

    def create_start(self, size: int, rng: "np.random.Generator") -> Floats:
        """Return the initial coefficients. ``size`` applies unless ``start`` is an array."""
        if isinstance(self.start, str):
            return np.zeros(size) if self.start == "zeros" else rng.standard_normal(size)
        return as_float_vector("start", self.start).copy()


def validate_initial_values(cost: float, gradient: ArrayLike, w: Floats) -> tuple[float, Floats]:
    """Return the cost and the gradient at the start, after checking their shapes and values."""
    if np.ndim(cost):
        raise ValueError(f"cost returned shape {np.shape(cost)}. Return one number: take the mean.")
    if not math.isfinite(cost):
        raise ValueError(f"cost returned {cost} at start. Choose a start where it is finite.")
    vector = as_float_vector("The return value of gradient", gradient)
    if vector.shape != w.shape:
        raise ValueError(
            f"gradient returned shape {vector.shape} for coefficients of shape {w.shape}. "
            "It must return one number for each coefficient."
        )
    return float(cost), vector
