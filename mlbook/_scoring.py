"""scikit-learn's scoring names, as functions of a fitted model and a test set."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from mlbook import _validation as check
from mlbook import metrics

Scorer = Callable[[Any, Any, Any], Any]


def _score_predictions(metric: Callable[..., Any], sign: int, model: Any, X: Any, y: Any) -> Any:
    return sign * metric(y, model.predict(X))


def _get_ranking_scores(model: Any, X: Any) -> Any:
    """Return the scores of classes_[1]. Log-odds come first, as probabilities round to ties."""
    if hasattr(model, "decision_function"):
        return model.decision_function(X)
    return model.predict_proba(X)[:, 1]


def _get_positive_class(model: Any, scoring: str) -> Any:
    classes = getattr(model, "classes_", None)
    if classes is None or len(classes) != 2:
        raise ValueError(
            f"scoring={scoring!r} needs a classifier of two classes, but {model!r} has "
            f"classes_={classes!r}."
        )
    return classes[1]


def _score_positive_class(scorer: Scorer, scoring: str, model: Any, X: Any, y: Any) -> Any:
    """Call `scorer`, whose metric has no pos_label, if the classes determine the positive one."""
    classes = set(check.as_class_list("classes_", getattr(model, "classes_", [0, 1])))
    if len(classes) == 2 and not check.find_standard_pair(classes):
        raise ValueError(
            f"scoring={scoring!r} needs a positive class, but y has the labels "
            f"{check.format_labels(classes)}. Pass booleans as y, as in y == label, or a function "
            "of (model, X, y) that sets pos_label as scoring."
        )
    return scorer(model, X, y)


def _score_roc_auc(model: Any, X: Any, y: Any) -> float:
    pos_label = _get_positive_class(model, "roc_auc")
    return metrics.roc_auc_score(y, _get_ranking_scores(model, X), pos_label=pos_label)


def _score_average_precision(model: Any, X: Any, y: Any) -> float:
    _get_positive_class(model, "average_precision")
    return metrics.average_precision_score(y, _get_ranking_scores(model, X))


def _score_brier(model: Any, X: Any, y: Any) -> float:
    pos_label = _get_positive_class(model, "neg_brier_score")
    return -metrics.brier_score_loss(y, model.predict_proba(X)[:, 1], pos_label=pos_label)


def _score_log_loss(model: Any, X: Any, y: Any) -> float:
    labels = check.find_unique_labels(check.as_label_vector("y", y))
    if unseen := labels - set(check.as_class_list("classes_", model.classes_)):
        reason = f"the training rows have no example of {check.format_labels(unseen)}"
        return check.warn_undefined("Log loss", reason)
    return -metrics.log_loss(y, model.predict_proba(X), labels=model.classes_)


_AVERAGED_METRICS = {
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "f1": metrics.f1_score,
}
_PREDICTION_METRICS: dict[str, Callable[..., Any]] = {
    "accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "matthews_corrcoef": metrics.matthews_corrcoef,
    **_AVERAGED_METRICS,
    **{
        f"{name}_{average}": partial(metric, average=average)
        for name, metric in _AVERAGED_METRICS.items()
        for average in ("macro", "weighted", "micro")
    },
    "r2": metrics.r2_score,
    "neg_mean_squared_error": metrics.mean_squared_error,
    "neg_root_mean_squared_error": metrics.root_mean_squared_error,
    "neg_mean_absolute_error": metrics.mean_absolute_error,
}
SCORERS: dict[str, Scorer] = {
    **{
        name: partial(_score_predictions, metric, -1 if name.startswith("neg_") else 1)
        for name, metric in _PREDICTION_METRICS.items()
    },
    "roc_auc": _score_roc_auc,
    "average_precision": _score_average_precision,
    "neg_brier_score": _score_brier,
    "neg_log_loss": _score_log_loss,
}
SCORERS |= {
    name: partial(_score_positive_class, SCORERS[name], name)
    for name in (*_AVERAGED_METRICS, "average_precision")
}


def get_scorer(scoring: str | Scorer | None) -> Scorer:
    """Return the function of (model, X, y) that `scoring` specifies."""
    if scoring is None:
        return lambda model, X, y: model.score(X, y)
    if isinstance(scoring, str) and scoring in SCORERS:
        return SCORERS[scoring]
    # A metric, from either library, takes (y_true, y_pred) and cannot be called as a scorer.
    if callable(scoring) and list(inspect.signature(scoring).parameters)[:1] != ["y_true"]:
        return scoring
    raise ValueError(
        f"scoring must be a function of (model, X, y) or one of {sorted(SCORERS)}, "
        f"but is {scoring!r}."
    )
