"""Cross-validation, the bootstrap and the classification report, from arrays and from pandas."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import linear_model as sk_models
from sklearn import metrics as sk_metrics
from sklearn import model_selection as sk_selection

from benchmarks.timing import Job
from mlbook import metrics
from mlbook.linear_model import LogisticRegression
from mlbook.losses import sigmoid
from mlbook.model_selection import cross_val_score
from mlbook.table import Table


def _make_cross_validation_job(title: str, X: Any, y: Any) -> Job:
    reference = sk_models.LogisticRegression(C=np.inf, solver="newton-cholesky")
    return Job(
        title,
        partial(cross_val_score, LogisticRegression(), X, y, scoring="roc_auc"),
        partial(sk_selection.cross_val_score, reference, X, y, scoring="roc_auc"),
        # The peer's solver tolerance can reorder a few rows.
        compare_results=partial(np.allclose, atol=1e-3),
    )


def _make_bootstrap_job(title: str, y: Any, scores: Any) -> Job:
    """Both sides draw the same resamples. Their number is limited by the peer's time and memory."""
    count = int(np.clip(10**7 // len(y), 50, 500))
    options = {"paired": True, "method": "percentile", "n_resamples": count, "rng": 0}
    return Job(
        title,
        partial(metrics.bootstrap_interval, metrics.roc_auc_score, y, scores, n_resamples=count),
        lambda: (
            stats.bootstrap((y, scores), sk_metrics.roc_auc_score, **options).confidence_interval
        ),
    )


def _reports_match(actual: Table, expected: dict[str, Any]) -> bool:
    return all(
        np.allclose(actual[actual["label"] == row][name], value)
        for row, values in expected.items()
        if row != "accuracy"
        for name, value in values.items()
    )


def _make_report_job(title: str, y: Any, predicted: Any) -> Job:
    return Job(
        title,
        partial(metrics.classification_report, y, predicted),
        partial(sk_metrics.classification_report, y, predicted, output_dict=True),
        compare_results=_reports_match,
    )


def generate_evaluation_jobs(n: int, d: int) -> Iterator[Job]:
    """Yield each job for n rows of d correlated features."""
    rng = np.random.default_rng(n + d)
    X = rng.normal(size=(n, d)) + rng.normal(size=(n, 1))
    log_odds = X @ rng.normal(size=d)
    scores = sigmoid(1.5 * log_odds / log_odds.std() - 0.5)
    y = (rng.random(n) < scores).astype(int)
    classes = rng.integers(5, size=(2, n))
    names = np.array(["bus", "car", "ferry", "train", "tram"])[classes]
    frame = pd.DataFrame(X).add_prefix("x")
    for source, features, wrap in [("arrays", X, np.asarray), ("pandas", frame, pd.Series)]:
        yield _make_cross_validation_job(f"Five-fold AUC, {source}", features, wrap(y))
        yield _make_bootstrap_job(f"Bootstrap of AUC, {source}", wrap(y), wrap(scores))
        yield _make_report_job(f"Report, two classes, {source}", wrap(y), wrap(1 * (scores > 0.5)))
        yield _make_report_job(f"Report, five classes, {source}", *map(wrap, classes))
        yield _make_report_job(f"Report, five text classes, {source}", *map(wrap, names))
