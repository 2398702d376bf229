"""scikit-learn's estimator protocol, implemented without importing scikit-learn at load time."""

import copy
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Literal, Self


def inspect_parameter_defaults(estimator_class: type[Any]) -> dict[str, Any]:
    """Return the default value of each named constructor parameter."""
    return {
        name: parameter.default
        for name, parameter in inspect.signature(estimator_class).parameters.items()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }


get_parameter_defaults: Callable[..., dict[str, Any]] = cache(inspect_parameter_defaults)


def format_constructor_call(instance: object) -> str:
    """Return the constructor call of `instance`, omitting parameters at their default value."""
    arguments = [
        f"{name}={getattr(instance, name)!r}"
        for name, default in get_parameter_defaults(type(instance)).items()
        if repr(getattr(instance, name)) != repr(default)
    ]
    return f"{type(instance).__name__}({', '.join(arguments)})"


class Estimator:
    """Base class of the models and transformers.

    A subclass stores each constructor parameter unchanged in an attribute of the same name, and
    validates it in ``fit``.
    """

    _estimator_kind: ClassVar[Literal["classifier", "regressor", "transformer"]]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor parameters by name."""
        return {name: getattr(self, name) for name in get_parameter_defaults(type(self))}

    def set_params(self, **params: Any) -> Self:
        """Set constructor parameters by name, and return the estimator."""
        valid_names = list(get_parameter_defaults(type(self)))
        if unknown_names := [name for name in params if name not in valid_names]:
            raise ValueError(
                f"Invalid parameter {unknown_names[0]!r} for {type(self).__name__}. "
                f"Valid parameters are {valid_names}."
            )
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        return format_constructor_call(self)

    def __sklearn_tags__(self) -> Any:
        """Describe the estimator to scikit-learn, which is the only caller."""
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags, TransformerTags

        kind = self._estimator_kind
        is_model = kind != "transformer"
        return Tags(
            estimator_type=kind if is_model else None,
            target_tags=TargetTags(required=is_model),
            classifier_tags=ClassifierTags() if kind == "classifier" else None,
            regressor_tags=RegressorTags() if kind == "regressor" else None,
            transformer_tags=None if is_model else TransformerTags(),
        )


def clone_estimator(estimator: Any) -> Any:
    """Return an unfitted estimator with the same parameters, from mlbook or scikit-learn."""
    if hasattr(estimator, "__sklearn_clone__"):
        return estimator.__sklearn_clone__()
    if hasattr(estimator, "get_params"):
        return type(estimator)(**copy.deepcopy(estimator.get_params(deep=False)))
    return copy.deepcopy(estimator)


def is_classifier(estimator: Any) -> bool:
    """Return whether `estimator` predicts class labels."""
    if isinstance(estimator, Estimator):
        return estimator._estimator_kind == "classifier"
    if hasattr(estimator, "__sklearn_tags__"):
        return bool(estimator.__sklearn_tags__().estimator_type == "classifier")
    return hasattr(estimator, "predict_proba")
