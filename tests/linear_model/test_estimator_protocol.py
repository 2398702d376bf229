"""The models inside scikit-learn's checks, pipelines and searches."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model as sk
from sklearn import preprocessing as sk_preprocessing
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_validate
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from mlbook.datasets import load_penguins
from mlbook.linear_model import LinearRegression, LogisticRegression
from mlbook.model_selection import KFold, StratifiedKFold
from mlbook.preprocessing import StandardScaler

# The checks use separable classes, which have no unpenalised fit.
MODELS = [LinearRegression(), LinearRegression(l1=0.01, l2=0.01), LogisticRegression(l2=0.01)]
# Each has a row in book/reference/differences.md.
EXPECTED_FAILURES = {
    "check_fit1d": "A vector is accepted as one feature.",
    "check_supervised_y_2d": "A single column is accepted as y, without a warning.",
}

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*does not inherit from")
    parametrize_checks = parametrize_with_checks(
        MODELS, expected_failed_checks=lambda _: EXPECTED_FAILURES, xfail_strict=True
    )


@parametrize_checks
@pytest.mark.filterwarnings("ignore::mlbook.exceptions.DependentColumnsWarning")
def test_models_pass_estimator_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Without it, check_array_api_input is skipped.
    check(estimator)


@pytest.fixture(scope="module")
def raw_penguins():
    """The penguins in shuffled order, with a tenth of the feature values missing."""
    frame = pd.DataFrame(load_penguins().to_dict()).sample(frac=1, random_state=0)
    features = frame.drop(columns="species")
    is_missing = np.random.default_rng(0).random(features.shape) < 0.1
    return features.mask(is_missing), frame["species"]


def create_pipeline(features, scaler, model):
    numeric = list(features.select_dtypes("number"))
    encoder = sk_preprocessing.OneHotEncoder(drop="first", sparse_output=False)
    columns = ColumnTransformer(
        [
            ("numeric", make_pipeline(SimpleImputer(), scaler), numeric),
            ("categorical", encoder, [name for name in features if name not in numeric]),
        ],
        verbose_feature_names_out=False,
    )
    return Pipeline([("columns", columns), ("model", model)]).set_output(transform="pandas")


@pytest.mark.filterwarnings("error")
def test_grid_search_over_pipeline_on_raw_table_matches_scikit_learn(raw_penguins):
    X, y = raw_penguins
    search = GridSearchCV(
        create_pipeline(X, StandardScaler(), LogisticRegression(class_weight="balanced")),
        {"model__l2": [1, 0.001], "model__l1": [0, 0.05]},
        cv=StratifiedKFold(3),
        scoring="neg_log_loss",
        error_score="raise",
    ).fit(X, y)
    assert search.best_params_ == {"model__l1": 0, "model__l2": 0.001}
    reference = sk.LogisticRegression(
        C=1 / (2 * len(y) * 0.001), class_weight="balanced", solver="newton-cholesky", tol=1e-12
    )
    expected = create_pipeline(X, sk_preprocessing.StandardScaler(), reference).fit(X, y)
    restored = pickle.loads(pickle.dumps(search))
    assert_allclose(restored.predict_proba(X), expected.predict_proba(X), atol=1e-8)
    assert restored.best_estimator_[-1].feature_names_in_ == list(expected[-1].feature_names_in_)


@pytest.mark.filterwarnings("error")
def test_cross_validate_and_calibration_match_scikit_learn():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(120, 2)), columns=["a", "b"])
    y = X["a"] + rng.normal(size=len(X))
    actual, expected = (
        cross_validate(model, X, y, cv=KFold(3))["test_score"]
        for model in (LinearRegression(), sk.LinearRegression())
    )
    assert_allclose(actual, expected)
    actual, expected = (
        CalibratedClassifierCV(model, cv=3).fit(X, y > 0).predict_proba(X)
        for model in (LogisticRegression(), sk.LogisticRegression(C=np.inf, tol=1e-10))
    )
    assert_allclose(actual, expected, atol=1e-5)


def test_clone_keeps_descent_parameters():
    model = LogisticRegression(solver="descent", batch_size=8, start=[1, 2], class_weight={0: 2})
    assert clone(model).get_params() == model.get_params()
