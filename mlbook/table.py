"""A small table of named columns, for the data sets and for a model's summary."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from html import escape
from typing import Any, Literal, cast, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from mlbook._validation import check_choice, check_index_alignment, is_missing

__all__ = ["Table"]

_MAX_DISPLAY_ROWS = 40  # A longer table displays only its first rows.
_SIGNIFICANT_DIGITS = 4


class Table:
    """Columns of equal length, each a numpy array with a name.

    ``table["a"]`` is one column, as an array. ``table[["a", "b"]]`` is a table of those columns.
    A mask, a slice, or a list or array of row indices selects rows. An integer array that only
    repeats 0 and 1 is refused, as it is usually meant as a mask: use ``array == 1``, or
    :meth:`take`. ``np.asarray(table)`` is the n x d matrix of floats. As in pandas, ``len`` counts
    the rows and iteration yields the column names.

    >>> birds = Table({"name": ["wren", "swan", "crow"], "mass_kg": [0.01, 11.5, 0.5]})
    >>> birds[birds["mass_kg"] < 1]
    name  mass_kg
    wren     0.01
    crow     0.50
    (2 rows, 2 columns)
    """

    def __init__(self, columns: Mapping[str, ArrayLike]) -> None:
        self._columns = {name: _as_column(values) for name, values in columns.items()}
        shapes = {name: values.shape for name, values in self._columns.items()}
        if not all(isinstance(name, str) for name in shapes):
            raise ValueError(f"The names of the columns must be strings, but are {list(shapes)}.")
        if len(set(shapes.values())) > 1 or any(len(shape) != 1 for shape in shapes.values()):
            raise ValueError(f"The columns must be 1-D and equally long, but have shapes {shapes}.")
        check_index_alignment(**dict(columns.items()))

    @property
    def columns(self) -> list[str]:
        """The names of the columns, in order."""
        return list(self._columns)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and the number of columns."""
        return len(self), len(self._columns)

    def head(self, n: int = 5) -> Table:
        """Return the first ``n`` rows."""
        return self[:n]

    def take(self, indices: ArrayLike, axis: Literal[0] = 0) -> Table:
        """Return the rows at ``indices``, which may also be a boolean mask."""
        check_choice("axis", axis, 0)
        return self._select_rows(indices)

    def dropna(self) -> Table:
        """Return the rows that have no missing value: no NaN, ``None`` or empty string."""
        is_complete = np.ones(len(self), dtype=bool)
        for values in self._columns.values():
            is_complete &= ~_find_missing(values)
        return self[is_complete]

    def assign(self, **columns: ArrayLike) -> Table:
        """Return a new table with these columns added, or replaced where the name is taken."""
        return Table({**self._columns, **columns})

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Return the columns by name, as ``pandas.DataFrame`` takes them."""
        return dict(self._columns)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    @overload
    def __getitem__(self, key: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, key: list[Any] | slice | NDArray[Any]) -> Table: ...
    def __getitem__(self, key: Any) -> NDArray[Any] | Table:
        if isinstance(key, str):
            return self._get_column(key)
        if isinstance(key, tuple) and len(key) == 2 and key[1] is Ellipsis:
            return self._select_rows(key[0])  # scikit-learn selects a fold as X[rows, ...]
        if not isinstance(key, slice):
            if isinstance(key, tuple) or np.ndim(key) != 1:
                raise ValueError(
                    'Index a table with a name, table["a"], a list of names, table[["a", "b"]], '
                    f"or a mask, slice or list of rows, table[[0]], not with {key!r}."
                )
            if len(key) and all(isinstance(name, str) for name in key):
                return Table({str(name): self._get_column(name) for name in key})
            if not isinstance(key, list | range) and _is_integer_mask(np.asarray(key)):
                raise ValueError(
                    "An integer array of 0s and 1s is not a mask. Write table[array == 1], or "
                    "table.take(array) if the values are row indices."
                )
        return self._select_rows(key)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("A table cannot become one array without a copy.")
        matrix = np.empty(self.shape, dtype=float if dtype is None else dtype)
        for j, (name, values) in enumerate(self._columns.items()):
            if not _is_numeric(values):
                raise ValueError(
                    f"Column {name!r} does not hold numbers. Leave it out, or turn it into 0/1 "
                    "columns with mlbook.preprocessing.one_hot."
                )
            matrix[:, j] = values
        return matrix

    def __repr__(self) -> str:
        return "\n".join([*self._format_lines(), f"({self._format_size()})"])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Write a notebook's plain text, which gives the size only if the rows do not show it."""
        printer.text("\n".join(self._format_lines()) if self._is_fully_displayed() else repr(self))

    def _repr_html_(self) -> str:
        caption = f'<caption style="text-align: left">{self._format_size()}</caption>\n'
        header, columns = "", []
        for name, texts in self._format_cells().items():
            if _is_numeric(self[name]):
                texts = [text.replace("-", "−") for text in texts]
            style = f'style="text-align: {"right" if _is_numeric(self[name]) else "left"}"'
            header += f'<th scope="col" {style}>{escape(name)}</th>'
            columns.append([f"<td {style}>{escape(text)}</td>" for text in texts])
        body = "".join(f"<tr>{''.join(row)}</tr>\n" for row in zip(*columns, strict=True))
        # A wide table scrolls, and tabindex lets the keyboard scroll it.
        return (
            '<div class="mlbook-table" style="overflow-x: auto" tabindex="0" role="group" '
            f'aria-label="Table">\n<table>\n{"" if self._is_fully_displayed() else caption}'
            f"<thead><tr>{header}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>\n</div>"
        )

    def _get_column(self, name: str) -> NDArray[Any]:
        if name not in self._columns:
            matches = get_close_matches(name.lower(), self.columns, n=1)
            advice = f"Did you mean {matches[0]!r}?" if matches else f"It has {self.columns}."
            raise KeyError(f"The table has no column {name!r}. {advice}")
        return self._columns[name]

    def _select_rows(self, rows: Any) -> Table:
        return Table({name: values[rows, ...] for name, values in self._columns.items()})

    def _is_fully_displayed(self) -> bool:
        return 0 < len(self) <= _MAX_DISPLAY_ROWS

    def _format_cells(self) -> dict[str, list[str]]:
        """Return the text of the cells to show, by column."""
        visible = self if self._is_fully_displayed() else self.head()
        return {name: _format_values(visible[name]) for name in visible}

    def _format_lines(self) -> list[str]:
        """Return the header and the rows to show, padded into columns."""
        columns = []
        for name, texts in self._format_cells().items():
            width = max(map(len, [name, *texts]))
            pad = str.rjust if _is_numeric(self[name]) else str.ljust
            columns.append([pad(text, width) for text in [name, *texts]])
        return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]

    def _format_size(self) -> str:
        n, d = self.shape
        size = f"{n:,} row{'s' * (n != 1)}, {d} column{'s' * (d != 1)}"
        return size if n <= _MAX_DISPLAY_ROWS else f"first {len(self.head())} of {size}"


def _as_column(values: ArrayLike) -> NDArray[Any]:
    """Copy values into an array, in which a missing value is still recognisable."""
    column = np.array(values)
    if column.ndim != 1 or (isinstance(values, np.ndarray) and _is_typed_array(values)):
        return column
    if column.dtype.kind not in "UO" and not hasattr(values, "recordmask"):
        return column
    # Item by item: numpy would unmask a masked value, and turn NaN among strings into "nan".
    items = values.tolist() if isinstance(values, np.ndarray) else list(cast(Any, values))
    items = [np.nan if item is None or repr(item) == "<NA>" else item for item in items]
    is_mixed = len({isinstance(item, str) for item in items}) > 1
    return np.array(items, dtype=object if is_mixed else None)


def _is_integer_mask(key: NDArray[Any]) -> bool:
    """Return whether `key` holds only the integers 0 and 1, with at least one repeated."""
    if key.dtype.kind not in "iu" or (key >> 1).any():
        return False
    return len(np.unique(key)) < len(key)


def _is_typed_array(values: NDArray[Any]) -> bool:
    return type(values) is np.ndarray and values.dtype != object


def _is_numeric(values: NDArray[Any]) -> bool:
    return values.dtype.kind in "biuf"


def _find_missing(values: NDArray[Any]) -> NDArray[np.bool_]:
    if _is_numeric(values):
        return np.asarray(np.isnan(values))
    return np.array([is_missing(v) or v == "" for v in values.tolist()], dtype=bool)


def _format_values(values: NDArray[Any]) -> list[str]:
    """Format floats with the fewest decimals that give each of them its significant digits."""
    if values.dtype.kind != "f":
        return [str(value) for value in values]
    is_positional = [value == 0 or 1e-4 <= abs(value) < 1e12 for value in values.tolist()]
    rounded = [
        np.format_float_positional(v, _SIGNIFICANT_DIGITS, fractional=False)
        for v in values[is_positional]
    ]
    decimals = max((len(text.partition(".")[2].rstrip("0")) for text in rounded), default=0)
    return [
        f"{value:.{decimals}f}" if positional else f"{value:.{_SIGNIFICANT_DIGITS}g}"
        for value, positional in zip(values, is_positional, strict=True)
    ]
