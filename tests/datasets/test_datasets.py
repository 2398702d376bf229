"""The shipped files against published facts, refitted without mlbook's own models."""

from datetime import date
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_array_equal
from pytest import approx
from sklearn import datasets as sklearn_datasets
from sklearn.metrics import roc_auc_score

from mlbook import datasets

DATA_DIRECTORY = files("mlbook.datasets") / "data"
SHAPES = {
    "flights": (20_000, 17),
    "penguins": (342, 8),
    "breast_cancer": (569, 31),
    "challenger": (23, 3),
    "anscombe": (44, 3),
}
RAW_TABLES = {
    "flights": ((20_000, 17), {"plane_age": 3258, "wind_gust": 15264, "pressure": 2156}),
    "credit": (
        (4454, 14),
        {"home": 6, "marital_status": 1, "job": 2, "income": 381, "assets": 47, "debt": 18},
    ),
    "births": (
        (1000, 10),
        {"father_age": 114, "smoking": 19, "visit_count": 56, "weight_gain_lb": 42},
    ),
}


@pytest.fixture(scope="module")
def flights():
    return datasets.load_flights()


def build_design_matrix(table, names):
    return sm.add_constant(np.asarray(table[names]))


@pytest.mark.parametrize("name", SHAPES)
def test_loader_matches_pandas_and_has_no_missing_values(name):
    table = getattr(datasets, f"load_{name}")()
    assert table.shape == table.dropna().shape == SHAPES[name]
    expected = pd.read_csv(datasets.get_csv_path(name)).dropna(axis="columns")
    derived_columns = ["day_of_year", "weekday", "late"] if name == "flights" else []
    actual = pd.DataFrame(table.to_dict()).drop(columns=derived_columns)
    pd.testing.assert_frame_equal(actual, expected, rtol=1e-12)


@pytest.mark.parametrize("name", RAW_TABLES)
def test_raw_table_has_documented_shape_and_missing_counts(name):
    table = pd.read_csv(datasets.get_csv_path(name))
    missing_counts = table.isna().sum()
    assert (table.shape, missing_counts[missing_counts > 0].to_dict()) == RAW_TABLES[name]


def test_raw_targets_have_documented_class_counts():
    assert pd.read_csv(datasets.get_csv_path("credit"))["rating"].eq("bad").sum() == 1254
    assert pd.read_csv(datasets.get_csv_path("births"))["low_birth_weight"].eq("low").sum() == 81


def test_get_csv_path_rejects_unknown_name():
    with pytest.raises(ValueError, match="'loans'"):
        datasets.get_csv_path("loans")


def test_every_csv_file_is_credited_and_total_size_is_within_limit():
    paths = [path for path in DATA_DIRECTORY.iterdir() if path.name.endswith(".csv")]
    readme = (DATA_DIRECTORY / "README.md").read_text(encoding="utf-8")
    assert len(paths) == len(SHAPES | RAW_TABLES)
    assert all(f"`{path.name}`" in readme for path in paths)
    assert sum(len(path.read_bytes()) for path in paths) < 1_500_000


def test_loader_returns_independent_copies():
    datasets.load_challenger()["distress"][:] = 0
    assert datasets.load_challenger()["distress"].sum() == 7


def test_late_label_matches_delay_threshold(flights):
    assert_array_equal(flights["late"], flights["arr_delay"] >= 60)
    assert flights["late"].mean() == approx(0.087, abs=0.0005)


def test_flights_are_sorted_and_date_columns_are_consistent(flights):
    assert (np.diff(24 * flights["day_of_year"] + flights["hour"]) >= 0).all()
    days = [date(2013, *day) for day in zip(flights["month"], flights["day"], strict=True)]
    assert_array_equal(flights["day_of_year"], [day.timetuple().tm_yday for day in days])
    names = np.array(["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])
    assert_array_equal(flights["weekday"], names[[day.weekday() for day in days]])


def test_flight_features_give_documented_auc(flights):
    weather = ["temperature", "humidity", "wind_speed", "precipitation", "visibility"]
    fit = sm.Logit(
        flights["late"], build_design_matrix(flights, ["hour", "distance", *weather])
    ).fit(disp=0)
    assert roc_auc_score(flights["late"], fit.predict()) == approx(0.72, abs=0.01)
    assert roc_auc_score(flights["late"], flights["dep_delay"]) == approx(0.97, abs=0.01)


def test_penguin_mass_regression_matches_reference():
    penguins = datasets.load_penguins()
    fit = sm.OLS(
        penguins["body_mass_g"], build_design_matrix(penguins, ["flipper_length_mm"])
    ).fit()
    assert fit.params == approx([-5780.83, 49.686], rel=1e-5)
    assert fit.rsquared == approx(0.759, abs=0.0005)


def test_penguin_bills_show_simpsons_paradox():
    penguins = datasets.load_penguins()
    penguins = penguins.assign(
        adelie=penguins["species"] == "Adelie", gentoo=penguins["species"] == "Gentoo"
    )
    slopes = [
        sm.OLS(
            penguins["bill_depth_mm"], build_design_matrix(penguins, ["bill_length_mm", *species])
        )
        .fit()
        .params[1]
        for species in ([], ["adelie", "gentoo"])
    ]
    assert slopes == approx([-0.085, 0.200], abs=0.0005)


def test_breast_cancer_matches_scikit_learn_with_inverted_labels():
    actual, expected = datasets.load_breast_cancer(), sklearn_datasets.load_breast_cancer()
    assert_array_equal(np.asarray(actual[actual.columns[:-1]]), expected.data)
    assert_array_equal(actual["malignant"], expected.target_names[expected.target] == "malignant")
    assert actual["malignant"].sum() == 212


def test_challenger_fit_matches_published_values():
    launches = datasets.load_challenger()
    fit = sm.Logit(launches["distress"], build_design_matrix(launches, ["temperature"])).fit(disp=0)
    assert fit.params == approx([15.0429, -0.2322], abs=0.00005)
    assert fit.bse == approx([7.3786, 0.1082], abs=0.00005)


@pytest.mark.parametrize("series", ["I", "II", "III", "IV"])
def test_anscombe_series_have_equal_least_squares_fits(series):
    points = datasets.load_anscombe()
    points = points[points["series"] == series]
    slope, intercept = np.polyfit(points["x"], points["y"], 1)
    assert (len(points), round(intercept, 2), round(slope, 3)) == (11, 3.00, 0.500)
