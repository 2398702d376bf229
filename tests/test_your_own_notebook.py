"""The notebook for a reader's own CSV file, run on untidy files with other settings."""

from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

NOTEBOOK_PATH = Path(__file__).parent.parent / "book" / "7-project" / "your-own.ipynb"
CELLS = nbformat.read(NOTEBOOK_PATH, 4).cells
ROW_COUNT = 240


def run_notebook(csv_path, read_options=None, until=None, **settings):
    """Run the cells that draw no figure, with `settings` overriding the settings cell.

    Return the namespace as soon as it has the variable named by `until`, or after the last cell.
    """
    namespace = {}
    for cell in CELLS:
        if until in namespace:
            break
        tags = cell.metadata.get("tags", [])
        if cell.cell_type != "code" or "remove-cell" in tags or "plots." in cell.source:
            continue
        # One penalty instead of five: the grid search dominates the run time.
        exec(cell.source.replace("[0.0001, 0.001, 0.01, 0.1, 1]", "[0.01]"), namespace)
        if "parameters" in tags:
            namespace["read_options"] |= read_options or {}
            namespace |= {"csv_path": csv_path, "target_column": "outcome", "drop_columns": []}
            namespace |= {"positive_label": "late", "fn_cost": 2} | settings
    return namespace


@pytest.fixture
def orders():
    rng = np.random.default_rng(0)
    distance = rng.normal(50, 10, ROW_COUNT).round(3)
    is_late = distance + rng.normal(0, 10, ROW_COUNT) > 55
    return pd.DataFrame(
        {
            "distance": distance,
            "weight": np.where(rng.random(ROW_COUNT) < 0.1, np.nan, rng.random(ROW_COUNT).round(3)),
            "depot": rng.choice(["Köln", "None", None], ROW_COUNT),
            "outcome": np.where(is_late, "late", "on time"),
        }
    )


@pytest.fixture
def panel(orders):
    """An unbalanced panel, whose identifier is recognisable only by the constant `income`."""
    rng = np.random.default_rng(1)
    subjects = rng.integers(60, size=ROW_COUNT)
    return orders[["distance", "outcome"]].assign(
        idcode=subjects,
        income=rng.integers(20, 90, 60)[subjects],
        year=rng.integers(2010, 2022, ROW_COUNT),
    )


@pytest.fixture
def write_csv(tmp_path):
    def write_table(table, **options):
        table.to_csv(tmp_path / "orders.csv", index=False, **options)
        return tmp_path / "orders.csv"

    return write_table


def test_probabilities_are_invariant_to_csv_format_and_redundant_data(orders, write_csv):
    expected = run_notebook(write_csv(orders))
    unlabelled = orders.head(5).assign(outcome=None)
    untidy = pd.concat([unlabelled, orders, orders.head(7)]).assign(country="DE", notes=None)
    untidy = untidy.assign(outcome=untidy["outcome"] + " ", order_id=range(len(untidy)))
    untidy["depot"] = untidy["depot"].mask(untidy["distance"] > 50, untidy["depot"].str.upper())
    options = {"sep": ";", "decimal": ",", "encoding": "cp1252"}
    actual = run_notebook(
        write_csv(untidy, **options), options, drop_columns=["order_id"], drop_duplicates=True
    )
    assert actual["feature_columns"] == ["distance", "weight", "depot"]
    assert set(actual["X"]["depot"]) == {"köln", "none", "(missing)"}
    np.testing.assert_allclose(actual["p_test"]["all columns"], expected["p_test"]["all columns"])


def test_time_split_trains_on_earlier_days_and_accepts_an_unseen_category(orders, write_csv):
    dates = pd.date_range("2024-01-01", periods=ROW_COUNT // 3).repeat(3)
    orders.loc[ROW_COUNT - 10 :, "depot"] = "Bonn"
    shuffled = orders.assign(date=dates.strftime("%d/%m/%Y")).sample(frac=1, random_state=0)
    result = run_notebook(write_csv(shuffled), time_column="date", time_format="%d/%m/%Y")
    dates = dates[shuffled.index]
    train_dates = dates[result["train_rows"]]
    assert train_dates.max() < dates[result["test_rows"]].min()
    for fit_rows, held_out_rows in result["folds"]:
        assert train_dates[fit_rows].max() < train_dates[held_out_rows].min()
    assert "bonn" in set(result["X_test"]["depot"]) - set(result["X_train"]["depot"])
    assert np.isfinite(result["p_test"]["all columns"]).all()


def test_group_split_and_bootstrap_keep_groups_whole(orders, write_csv):
    customers = np.arange(ROW_COUNT) % 60
    csv_path = write_csv(orders[["distance", "outcome"]].assign(customer=customers))
    result = run_notebook(csv_path, group_column="customer")
    train_customers = customers[result["train_rows"]]
    assert set(train_customers).isdisjoint(customers[result["test_rows"]])
    for fit_rows, held_out_rows in result["folds"]:
        assert set(train_customers[fit_rows]).isdisjoint(train_customers[held_out_rows])
    assert set(result["block_sizes"]) == {4}


@pytest.mark.parametrize("settings", [{}, {"drop_columns": ["idcode"]}, {"time_column": "year"}])
def test_repeated_identifier_raises_an_error(panel, write_csv, settings):
    with pytest.raises(ValueError, match=r"'idcode' looks like a repeated identifier.*'income'"):
        run_notebook(write_csv(panel), **settings)


@pytest.mark.parametrize(
    "settings", [{"group_column": "idcode"}, {"trusted_columns": ["idcode", "income"]}]
)
def test_settings_resolve_a_repeated_identifier(panel, write_csv, settings):
    assert "income" in run_notebook(write_csv(panel), until="X", **settings)["X"]


def test_ordinary_integer_columns_pass_the_identifier_and_code_checks(orders, write_csv):
    rng = np.random.default_rng(1)
    age = rng.integers(20, 60, ROW_COUNT)
    table = orders.assign(
        age=age,
        birth_year=2024 - age,
        age_group=age // 10,
        income=rng.integers(20, 90, ROW_COUNT) * 1000,
        year=rng.integers(2000, 2025, ROW_COUNT),
        outcome=np.where(abs(age - 40) + rng.normal(0, 5, ROW_COUNT) > 12, "late", "on time"),
    )
    result = run_notebook(write_csv(table.sort_values("age")), until="suspected_codes")
    assert result["integer_columns"] == ["age", "birth_year", "age_group", "income", "year"]


def test_numeric_category_codes_must_be_declared(orders, write_csv):
    rng = np.random.default_rng(1)
    industry = rng.integers(8, size=ROW_COUNT)
    is_late = rng.random(ROW_COUNT) < np.where(industry % 2, 0.8, 0.2)
    table = orders.assign(industry=industry, outcome=np.where(is_late, "late", "on time"))
    with pytest.raises(ValueError, match=r"\['industry'\] predicts better .* code_columns"):
        run_notebook(write_csv(table))
    for setting in ["code_columns", "trusted_columns"]:
        result = run_notebook(write_csv(table), until="suspected_codes", **{setting: ["industry"]})
        assert ("industry" in result["numeric_columns"]) == (setting == "trusted_columns")


def test_baseline_column_has_the_lowest_cost_and_not_the_highest_auc(orders, write_csv):
    # With expensive false positives, a rare flag with precision 1 is cheaper than a better ranking.
    is_strike = (orders["outcome"] == "late") & (orders.index % 3 == 0)
    csv_path = write_csv(orders[["distance", "outcome"]].assign(strike=is_strike))
    result = run_notebook(csv_path, until="baseline_column", fp_cost=10)
    assert result["summary"].index[0] == "distance"
    assert result["baseline_column"] == "strike"


@pytest.mark.parametrize(("year_count", "is_bounded"), [(3, False), (12, True)])
def test_coarse_time_column_gives_ordered_folds_and_a_t_interval(
    panel, write_csv, year_count, is_bounded
):
    years = 2010 + np.arange(ROW_COUNT) % year_count
    csv_path = write_csv(panel.assign(year=years))
    result = run_notebook(csv_path, time_column="year", drop_columns=["idcode", "income"])
    train_years, test_years = years[result["train_rows"]], years[result["test_rows"]]
    assert train_years.max() < test_years.min()
    for fit_rows, held_out_rows in result["folds"]:
        assert train_years[fit_rows].max() < train_years[held_out_rows].min()
    # The yearly means -1, 0 and 1 have standard error 1 / sqrt(3), and t* is 4.303.
    expected = 4.303 / np.sqrt(3) if is_bounded else np.inf
    interval = result["compute_interval"](test_years - 2020)
    np.testing.assert_allclose(interval, [-expected, expected], rtol=1e-3)


@pytest.mark.parametrize(
    ("columns", "settings", "message"),
    [
        ({}, {"target_column": "status"}, "name the column 'status'"),
        ({}, {"positive_label": "Late"}, "positive_label 'Late' is not in"),
        ({}, {"target_column": "distance"}, "must have 2 values"),
        ({"outcome": ["late"] * 5 + ["on time"] * 235}, {}, "at least 20 rows"),
        ({"distance": 1.5}, {"drop_columns": ["weight"]}, "Set drop_duplicates"),
        ({"row": range(ROW_COUNT)}, {}, "'row' looks like a row number"),
        ({"customerId": [1, 2] * 120}, {}, "'customerId' is named like an identifier"),
        ({"patient": [*range(60)] * 4}, {}, "'patient' looks like a repeated .* exactly 4 rows"),
        ({"year": [2020, 2021] * 120}, {"time_column": "year"}, "'year' has 2 .* at least 3"),
        (
            {"year": 2020},
            {"time_column": "year", "group_column": "depot"},
            "new values of 'depot', keep group_column.* later 'year', keep time_column",
        ),
        ({"name": [f"N{i}" for i in range(ROW_COUNT)]}, {}, "'name' has 240 categories"),
        ({"price": ["1,5", "2,5"] * 120}, {}, "'price' has numbers that were read as text"),
        ({"price": ["unknown", *range(239)]}, {}, "'price' has numbers .*'unknown'"),
        ({"date": "01/02/2024"}, {}, "'date' holds dates"),
        ({"date": "01/02/2024"}, {"time_column": "date"}, "do not match time_format"),
        ({"refund": lambda table: table["outcome"] == "late"}, {}, r"leakage.*\['refund'\]"),
    ],
)
def test_unusable_input_raises_an_error_that_names_the_cause(
    orders, write_csv, columns, settings, message
):
    with pytest.raises(ValueError, match=message):
        run_notebook(write_csv(orders.assign(**columns)), **settings)
