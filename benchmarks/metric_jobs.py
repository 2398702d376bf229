"""The metrics and the preprocessing, each beside its counterparts."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import polars as pl
import polars_ds as pds
import rapidstats.metrics as rapid
from sklearn import metrics as sk
from sklearn import model_selection as sk_selection
from sklearn import preprocessing as sk_preprocessing
from sklearn.calibration import calibration_curve as sk_calibration_curve

from benchmarks.timing import Call, Job
from mlbook import metrics, preprocessing
from mlbook.losses import sigmoid


def _make_binary_sample(n: int) -> tuple[Any, Any, Any]:
    """Labels (int64, about 30% positive), probabilities with no ties, and predicted labels."""
    rng = np.random.default_rng(n)
    p = sigmoid(rng.normal(-1.1, 1.3, n))
    return (rng.random(n) < p).astype(int), p, (p >= 0.4).astype(int)


def _make_job(
    title: str, name: str, *data: Any, peers: dict[str, Call] | None = None, **options: Any
) -> Job:
    ours, theirs = (partial(getattr(module, name), *data, **options) for module in (metrics, sk))
    return Job(title, ours, theirs, peers or {})


def generate_main_jobs(n: int) -> Iterator[Job]:
    """The metrics that the course is about."""
    y, p, predicted = _make_binary_sample(n)
    frame = pl.DataFrame({"y": y, "p": p})

    def compute_rapid_matrix() -> list[list[float]]:
        counts = rapid.confusion_matrix(y, predicted)
        return [[counts.tn, counts.fp], [counts.fn, counts.tp]]

    yield _make_job(
        "Confusion matrix",
        "confusion_matrix",
        y,
        predicted,
        peers={"rapidstats": compute_rapid_matrix},
    )
    yield _make_job("Accuracy", "accuracy_score", y, predicted)
    yield _make_job("Precision", "precision_score", y, predicted)
    yield _make_job("Recall", "recall_score", y, predicted)
    yield _make_job("F1", "f1_score", y, predicted)
    auc_peers: dict[str, Call] = {
        "rapidstats": lambda: rapid.roc_auc(y, p),
        "polars-ds": lambda: frame.select(pds.query_roc_auc("y", "p")).item(),
    }
    yield _make_job("ROC AUC", "roc_auc_score", y, p, peers=auc_peers)
    polars_loss: Call = lambda: frame.select(pds.query_log_loss("y", "p")).item()  # noqa: E731
    yield _make_job("Log loss", "log_loss", y, p, peers={"polars-ds": polars_loss})
    rapid_precision = partial(rapid.average_precision, y, p)
    yield _make_job(
        "Average precision", "average_precision_score", y, p, peers={"rapidstats": rapid_precision}
    )
    full_roc_curve = partial(sk.roc_curve, y, p, drop_intermediate=False)
    yield Job("ROC curve", partial(metrics.roc_curve, y, p), full_roc_curve)
    yield _make_job("Precision-recall curve", "precision_recall_curve", y, p)


def generate_other_jobs(n: int) -> Iterator[Job]:
    """Other labels and scores, and the rest of the library that scikit-learn also has."""
    y, p, predicted = _make_binary_sample(n)
    rng = np.random.default_rng(0)
    strings, digits, noisy = np.array(["stay", "churn"]), rng.integers(10, size=(2, n)), p + y
    X = rng.normal(size=(n, 10))
    yield _make_job(
        "F1, text labels", "f1_score", strings[y], strings[predicted], pos_label="churn"
    )
    yield _make_job("F1, boolean labels", "f1_score", y == 1, predicted == 1)
    yield _make_job("F1, float labels", "f1_score", y * 1.0, predicted * 1.0)
    yield _make_job("F1, lists", "f1_score", y.tolist(), predicted.tolist())
    yield _make_job("Confusion matrix, ten classes", "confusion_matrix", *digits)
    yield _make_job("Macro F1, ten classes", "f1_score", *digits, average="macro")
    yield _make_job("Balanced accuracy", "balanced_accuracy_score", y, predicted)
    yield _make_job("MCC", "matthews_corrcoef", y, predicted)
    yield _make_job("ROC AUC, 100 distinct scores", "roc_auc_score", y, p.round(2))
    yield _make_job("Brier score", "brier_score_loss", y, p)
    yield _make_job("MSE", "mean_squared_error", noisy, p)
    yield _make_job("MAE", "mean_absolute_error", noisy, p)
    yield _make_job("R²", "r2_score", noisy, p)
    yield Job(
        "Calibration curve",
        partial(metrics.calibration_curve, y, p, n_bins=10),
        partial(sk_calibration_curve, y, p, n_bins=10),
    )

    def find_best_threshold() -> float:
        fpr, tpr, thresholds = sk.roc_curve(y, p)
        return float(thresholds[np.argmin(np.round(fpr * (n - y.sum()) - 5 * tpr * y.sum()))])

    ours = partial(metrics.best_threshold, y, p, fp_cost=1, fn_cost=5)
    yield Job("Best threshold (theirs from the ROC curve)", ours, find_best_threshold)
    yield Job(
        "AUC interval (theirs is AUC alone)",
        partial(metrics.roc_auc_interval, y, p),
        partial(sk.roc_auc_score, y, p),
        compare_results=lambda interval, auc: bool(interval[0] < auc < interval[1]),
    )
    yield Job(
        "Standardise ten features",
        lambda: preprocessing.StandardScaler().fit_transform(X),
        lambda: sk_preprocessing.StandardScaler().fit_transform(X),
    )
    yield Job(
        "Polynomial features, degree 2 of four",
        partial(preprocessing.PolynomialFeatures().fit_transform, X[:, :4]),
        partial(sk_preprocessing.PolynomialFeatures(include_bias=False).fit_transform, X[:, :4]),
    )
    yield Job(
        "Stratified split",
        partial(preprocessing.train_test_split, X, y, stratify=y),
        partial(sk_selection.train_test_split, X, y, stratify=y, random_state=0),
        compare_results=lambda a, b: len(a[3]) == len(b[3]) and abs(a[3].sum() - b[3].sum()) <= 1,
    )
    yield Job(
        "One-hot, ten categories",
        partial(preprocessing.one_hot, digits[0]),
        partial(sk_preprocessing.OneHotEncoder(sparse_output=False).fit_transform, digits[:1].T),
    )
