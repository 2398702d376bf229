"""The arguments of a model's ``fit`` and ``score``: X, y and the weights."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook._validation.arrays import (
    Array,
    Floats,
    as_float_vector,
    check_consistent_length,
    check_index_alignment,
)
from mlbook._validation.features import as_feature_matrix
from mlbook._validation.labels import encode_labels, find_unique_labels
from mlbook._validation.parameters import validate_number

# The time to form a softmax's Hessian grows with the cube of the number of classes.
MAX_SOFTMAX_CLASS_COUNT = 100


@dataclass(frozen=True, eq=False)
class TrainingData:
    """Rows of features and targets. Every weight is positive."""

    X: Floats
    y: Array
    weights: Floats | None
    feature_names: list[str] | None
    weights_are_counts: bool = True

    def apply_weights(self, weights: Floats) -> "TrainingData":
        """Multiply the weights by ``weights``, and remove the rows whose weight becomes zero."""
        weights = weights * (1 if self.weights is None else self.weights)
        if weights.all():
            return replace(self, weights=weights)
        is_kept = weights > 0
        return replace(self, X=self.X[is_kept], y=self.y[is_kept], weights=weights[is_kept])


def validate_training_data(
    X: Any,
    y: Any,
    sample_weight: ArrayLike | None,
    convert_target: Callable[[str, ArrayLike], Array],
) -> TrainingData:
    """Convert the arguments, and check that their rows correspond."""
    if y is None:
        raise ValueError("The model requires y to be passed, but the target y is None.")
    matrix, names = as_feature_matrix(X)
    data = TrainingData(matrix, convert_target("y", y), None, names)
    check_consistent_length(X=matrix, y=data.y)
    check_index_alignment(X=X, y=y, sample_weight=sample_weight)
    if sample_weight is None:
        return data
    weights = as_sample_weights(sample_weight, data.y)
    data = replace(data, weights_are_counts=bool((weights == np.trunc(weights)).all()))
    return data.apply_weights(weights)


def as_sample_weights(sample_weight: ArrayLike, y: Array) -> Floats:
    """Return a non-negative weight for each row of y."""
    weights = as_float_vector("sample_weight", sample_weight)
    check_consistent_length(y=y, sample_weight=weights)
    if weights.min() < 0:
        raise ValueError(
            f"sample_weight must not be negative, but is {weights.min()} in row {weights.argmin()}."
        )
    if not weights.any():
        raise ValueError("sample_weight is zero for every row. At least one must be positive.")
    return weights


def find_training_classes(data: TrainingData) -> Array:
    """Return the labels that a classifier will learn, in sorted order."""
    classes = sorted(find_unique_labels(data.y))
    if len(classes) < 2:
        rows = "" if data.weights is None else " among the rows of positive weight"
        raise ValueError(
            f"y must have at least two classes, but has one class{rows}: {classes[0]!r}. "
            "That is the extreme of separation, and l2 cannot help: add another class."
        )
    if len(classes) > MAX_SOFTMAX_CLASS_COUNT:
        raise ValueError(
            f"y has {len(classes):,} classes, and the limit is {MAX_SOFTMAX_CLASS_COUNT}. "
            "If y is a quantity, use LinearRegression."
        )
    return np.array(classes, dtype=data.y.dtype)


def apply_class_weight(data: TrainingData, class_weight: object) -> TrainingData:
    """Multiply each row's weight by that of its class."""
    if class_weight is None:
        return data
    classes = find_training_classes(data).tolist()
    codes = encode_labels(data.y, classes)
    if isinstance(class_weight, Mapping):
        factors = _get_class_factors(class_weight, classes)
    elif isinstance(class_weight, str) and class_weight == "balanced":
        totals = np.bincount(codes, data.weights)
        factors = totals.mean() / totals
    else:
        raise ValueError(
            f'class_weight must be None, "balanced" or a dict, but is {class_weight!r}.'
        )
    if not factors.any():
        raise ValueError(f"class_weight={class_weight!r} is zero for every class of y.")
    if (factors == 1).all():
        return data
    return replace(data, weights_are_counts=False).apply_weights(factors[codes])


def _get_class_factors(class_weight: Mapping[Any, Any], classes: list[Any]) -> Floats:
    """Return the weight of each class, which is 1 by default."""
    unknown = [label for label in class_weight if label not in classes]
    # A cross-validation fold may lack a class, but then it has a weight for all the others.
    if unknown and any(label not in class_weight for label in classes):
        raise ValueError(
            f"class_weight has the keys {unknown}, but the classes of y are {classes}."
        )
    return np.array(
        [
            validate_number(f"class_weight[{label!r}]", class_weight.get(label, 1))
            for label in classes
        ]
    )
