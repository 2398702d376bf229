"""The rules that linear and logistic regression share."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mlbook.exceptions import ConvergenceWarning, DependentColumnsWarning, UndefinedWarning
from mlbook.linear_model import LinearRegression, LogisticRegression
from mlbook.optimize import StopReason
from mlbook.table import Table

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.parametrize("Model", [LinearRegression, LogisticRegression]),
]
RNG = np.random.default_rng(0)
X = RNG.integers(0, 5, (200, 2))
Y = (X @ [1, -1] + RNG.normal(0, 3, 200) > 0).astype(int)
FRAME = pd.DataFrame(X, columns=["a", "b"], index=range(200, 0, -1))


@pytest.mark.parametrize("units", [(1e-9, 1e9), (1e-200, 1), (1e200, 1e-150)])
def test_fit_is_scale_equivariant(Model, units):
    baseline, scaled = Model().fit(X, Y).summary(), Model().fit(X * np.array(units), Y).summary()
    for column in ("estimate", "std_error"):
        assert_allclose(scaled[column] * [1, *units], baseline[column], rtol=1e-7)


@pytest.mark.parametrize("offset", [30, 2000, 1.7e9, 1e12])
def test_fit_is_translation_invariant(Model, offset):
    assert_allclose(Model().fit(X + offset, Y).coef_, Model().fit(X, Y).coef_, rtol=1e-10)


def test_fit_is_invariant_to_container_and_dtype(Model):
    expected = Model().fit(X, Y).coef_
    frames = [FRAME, FRAME.convert_dtypes(), FRAME.astype("category"), Table(dict(FRAME))]
    arrays = [X.astype(dtype) for dtype in (np.uint8, np.float16, np.longdouble, object)]
    for features in [X.tolist(), np.asfortranarray(X), *frames, *arrays]:
        assert_allclose(Model().fit(features, pd.DataFrame(Y)).coef_, expected, rtol=1e-10)


@pytest.mark.parametrize(
    ("extra", "dependent_names"),
    [
        (FRAME.a, "a, c"),
        (FRAME.a * 1.8 + 32, "intercept, a, c"),
        (FRAME.a * 0.1 + 273.15, "intercept, a, c"),
        (FRAME.a * 1e-7 - FRAME.b * 1e-9, "a, b, c"),
        (0.1, "intercept, c"),
        (0, "c"),
    ],
)
def test_dependent_columns_are_reported_with_nan_standard_errors(Model, extra, dependent_names):
    with pytest.warns(DependentColumnsWarning, match=f"columns {dependent_names} of X"):
        model = Model().fit(FRAME.assign(c=extra), Y)
    with pytest.warns(UndefinedWarning, match="dependent"):
        summary = model.summary()
    baseline, is_independent = (
        Model().fit(FRAME, Y),
        ~np.isin(summary["term"], dependent_names.split(", ")),
    )
    assert_allclose(model.predict(FRAME.assign(c=extra)), baseline.predict(FRAME), atol=1e-12)
    assert np.isnan(summary["std_error"][~is_independent]).all()
    assert_allclose(
        summary["std_error"][is_independent],
        baseline.summary()["std_error"][is_independent[:3]],
        1e-6,
    )


def test_complete_one_hot_encoding_is_dependent_on_large_input(Model):
    rng = np.random.default_rng(0)
    with pytest.warns(DependentColumnsWarning, match="intercept, x0, x1, x2 of"):
        Model().fit(np.eye(3)[rng.integers(3, size=300_000)], rng.integers(2, size=300_000))


def test_feature_names_are_recorded_and_checked(Model):
    model = Model().fit(FRAME, Y)
    assert model.summary()["term"].tolist() == ["intercept", "a", "b"]
    assert_allclose(model.predict(X), model.predict(FRAME))
    for mismatched in (FRAME[["b", "a"]], FRAME[["a"]], X[:, :1], X[0]):
        with pytest.raises(ValueError, match=r"\['a', 'b'\]"):
            model.predict(mismatched)


@pytest.mark.parametrize(
    ("features", "message"),
    [
        (FRAME.assign(b="x"), "'b'.*one_hot"),
        (FRAME.assign(b=np.nan), "'b'.*missing"),
        (FRAME.assign(b=pd.NA), "'b'.*missing"),
        (FRAME.set_axis(["a", "a"], axis=1), "same name"),
        (np.where(X == 4, np.inf, X), "infinite.*row 0, column 0"),
        (X.T, r"\(2, 200\).*\(200,\)"),
        (X[:0], r"\(0, 2\)"),
        (X[:, :, None], r"\(200, 2, 1\)"),
    ],
)
def test_invalid_features_error_names_cause(Model, features, message):
    with pytest.raises(ValueError, match=message):
        Model().fit(features, Y)


@pytest.mark.parametrize(
    "parameters",
    [
        {"l1": -1},
        {"l2": np.nan},
        {"solver": "lbfgs"},
        {"learning_rate": 0.5},
        {"start": np.zeros(3)},
        {"max_iter": 0},
        {"fit_intercept": "no"},
        {"start": [0, 0], "solver": "descent"},
        {"momentum": 1, "solver": "descent"},
    ],
)
def test_invalid_parameter_error_names_parameter(Model, parameters):
    with pytest.raises(ValueError, match=next(iter(parameters))):
        Model(**parameters).fit(X, Y)


def test_unfitted_model_has_repr_but_cannot_predict(Model):
    with pytest.raises(ValueError, match="not fitted"):
        Model().predict(X)
    assert repr(Model(l2=0.5)) == f"{Model.__name__}(l2=0.5)"


@pytest.mark.parametrize("weights", [None, np.arange(len(Y)) % 3])
@pytest.mark.parametrize("parameters", [{}, {"l2": 0.2}, {"l1": 0.05}, {"fit_intercept": False}])
def test_descent_matches_exact_solver(Model, parameters, weights):
    model = Model(solver="descent", learning_rate=0.2, start="random", **parameters)
    model.fit(X - 2, Y, weights)
    assert model.stop_reason_ is model.descent_.status is StopReason.CONVERGED
    assert_allclose(model.coef_, Model(**parameters).fit(X - 2, Y, weights).coef_, atol=1e-6)


def test_converged_descent_does_not_call_exact_solver(Model, monkeypatch):
    expected = Model().fit(X - 2, Y).summary()
    monkeypatch.setattr(Model, "_run_exact_solver", None)
    summary = Model(solver="descent", learning_rate=0.2).fit(X - 2, Y).summary()
    assert_allclose(summary["std_error"], expected["std_error"], rtol=1e-6)


def test_weighted_minibatch_descent_approaches_exact_fit(Model):
    parameters, weights = {"l1": 0.02, "l2": 0.1}, np.where(Y, 3, 1)
    model = Model(solver="descent", batch_size=20, decay=0.05, max_iter=300, **parameters)
    expected = Model(**parameters).fit(X - 2, Y, weights)
    assert_allclose(model.fit(X - 2, Y, weights).coef_, expected.coef_, atol=0.005)


def test_permuted_pandas_index_is_rejected(Model):
    target = pd.Series(Y, index=FRAME.index)
    with pytest.raises(ValueError, match=r"y\.loc\[X\.index\]"):
        Model().fit(FRAME, target.sort_index())
    with pytest.raises(ValueError, match=r"sample_weight\.loc"):
        Model().fit(FRAME, target, 1 + target.sort_index())
    with pytest.raises(ValueError, match=r"y\.loc\[X\.index\]"):
        Model().fit(FRAME, target).score(FRAME, target.sort_index())


def test_all_zero_features_without_intercept_give_zero_coefficients(Model):
    with pytest.warns(DependentColumnsWarning):
        model = Model(fit_intercept=False).fit(0 * X, Y)
    with pytest.warns(UndefinedWarning):
        assert model.summary()["estimate"].tolist() == [0, 0]
    for penalty in ("l1", "l2"):
        assert not Model(fit_intercept=False, **{penalty: 1}).fit(0 * X, Y).coef_.any()


def test_stalled_descent_warns(Model):
    with pytest.warns(ConvergenceWarning, match="lowest"):
        model = Model(solver="descent", max_iter=200).fit(X * 1e-9, Y)
    assert model.stop_reason_ is StopReason.LIMIT_REACHED
    with pytest.warns(UndefinedWarning, match="stopped short"):
        assert np.isnan(model.summary()["std_error"]).all()


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_penalized_fit_has_nan_standard_errors(Model, penalty, robust):
    with pytest.warns(UndefinedWarning, match="penalty"):
        summary = Model(**{penalty: 0.01}).fit(X, Y).summary(robust=robust)
    assert np.isnan(np.asarray(summary[summary.columns[2:]])).all()


def test_descent_warns_if_rare_feature_has_not_converged(Model):
    y = np.tile([0, 1], 10_000)
    rare = np.isin(np.arange(len(y)), [0, 2, *range(1, 20, 2)])
    with pytest.warns(ConvergenceWarning):
        Model(solver="descent", max_iter=100).fit(rare, y)


def test_dependence_is_detected_despite_float32_rounding(Model):
    celsius = np.random.default_rng(1).normal(15, 8, len(Y)).astype(np.float32)
    with pytest.warns(DependentColumnsWarning, match="intercept, x0, x1 of"):
        Model().fit(np.column_stack([celsius, celsius * 1.8 + 32]), Y)


def test_series_name_is_a_feature_name(Model):
    with pytest.raises(ValueError, match="'b'"):
        Model().fit(FRAME.a, Y).predict(FRAME.b)


def test_error_shows_non_numeric_value(Model):
    with pytest.raises(ValueError, match=r"'\?'"):
        Model().fit(["1", "2.5", "?", "4"], [0, 1, 0, 1])


def test_warning_points_at_the_call_of_fit(Model):
    with pytest.warns(DependentColumnsWarning) as warnings:
        Model().fit(X[:, [0, 0]], Y)
    assert warnings[0].filename == __file__
