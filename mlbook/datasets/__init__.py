"""The data sets of the course, which ship with the package.

A loader returns a table with no missing values. ``get_csv_path`` locates a raw file for pandas.
"""

import csv
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlbook._validation import check_choice
from mlbook.table import Table

__all__ = [
    "get_csv_path",
    "load_anscombe",
    "load_breast_cancer",
    "load_challenger",
    "load_flights",
    "load_penguins",
]

_DATA_DIRECTORY = Path(__file__).parent / "data"
_NAMES = ("anscombe", "births", "breast_cancer", "challenger", "credit", "flights", "penguins")
_LATE_MINUTES = 60
_WEEKDAYS_2013 = ("Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "Mon")  # Index 0 is 1 January.
_INCOMPLETE_FLIGHT_COLUMNS = ("plane_age", "wind_gust", "pressure")


def get_csv_path(name: str) -> Path:
    """Return the path of a data set's CSV file, to pass to ``pandas.read_csv``.

    ``"flights"``, ``"credit"`` and ``"births"`` are raw tables, with categories as text and missing
    values as empty fields. The other names are ``"penguins"``, ``"breast_cancer"``,
    ``"challenger"`` and ``"anscombe"``.

    >>> get_csv_path("credit").name
    'credit.csv'
    """
    check_choice("name", name, *_NAMES)
    return _DATA_DIRECTORY / f"{name}.csv"


def load_flights() -> Table:
    """Return 20,000 flights that left New York in 2013, in time order, with the hour's weather.

    The label ``late`` is 1 for a flight that arrived an hour or more late. It is made from
    ``arr_delay``, and ``dep_delay`` is known only once the flight has left, so neither is a
    feature for a prediction made in advance. Cancelled and diverted flights are left out.

    >>> load_flights()[["hour", "origin", "distance", "visibility", "late"]].shape
    (20000, 5)
    """
    columns = _read_table("flights", exclude=_INCOMPLETE_FLIGHT_COLUMNS).to_dict()
    month, day = columns.pop("month"), columns.pop("day")
    month_starts = np.arange("2013-01", "2014-01", dtype="datetime64[M]").astype("datetime64[D]")
    day_of_year = (month_starts - month_starts[0]).astype(np.int64)[month - 1] + day
    return Table(
        {
            "month": month,
            "day": day,
            "day_of_year": day_of_year,
            "weekday": np.array(_WEEKDAYS_2013)[(day_of_year - 1) % 7],
            **columns,
            "late": (columns["arr_delay"] >= _LATE_MINUTES).astype(np.int64),
        }
    )


def load_penguins() -> Table:
    """Return the species, sex and body measurements of 342 penguins from Antarctica.

    >>> load_penguins()["body_mass_g"][:3]
    array([3750, 3800, 3250])
    """
    return _read_table("penguins")


def load_breast_cancer() -> Table:
    """Return 30 measurements of the cell nuclei in each of 569 samples from breast masses.

    The last column, ``malignant``, is 1 for cancer. scikit-learn codes it the other way round.

    >>> int(load_breast_cancer()["malignant"].sum())
    212
    """
    return _read_table("breast_cancer")


def load_challenger() -> Table:
    """Return the launch temperature (°F) and O-ring distress (0 or 1) of 23 shuttle flights.

    >>> load_challenger().head(2)
    flight  temperature  distress
    STS-1            66         0
    STS-2            70         1
    (2 rows, 3 columns)
    """
    return _read_table("challenger")


def load_anscombe() -> Table:
    """Return Anscombe's four series of 11 points, which share one least-squares line.

    >>> points = load_anscombe()
    >>> points[points["series"] == "IV"].shape
    (11, 3)
    """
    return _read_table("anscombe")


def _read_table(name: str, exclude: tuple[str, ...] = ()) -> Table:
    """Read the CSV file of the data set ``name``, without the columns in ``exclude``."""
    lines = get_csv_path(name).read_text(encoding="utf-8").splitlines()
    columns = [
        column for column in zip(*csv.reader(lines), strict=True) if column[0] not in exclude
    ]
    return Table({column[0]: _parse_column(column[1:]) for column in columns})


def _parse_column(fields: tuple[str, ...]) -> NDArray[Any]:
    """Parse ``fields`` as integers if possible, else as floats, else as strings."""
    # Explicit int64: the default integer has 32 bits in Pyodide.
    for dtype in (np.int64, np.float64):
        with suppress(ValueError):
            return np.array(fields, dtype=dtype)
    return np.array(fields)
