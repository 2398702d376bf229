"""Columns that are dependent but for float32 rounding, and columns that only look like it."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import preprocessing as sk

from mlbook.exceptions import DependentColumnsWarning
from mlbook.linear_model import LinearRegression, LogisticRegression
from mlbook.preprocessing import StandardScaler

pytestmark = pytest.mark.filterwarnings("error")


def add_float64_column(X):
    return pd.DataFrame(X).add_prefix("x").assign(other=np.sin(np.arange(len(X))))


def standardize_beside_float64_column(X):
    return StandardScaler().fit_transform(add_float64_column(X))


@pytest.mark.parametrize("Model", [LinearRegression, LogisticRegression])
@pytest.mark.parametrize(("row_count", "mean"), [(40, 0), (200, 10), (5000, 0), (5000, 50)])
@pytest.mark.parametrize(
    "transform",
    [
        np.asarray,
        add_float64_column,
        standardize_beside_float64_column,
        StandardScaler().fit_transform,
        sk.StandardScaler().fit_transform,
    ],
)
def test_float32_sum_is_reported_as_dependent(Model, row_count, mean, transform):
    rng = np.random.default_rng(row_count)
    a, b = rng.normal(mean, 1, (2, row_count)).astype(np.float32)
    y = a - mean + rng.normal(0, 2, row_count) > 0
    with pytest.warns(DependentColumnsWarning, match="x0, x1, x2 of X.*float32") as warnings:
        model = Model().fit(transform(np.column_stack([a, b, a + b])), y)
    assert "still the best" not in str(warnings[0].message)
    assert np.abs(model.coef_).max() < 10


@pytest.mark.parametrize("years", [np.arange(1990, 2021), np.linspace(1990, 2020, 200)])
@pytest.mark.parametrize("power_dtype", [np.float32, np.float64])
def test_float32_cubic_in_years_has_best_fit(years, power_dtype):
    X = years.astype(np.float32).astype(power_dtype)[:, None] ** np.arange(1, 4, dtype=power_dtype)
    y = ((years - 2005) / 15) ** 3 + np.random.default_rng(0).normal(0, 0.1, len(years))
    basis = np.linalg.qr(X - X.mean(axis=0, dtype=float))[0]
    expected = y.mean() + basis @ (y @ basis)
    assert_allclose(LinearRegression().fit(X, y).predict(X), expected, atol=1e-6)


@pytest.mark.parametrize("unit", [1, 0.01])
def test_small_difference_of_exact_columns_is_kept(unit):
    rng = np.random.default_rng(0)
    start, duration = rng.integers(10**7, size=300), rng.integers(3, size=300)
    model = LinearRegression().fit(np.column_stack([start, start + duration]) * unit, duration)
    assert_allclose(model.coef_ * unit, [-1, 1], rtol=1e-6)


def test_exact_and_rounded_relations_are_reported_together():
    rng = np.random.default_rng(0)
    a, b, c = rng.normal(size=(3, 100)).astype(np.float32)
    X = np.column_stack([a, b, a + b, c, 2 * (a + b)])
    with pytest.warns(DependentColumnsWarning, match="columns x0, x1, x2, x4 of"):
        model = LinearRegression().fit(X, rng.normal(size=100))
    assert np.isfinite(model.predict_interval(X)).all()
