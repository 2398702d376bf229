"""The splitters and cross_val_score, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model as sk_models
from sklearn import metrics as sk_metrics
from sklearn import model_selection as sk
from sklearn.pipeline import make_pipeline

from mlbook import metrics, model_selection, preprocessing
from mlbook._scoring import SCORERS
from mlbook.exceptions import SeparationError, UndefinedWarning
from mlbook.linear_model import LinearRegression, LogisticRegression
from mlbook.model_selection import (
    GroupKFold,
    KFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
)
from mlbook.table import Table

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(0)
X = RNG.normal(size=(123, 3))
TARGET = X @ [1, -1, 0.5] + RNG.normal(0, 1.5, size=123)
BINARY = (TARGET > 0.5).astype(int)
MULTICLASS = np.array(["mid", "low", "high"])[np.digitize(TARGET, [-1, 1])]
GROUPS = RNG.integers(17, size=123)
REGRESSION_SCORINGS = [name for name in SCORERS if name == "r2" or name.endswith("_error")]


def list_splits(splitter, *arguments):
    return [(train.tolist(), test.tolist()) for train, test in splitter.split(*arguments)]


@pytest.mark.parametrize("name", ["KFold", "StratifiedKFold", "GroupKFold"])
@pytest.mark.parametrize("options", [{}, {"shuffle": True, "random_state": 3}])
@pytest.mark.parametrize("n_splits", [2, 5, 7])
def test_folds_match_scikit_learn(name, options, n_splits):
    actual, expected = (getattr(m, name)(n_splits, **options) for m in (model_selection, sk))
    for y, groups in [(BINARY, GROUPS), (MULTICLASS, GROUPS.astype(str))]:
        arguments = (X, y, groups if name == "GroupKFold" else None)
        assert list_splits(actual, *arguments) == list_splits(expected, *arguments)


@pytest.mark.parametrize(
    "options", [{}, {"gap": 3}, {"test_size": 7, "max_train_size": 100, "gap": 1}]
)
def test_time_series_splits_match_scikit_learn(options):
    expected = list_splits(sk.TimeSeriesSplit(4, **options), X)
    assert list_splits(TimeSeriesSplit(4, **options), X) == expected


@pytest.mark.parametrize("splitter_class", [KFold, StratifiedKFold, GroupKFold, TimeSeriesSplit])
def test_splitters_work_as_scikit_learn_cv(splitter_class):
    options = {"cv": splitter_class(3), "groups": GROUPS if splitter_class is GroupKFold else None}
    model = sk_models.LogisticRegression()
    expected = sk.cross_validate(model, X, BINARY, **options)["test_score"]
    assert_allclose(cross_val_score(model, X, BINARY, **options), expected)


def test_shuffle_is_reproducible_by_default():
    splitter = KFold(shuffle=True)
    assert list_splits(splitter, X) == list_splits(splitter, X) != list_splits(KFold(), X)
    assert repr(splitter) == "KFold(shuffle=True)"


def test_groups_accept_dates_and_intervals():
    expected = list_splits(GroupKFold(3), X, None, GROUPS)
    dates = pd.Series(pd.Timestamp("2020-01-01") + pd.to_timedelta(GROUPS, "D"))
    for groups in (dates, dates.dt.date, dates.dt.tz_localize("UTC"), pd.cut(GROUPS, 17)):
        assert list_splits(GroupKFold(3), X, None, groups) == expected


@pytest.mark.parametrize("scoring", [None, *SCORERS])
def test_scores_match_scikit_learn(scoring):
    if scoring in REGRESSION_SCORINGS:
        model, reference, y = LinearRegression(), sk_models.LinearRegression(), TARGET
    else:
        reference = sk_models.LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
        model, y = LogisticRegression(), BINARY
    expected = sk.cross_val_score(reference, X, y, scoring=scoring)
    assert_allclose(cross_val_score(model, X, y, scoring=scoring), expected, rtol=1e-6)
    assert not hasattr(model, "coef_")


@pytest.mark.parametrize("scoring", [None, "f1_macro", "recall_weighted", "neg_log_loss"])
def test_multiclass_pipeline_scores_match_scikit_learn(scoring):
    pipeline = make_pipeline(preprocessing.StandardScaler(), sk_models.LogisticRegression())
    expected = sk.cross_val_score(pipeline, X, MULTICLASS, scoring=scoring)
    assert_allclose(cross_val_score(pipeline, X, MULTICLASS, scoring=scoring), expected)


@pytest.mark.parametrize("scoring", ["roc_auc", "neg_log_loss", "neg_brier_score", "accuracy"])
def test_scores_are_independent_of_container_and_label_type(scoring):
    expected = cross_val_score(LogisticRegression(), X, BINARY, scoring=scoring)
    frame = pd.DataFrame(X, columns=list("abc"), index=RNG.permutation(123))
    labels = np.array(["stay", "churn"])[BINARY]
    for features, y in [
        (frame, pd.Series(labels, frame.index)),
        (Table(frame), labels),
        (X.tolist(), labels.tolist()),
    ]:
        assert_allclose(
            cross_val_score(LogisticRegression(), features, y, scoring=scoring), expected
        )


def test_integer_cv_with_groups_keeps_groups_in_one_fold():
    expected = sk.cross_val_score(
        sk_models.LinearRegression(), X, TARGET, cv=sk.GroupKFold(), groups=GROUPS
    )
    assert_allclose(cross_val_score(LinearRegression(), X, TARGET, groups=GROUPS), expected)


def test_cv_accepts_masks_and_scoring_accepts_a_callable():
    is_test = GROUPS < 5
    scores = cross_val_score(
        LinearRegression(), X, TARGET, cv=[(~is_test, is_test)], scoring=lambda m, X, y: y.sum()
    )
    assert_allclose(scores, [TARGET[is_test].sum()])


def test_undefined_fold_is_nan_and_is_named_in_a_warning():
    order = np.argsort(np.arange(123) * (BINARY == 0) % 124 > 60, kind="stable")
    y = np.array(["no", "yes"])[BINARY[order]]
    with pytest.warns(UndefinedWarning, match="fold at index 4: AUC.*one class") as caught:
        scores = cross_val_score(LogisticRegression(), X[order], y, cv=KFold(), scoring="roc_auc")
    assert_array_equal(np.isnan(scores), [False] * 4 + [True])
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(UndefinedWarning, match="score is NaN"):
        cross_val_score(LinearRegression(), X, TARGET, scoring=lambda *_: np.nan)


def test_fold_that_lacks_a_predicted_class_is_scored():
    model, y = sk_models.LogisticRegression(), np.digitize(TARGET, [-1, 1])
    options = {"cv": KFold(41), "scoring": "accuracy"}
    assert_allclose(
        cross_val_score(model, X, y, **options), sk.cross_val_score(model, X, y, **options)
    )


def test_fit_error_is_raised_with_the_fold_index():
    with pytest.raises(SeparationError, match="fold at index 0"):
        cross_val_score(LogisticRegression(), X, X[:, 0] > 0)


def test_splitters_warn_of_rare_classes_and_unused_groups():
    with pytest.warns(UserWarning, match="Class 'b' has 2 rows"):
        StratifiedKFold(3).split(range(7), list("aaabbaa"))
    with pytest.warns(UserWarning, match="ignores groups"):
        KFold().split(X, None, GROUPS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cv": 1}, "cv must be an integer, at least 2"),
        ({"cv": 0.2}, "cv must be"),
        ({"cv": "five"}, "cv must be"),
        ({"cv": []}, "no splits"),
        ({"cv": KFold(124)}, "123 rows"),
        ({"cv": 100}, "largest class"),
        ({"cv": GroupKFold()}, "groups is None"),
        ({"cv": 18, "groups": GROUPS}, "17 distinct"),
        ({"cv": KFold(), "groups": GROUPS}, "would ignore groups"),
        ({"groups": GROUPS[1:]}, "lengths differ"),
        ({"cv": TimeSeriesSplit(test_size=25)}, "too few"),
        ({"scoring": "auc"}, "roc_auc"),
        ({"scoring": metrics.f1_score}, r"function of \(model, X, y\)"),
        ({"scoring": lambda *_: [1, 2]}, "one number"),
        ({"scoring": "f1", "y": BINARY + 1}, "pos_label"),
        ({"scoring": "average_precision", "y": BINARY + 1}, "pos_label"),
        ({"X": pd.DataFrame(X), "y": pd.Series(BINARY)[::-1]}, "different orders"),
    ],
)
def test_invalid_arguments_are_rejected(options, message):
    with pytest.raises(ValueError, match=message):
        cross_val_score(LogisticRegression(), **{"X": X, "y": BINARY} | options)


def test_seed_without_shuffle_is_rejected():
    with pytest.raises(ValueError, match="random_state=1 has no effect"):
        KFold(random_state=1)


def test_train_test_split_is_exported():
    assert model_selection.train_test_split is preprocessing.train_test_split


def test_table_works_in_scikit_learn_search():
    table = Table({f"x{index}": column for index, column in enumerate(X.T)})
    search = sk.GridSearchCV(LogisticRegression(), {"l2": [0.1]}, cv=3, error_score="raise")
    expected = cross_val_score(LogisticRegression(l2=0.1), X, BINARY, cv=3).mean()
    assert search.fit(table, BINARY).best_score_ == pytest.approx(expected)
    assert search.best_estimator_.feature_names_in_ == table.columns


@pytest.mark.parametrize("name", ["KFold", "StratifiedKFold"])
def test_random_state_instance_gives_the_folds_of_scikit_learn(name):
    actual, expected = (
        getattr(module, name)(3, shuffle=True, random_state=np.random.RandomState(1))
        for module in (model_selection, sk)
    )
    assert list_splits(actual, X, BINARY, None) == list_splits(expected, X, BINARY, None)


def test_log_loss_is_undefined_for_a_class_that_only_the_test_fold_has():
    y = np.append("rare", MULTICLASS[1:])
    with pytest.warns(UndefinedWarning, match="fold at index 0.*no example of 'rare'"):
        scores = cross_val_score(
            LogisticRegression(l2=0.1), X, y, cv=KFold(3), scoring="neg_log_loss"
        )
    assert np.isnan(scores).tolist() == [True, False, False]


@pytest.mark.parametrize("scoring", ["precision", "recall", "f1", "average_precision"])
def test_scoring_name_with_text_labels_asks_for_booleans(scoring):
    with pytest.raises(ValueError, match=f"scoring='{scoring}' needs a positive class"):
        cross_val_score(LogisticRegression(), X, np.where(BINARY, "yes", "no"), scoring=scoring)


def test_scikit_learn_metric_is_rejected_as_a_scorer():
    with pytest.raises(ValueError, match=r"function of \(model, X, y\)"):
        cross_val_score(LogisticRegression(), X, BINARY, scoring=sk_metrics.f1_score)
