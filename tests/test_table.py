from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.lib.pretty import pretty
from numpy.testing import assert_array_equal

from mlbook.table import Table

COLUMNS = {"name": ["wren", "swan", "crow"], "mass_kg": [0.01, 11.5, 0.5], "eggs": [6, 5, 4]}


@pytest.fixture
def table():
    return Table(COLUMNS)


def format_column(values):
    return [line.strip() for line in repr(Table({"x": values})).splitlines()[1:-1]]


def test_size_and_names_follow_pandas(table):
    frame = pd.DataFrame(COLUMNS)
    assert (len(table), table.shape, list(table)) == (len(frame), frame.shape, list(frame))
    assert "eggs" in table and "wren" not in table


def test_column_selection_preserves_requested_order(table):
    assert table[["eggs", "name"]].columns == ["eggs", "name"]
    assert table[np.array(["eggs", "name"])].columns == ["eggs", "name"]


@pytest.mark.parametrize(
    "rows", [slice(1, None), [2, 0, 0], np.array([-1]), np.array([True, False, True]), []]
)
def test_rows_are_selected_as_pandas_does_by_position(table, rows):
    expected = pd.DataFrame(COLUMNS).iloc[rows].to_dict("list")
    assert {name: table[rows][name].tolist() for name in table} == expected


def test_data_frame_round_trip_ignores_the_index():
    frame = pd.DataFrame(COLUMNS, index=[7, 3, 5])
    table = Table(frame)[pd.Series([True, False, True], index=[2, 1, 0])]
    assert pd.DataFrame(table.to_dict()).to_dict("list") == frame.iloc[[0, 2]].to_dict("list")


@pytest.mark.parametrize("key", [0, ("name", "eggs"), (slice(None), 0), np.zeros((2, 2), int)])
def test_invalid_key_error_lists_valid_forms(table, key):
    with pytest.raises(ValueError, match="Index a table with a name"):
        table[key]


@pytest.mark.parametrize(
    ("key", "advice"),
    [("mass", "Did you mean 'mass_kg'"), (["EGGS"], "Did you mean 'eggs'"), ("z", "It has .'name")],
)
def test_unknown_column_error_suggests_closest_match(table, key, advice):
    with pytest.raises(KeyError, match=advice):
        table[key]


@pytest.mark.parametrize("columns", [{"a": [1, 2], "b": [1]}, {"a": [[1, 2]]}, {"a": 1}, {0: [1]}])
def test_malformed_columns_are_refused(columns):
    with pytest.raises(ValueError, match="columns must be"):
        Table(columns)


def test_array_conversion_returns_a_float_matrix(table):
    matrix = np.asarray(table.assign(big=table["mass_kg"] > 1)[["eggs", "big"]])
    assert matrix.dtype == float
    assert_array_equal(matrix, [[6, 0], [5, 1], [4, 0]])


@pytest.mark.parametrize("text", [["a", "b"], ["1", "2"]])
def test_array_conversion_rejects_text(text):
    with pytest.raises(ValueError, match=r"'code' does not hold numbers.*one_hot"):
        np.asarray(Table({"x": [1, 2], "code": text}))


def test_derived_table_copies_its_columns(table):
    table.assign(mass_kg=[1, 2, 3])["eggs"][0] = 99
    table.head(2)["eggs"][0] = 99
    assert {name: table[name].tolist() for name in table} == COLUMNS


def test_dropna_removes_nan_none_and_empty_strings():
    table = Table(
        {
            "number": [np.nan, 1, 2, 3, 0],
            "text": ["a", "", "c", "d", "nan"],
            "object": np.array(["a", "b", None, np.nan, "e"], dtype=object),
        }
    )
    assert table.dropna()["number"].tolist() == [0]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([15.04290165, -0.23216274], ["15.0429", "-0.2322"]),
        ([-5780.831, 49.68557], ["-5780.83", "49.69"]),
        ([0.1 + 0.2, 2.0], ["0.3", "2.0"]),
        ([123456.7, 0.0], ["123457", "0"]),
        ([1.23456e-9, 0.5, np.nan, -np.inf], ["1.235e-09", "0.5", "nan", "-inf"]),
        ([], []),
    ],
)
def test_floats_are_formatted_with_minimal_common_decimals(values, expected):
    assert format_column(values) == expected


@settings(derandomize=True)
@given(st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=5))
def test_every_float_is_shown_to_four_significant_digits(values):
    assert [float(text) for text in format_column(values)] == pytest.approx(
        values, rel=5.1e-4, abs=0
    )


def test_long_table_repr_is_truncated_with_a_caption():
    table = Table({"x": np.arange(2000)})
    assert format_column(table["x"]) == ["0", "1", "2", "3", "4"]
    assert "first 5 of 2,000 rows, 1 column" in repr(table)
    assert ">first 5 of 2,000 rows, 1 column</caption>" in table._repr_html_()
    assert len(format_column(table["x"][:31])) == 31


def test_html_escapes_text():
    html = Table({"<b>": ["<i>R&D</i>"], "n": [1]})._repr_html_()
    root = ElementTree.fromstring(html)
    assert [(th.text, th.get("scope")) for th in root.iter("th")] == [("<b>", "col"), ("n", "col")]
    assert [td.text for td in root.iter("td")] == ["<i>R&D</i>", "1"]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["x", np.nan, "y"], ["x", "y"]),
        ([1, None, 3], [1, 3]),
        (np.ma.array([1, -999, 3], mask=[0, 1, 0]), [1, 3]),
        (pd.array(["x", None, "y"], dtype="string"), ["x", "y"]),
        (pd.Series([True, None, False], dtype="boolean"), [1, 0]),
    ],
)
def test_every_kind_of_missing_value_is_dropped(values, expected):
    column = Table({"a": values}).dropna()["a"]
    assert column.tolist() == expected
    assert column.dtype != object


def test_integer_mask_is_rejected():
    table = Table({"late": [0, 1, 1]})
    with pytest.raises(ValueError, match="== 1"):
        table[table["late"]]


def test_notebook_output_has_a_size_only_when_truncated():
    short_table, long_table = Table({"x": [-1.5, 2]}), Table({"x": range(50)})
    assert pretty(short_table) == "   x\n-1.5\n 2.0"
    assert "caption" not in short_table._repr_html_()
    assert pretty(long_table).endswith("(first 5 of 50 rows, 1 column)")


def test_html_uses_minus_signs_only_in_numeric_columns():
    markup = Table({"name": ["F-beta"], "x": [-1.5]})._repr_html_()
    assert ">F-beta<" in markup
    assert ">−1.5<" in markup


@pytest.mark.parametrize("row_count", [2, 3, 4, 50])
def test_row_selection_is_independent_of_table_length(row_count):
    table = Table({"x": 10 + np.arange(row_count)})
    assert table[[0, 0, 1]]["x"].tolist() == [10, 10, 11]
    assert table.take(np.array([0, 0, 1]))["x"].tolist() == [10, 10, 11]
    assert table[np.array([1, 0])]["x"].tolist() == [11, 10]
    with pytest.raises(ValueError, match="not a mask"):
        table[np.array([0, 0, 1])]


def test_columns_with_a_permuted_index_are_rejected():
    column = pd.Series([1, 2, 3])
    with pytest.raises(ValueError, match="different orders"):
        Table({"a": column, "b": column[::-1]})


def test_take_treats_booleans_as_a_mask(table):
    assert table.take([False, True, True])["name"].tolist() == ["swan", "crow"]
    assert table.take((0, 0, 1))["name"].tolist() == ["wren", "wren", "swan"]
