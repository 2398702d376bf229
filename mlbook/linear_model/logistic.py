"""Logistic regression."""

from collections.abc import Mapping
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as validation
from mlbook._numerics.covariance import Covariance
from mlbook._numerics.newton import solve_newton
from mlbook._validation import Array, Floats
from mlbook.linear_model.base import DEFAULT_MAX_ITER, LinearModel
from mlbook.linear_model.losses import LogisticLoss, SoftmaxLoss
from mlbook.losses import sigmoid, softmax
from mlbook.metrics import accuracy_score


class LogisticRegression(LinearModel):
    """Predict a probability as ``p = sigmoid(X @ coef_ + intercept_)``, with the least log loss.

    With three or more classes, ``p = softmax(X @ coef_.T + intercept_)``. The intercepts then sum
    to zero over the classes, and so, unless there is an ``l1`` penalty, do the coefficients.

    There is no penalty unless you ask for one. Without it, classes that a boundary separates have
    no best fit, and ``fit`` raises :class:`~mlbook.exceptions.SeparationError`.

    :param class_weight: a dict from label to weight, or ``"balanced"`` to give every class the
        same total weight. It multiplies ``sample_weight``, and it shifts the probabilities
        towards the classes with larger weights.

    >>> model = LogisticRegression().fit([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
    >>> model.predict_proba([1]).round(6).tolist()
    [[0.25, 0.75]]
    """

    classes_: Array
    """The labels, in sorted order. Of two, the second is the positive class."""

    _estimator_kind = "classifier"
    _run_exact_solver = staticmethod(solve_newton)
    _covariance_type = Covariance

    def __init__(
        self,
        *,
        fit_intercept: bool = True,
        l1: float = 0.0,
        l2: float = 0.0,
        class_weight: Literal["balanced"] | Mapping[Any, float] | None = None,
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
        super().__init__(
            fit_intercept=fit_intercept,
            l1=l1,
            l2=l2,
            solver=solver,
            max_iter=max_iter,
            start=start,
            learning_rate=learning_rate,
            batch_size=batch_size,
            decay=decay,
            momentum=momentum,
            tol=tol,
            seed=seed,
        )
        self.class_weight = class_weight

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to X, shape (n, d) or (n,) for one feature, and y, shape (n,). Return the model."""
        data = validation.validate_training_data(X, y, sample_weight, validation.as_label_vector)
        data = validation.apply_class_weight(data, self.class_weight)
        classes = validation.find_training_classes(data)
        if len(classes) == 2:
            self._fit_coefficients(data, LogisticLoss(signs=2.0 * (data.y == classes[1]) - 1))
        else:
            class_indices = validation.encode_labels(data.y, classes.tolist()).copy()
            self._fit_coefficients(
                data, SoftmaxLoss(class_indices, len(classes)), list(map(str, classes))
            )
        self.classes_ = classes
        validation.record_features(self, X, data.X, data.feature_names)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the log-odds of the positive class, shape (n,), or a softmax's (n, classes)."""
        return self._compute_outputs(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the probability of each of ``classes_`` for each row, shape (n, classes)."""
        z = self.decision_function(X)
        return np.column_stack([sigmoid(-z), sigmoid(z)]) if z.ndim == 1 else softmax(z)

    def predict(self, X: ArrayLike) -> Array:
        """Return the most probable class. Of two, a probability of 0.5 gives the positive one."""
        z = self.decision_function(X)
        return self.classes_.take(z >= 0 if z.ndim == 1 else z.argmax(axis=1))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy of the predictions for X."""
        validation.check_index_alignment(X=X, y=y, sample_weight=sample_weight)
        labels, predictions = validation.as_label_vector("y", y), self.predict(X)
        accuracy = accuracy_score(labels, predictions, labels=self.classes_)  # Checks the coding.
        if sample_weight is None:
            return accuracy
        weights = validation.as_sample_weights(sample_weight, labels)
        return float(np.average(labels == predictions, weights=weights))
