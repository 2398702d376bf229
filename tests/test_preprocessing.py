import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import preprocessing as sk
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from mlbook.linear_model import LinearRegression
from mlbook.preprocessing import PolynomialFeatures, StandardScaler, one_hot, train_test_split
from mlbook.table import Table


def test_every_container_is_split_by_the_same_positions():
    rows = np.arange(100)
    containers = [rows, list(rows), pd.Series(rows, -rows), pd.DataFrame(rows), Table({"a": rows})]
    parts = train_test_split(*containers, test_size=0.07)
    assert [type(part) for part in parts[::2]] == [type(values) for values in containers]
    for index, part in enumerate(parts):
        assert_array_equal(np.ravel(part), parts[index % 2])
    assert len(parts[1]) == 7
    assert sorted(np.hstack(parts[:2])) == list(rows)
    assert_array_equal(train_test_split(rows, test_size=7)[1], parts[1])
    assert set(train_test_split(rows, test_size=7, random_state=1)[1]) != set(parts[1])


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from("aaabbc"), min_size=5, max_size=60), st.floats(0.1, 0.7))
def test_stratified_split_preserves_class_proportions(y, fraction):
    train, test = train_test_split(y, test_size=fraction, stratify=y)
    assert sorted(train + test) == sorted(y)
    for label in set(y):
        assert abs(test.count(label) - y.count(label) * len(test) / len(y)) < 1


@pytest.mark.parametrize(
    ("extra_arrays", "options", "message"),
    [
        ([[1, 2]], {}, "lengths differ"),
        ([], {"test_size": 25}, "25 of 3 rows"),
        ([], {"test_size": 0}, "test_size"),
        ([], {"stratify": [0, 1]}, "lengths differ"),
        ([], {"stratify": [0, 1, 1], "shuffle": False}, "shuffle"),
    ],
)
def test_invalid_split_is_rejected(extra_arrays, options, message):
    with pytest.raises(ValueError, match=message):
        train_test_split([1, 2, 3], *extra_arrays, **options)


@pytest.mark.parametrize("options", [{}, {"with_mean": False}, {"with_std": False}])
def test_scaler_agrees_with_scikit_learn_and_is_invertible(options):
    train, test = np.random.default_rng(0).normal([0, 1e6, 0.1], [1e-9, 3, 0], (2, 30, 3))
    scaler = StandardScaler(**options).fit(train)
    expected = sk.StandardScaler(**options).fit(train).transform(test)
    assert_allclose(scaler.transform(test), expected, atol=1e-9)
    assert not StandardScaler().fit(train).transform(test)[:, 2].any()
    assert_allclose(scaler.inverse_transform(scaler.transform(test)), test)


def test_scaler_keeps_and_checks_column_names():
    table = Table({"a": np.uint8([200, 10]), "b": [True, False]})
    scaler = StandardScaler().fit(table)
    assert scaler.transform(table)["a"].tolist() == [1, -1]
    with pytest.raises(ValueError, match="in that order"):
        scaler.transform(table[["b", "a"]])
    with pytest.raises(ValueError, match="not fitted"):
        StandardScaler().transform(table)


@pytest.mark.parametrize("values", [list("bcab"), [3, 1, 1], [True, False], [2, 0, 1]])
@pytest.mark.parametrize("drop_first", [False, True])
def test_one_hot_agrees_with_pandas(values, drop_first):
    actual = one_hot(values, drop_first=drop_first, prefix="is_")
    expected = pd.get_dummies(pd.Series(values), "is", drop_first=drop_first)
    assert actual.columns == list(expected.columns)
    assert_array_equal(np.asarray(actual), expected)


def test_one_hot_keeps_the_listed_categories_and_refuses_others():
    assert np.asarray(one_hot(["b"], categories=["c", "b", "a"])).tolist() == [[0, 1, 0]]
    with pytest.raises(ValueError, match="'z'"):
        one_hot(["z"], categories=["a", "b"])
    with pytest.raises(ValueError, match="missing"):
        one_hot(["a", np.nan])


def test_stratified_split_breaks_ties_by_seed():
    y = list("aabbccdd")
    test_sets = [train_test_split(y, stratify=y, random_state=seed)[1] for seed in range(10)]
    assert set(np.ravel(test_sets)) == set(y)


def test_scaler_treats_rounding_error_as_constant():
    assert StandardScaler().fit([0.1 + 0.2, 0.3, 0.3]).scale_ == 1


def test_one_hot_accepts_floats_and_preserves_categorical_order():
    assert one_hot([2.5, 1.5]).columns == ["1.5", "2.5"]
    sizes = pd.Series(pd.Categorical(["mid", "high"], ["low", "mid", "high"]))
    assert one_hot(sizes, drop_first=True).columns.tolist() == ["mid", "high"]


TRANSFORMERS = [StandardScaler(), PolynomialFeatures()]
EXPECTED_FAILURES = {"check_fit1d": "A vector is accepted as one feature."}


with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*does not inherit from")
    parametrize_checks = parametrize_with_checks(
        TRANSFORMERS, expected_failed_checks=lambda _: EXPECTED_FAILURES, xfail_strict=True
    )


@parametrize_checks
def test_transformers_pass_estimator_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # without it, check_array_api_input is skipped
    check(estimator)


@pytest.fixture
def frame():
    columns = {"mass": [3.0, 1.0, 4.0, 2.0], "eggs": [2, 7, 1, 8], "site": list("bcdb")}
    return pd.DataFrame(columns, index=[9, 4, 6, 5])


@pytest.mark.parametrize("degree", [1, 2, 4])
@pytest.mark.parametrize("interaction_only", [False, True])
def test_polynomial_features_agree_with_scikit_learn(degree, interaction_only):
    X = np.random.default_rng(0).integers(200, size=(9, 3), dtype=np.uint8)
    actual = PolynomialFeatures(degree, interaction_only).fit(X)
    expected = sk.PolynomialFeatures(degree, interaction_only=interaction_only, include_bias=False)
    assert_allclose(actual.transform(X), expected.fit_transform(X))
    assert_array_equal(actual.get_feature_names_out(), expected.get_feature_names_out())


@pytest.mark.parametrize(
    ("degree", "X", "message"),
    [
        (0, [1, 2], "degree must be"),
        (2.5, [1, 2], "degree must be"),
        (9, np.ones((2, 50)), "limit is 100,000"),
        (2, Table({"a": [1], "a^2": [1]}), "duplicate"),
    ],
)
def test_polynomial_features_reject_invalid_input(degree, X, message):
    with pytest.raises(ValueError, match=message):
        PolynomialFeatures(degree).fit_transform(X)


@pytest.mark.parametrize("transformer", TRANSFORMERS, ids=repr)
def test_transformers_preserve_names_and_index(transformer, frame):
    numeric = frame[["mass", "eggs"]]
    reference = getattr(sk, type(transformer).__name__)().set_output(transform="pandas")
    expected = reference.fit_transform(numeric).drop(columns="1", errors="ignore")
    fitted = pickle.loads(pickle.dumps(clone(transformer).fit(numeric)))
    pd.testing.assert_frame_equal(fitted.transform(numeric), expected)
    assert fitted.transform(Table(numeric)).columns == list(expected)
    assert type(fitted.transform(numeric.to_numpy())) is np.ndarray
    with pytest.raises(ValueError, match="input_features"):
        fitted.get_feature_names_out(["eggs", "mass"])


def test_transformers_accept_a_series(frame):
    scaler = StandardScaler()
    restored = scaler.inverse_transform(scaler.fit_transform(frame["mass"]))
    pd.testing.assert_series_equal(restored, frame["mass"])
    assert list(PolynomialFeatures().fit_transform(frame["mass"])) == ["mass", "mass^2"]


def test_transformers_work_in_a_column_transformer(frame):
    frame.loc[4, "mass"] = np.nan
    numeric = make_pipeline(SimpleImputer(), PolynomialFeatures(), StandardScaler())
    columns = ColumnTransformer([("numeric", numeric, ["mass"])])
    matrix = columns.fit_transform(frame)
    names = ["numeric__mass", "numeric__mass^2"]
    assert columns.get_feature_names_out().tolist() == names
    result = clone(columns.set_output(transform="pandas")).fit_transform(frame)
    pd.testing.assert_frame_equal(result, pd.DataFrame(matrix, frame.index, names))


def test_feature_names_reach_the_model_summary(frame):
    expanded = PolynomialFeatures().fit_transform(frame[["mass"]])
    model = LinearRegression().fit(StandardScaler().fit_transform(expanded), frame["eggs"])
    assert model.summary()["term"].tolist() == ["intercept", "mass", "mass^2"]


def test_one_hot_of_a_series_concatenates_with_its_frame(frame):
    expected = pd.concat([frame, pd.get_dummies(frame["site"], dtype=int)], axis=1)
    for column in (frame["site"], frame[["site"]]):
        pd.testing.assert_frame_equal(pd.concat([frame, one_hot(column)], axis=1), expected)


def test_one_hot_accepts_intervals():
    bins = pd.cut(pd.Series([15, 3, 120, 7]), [0, 5, 10, 100, 200])
    for values in (bins, bins.array, list(bins)):
        assert list(one_hot(values)) == ["(0, 5]", "(5, 10]", "(10, 100]", "(100, 200]"]
        assert_array_equal(np.asarray(one_hot(values)), pd.get_dummies(bins))
    with pytest.raises(ValueError, match="missing"):
        one_hot(pd.cut([1, 99], [0, 5]))


@pytest.mark.parametrize("estimator", [LinearRegression(), StandardScaler()], ids=repr)
@pytest.mark.parametrize(
    "encode",
    [
        lambda values: one_hot(values, drop_first=True),
        lambda values: Table({"x": [1, 2, 3, 4]}).assign(
            **one_hot(values, drop_first=True).to_dict()
        ),
        lambda values: pd.concat(
            [pd.DataFrame({"x": [1, 2, 3, 4]}), one_hot(pd.Series(values), drop_first=True)], axis=1
        ),
    ],
)
def test_changed_reference_category_is_rejected(estimator, encode):
    estimator.fit(encode(list("bcdb")), [1, 2, 3, 5])
    apply = getattr(estimator, "predict", None) or estimator.transform
    assert len(apply(encode(list("dcbb")))) == 4
    with pytest.raises(ValueError, match="reference category 'a', but the fit used 'b'"):
        apply(encode(list("acda")))


@pytest.mark.parametrize("duration", [np.timedelta64(48, "h"), np.timedelta64("NaT", "D")])
def test_durations_mixed_with_floats_are_rejected(duration):
    with pytest.raises(ValueError, match="timedelta64"):
        StandardScaler().fit([[duration, 1.5], [np.timedelta64(2, "D"), 2.5]])


def test_split_rejects_a_permuted_index(frame):
    with pytest.raises(ValueError, match="different orders"):
        train_test_split(frame, frame["eggs"].sort_index())
    with pytest.raises(ValueError, match="different orders"):
        train_test_split(frame, stratify=frame["site"].sort_index())


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_scaler_is_invariant_to_extreme_units(unit):
    assert_allclose(StandardScaler().fit_transform([unit, 3 * unit]), [-1, 1])


def test_fit_rejects_a_permuted_index(frame):
    with pytest.raises(ValueError, match="different orders"):
        LinearRegression().fit(frame[["mass"]], frame["eggs"].sort_index())


@pytest.mark.parametrize("estimator", [LinearRegression(), StandardScaler()], ids=repr)
@pytest.mark.parametrize("labels", [[0, 1], [1, 0]])
def test_reordered_integer_column_labels_are_rejected(estimator, labels):
    X = pd.DataFrame([[1, 5], [2, 3], [4, 4], [3, 9]], columns=labels)
    estimator.fit(X, [1, 2, 3, 5])
    apply = getattr(estimator, "predict", None) or estimator.transform
    assert_allclose(apply(X), apply(X.to_numpy()))
    with pytest.raises(ValueError, match="in that order"):
        apply(X[labels[::-1]])


def test_split_accepts_pandas_extension_arrays():
    train, test = train_test_split(pd.arrays.SparseArray([0, 1, 0, 2]), shuffle=False)
    assert (list(train), list(test)) == ([0, 1, 0], [2])


@pytest.mark.parametrize("time_zone", [None, "Asia/Tokyo"])
@pytest.mark.parametrize("is_categorical", [False, True])
def test_date_categories_are_named_in_local_time(time_zone, is_categorical):
    dates = pd.Series(pd.to_datetime(["2020-01-02", "2020-01-01", "2020-01-02"]))
    dates = dates.dt.tz_localize(time_zone)
    dummies = one_hot(dates.astype("category") if is_categorical else dates)
    assert [name[:10] for name in dummies] == ["2020-01-01", "2020-01-02"]
    assert_array_equal(dummies, pd.get_dummies(dates))
    with pytest.raises(ValueError, match="missing"):
        one_hot(dates.shift().astype("category") if is_categorical else dates.shift())
