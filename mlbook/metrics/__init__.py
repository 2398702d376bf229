"""Metrics: one number for how good a set of predictions is.

Every metric takes ``y_true`` first. Each argument has shape (n,), and may be a list, an array or a
pandas object; rows are paired by position. The positive class is 1 or True when the labels are
0/1, -1/1 or booleans, and any other labels need ``pos_label``. A value that is undefined is NaN,
with a warning that says why.
"""

from mlbook.metrics.bootstrap import bootstrap_interval
from mlbook.metrics.confusion import (
    accuracy_score,
    balanced_accuracy_score,
    classification_report,
    confusion_matrix,
    f1_score,
    fbeta_score,
    matthews_corrcoef,
    precision_score,
    recall_score,
    specificity_score,
)
from mlbook.metrics.probability import brier_score_loss, calibration_curve, log_loss
from mlbook.metrics.ranking import (
    average_precision_score,
    best_threshold,
    precision_recall_curve,
    roc_auc_interval,
    roc_auc_score,
    roc_curve,
)
from mlbook.metrics.regression import (
    mean_absolute_error,
    mean_squared_error,
    r2_score,
    root_mean_squared_error,
)

__all__ = [
    "accuracy_score",
    "average_precision_score",
    "balanced_accuracy_score",
    "best_threshold",
    "bootstrap_interval",
    "brier_score_loss",
    "calibration_curve",
    "classification_report",
    "confusion_matrix",
    "f1_score",
    "fbeta_score",
    "log_loss",
    "matthews_corrcoef",
    "mean_absolute_error",
    "mean_squared_error",
    "precision_recall_curve",
    "precision_score",
    "r2_score",
    "recall_score",
    "roc_auc_interval",
    "roc_auc_score",
    "roc_curve",
    "root_mean_squared_error",
    "specificity_score",
]
