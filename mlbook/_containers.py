"""Row selection and result wrapping that preserve the caller's container type."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlbook._validation import Array
from mlbook.table import Table


def take_rows(values: Any, indices: Array) -> Any:
    """Return the rows at `indices`, by position, in the container type of `values`."""
    if isinstance(values, list | tuple | range):
        return [values[index] for index in indices.tolist()]
    if isinstance(values, np.ndarray | Table) or is_pandas(values):
        return values.take(indices, axis=0)
    return values[indices]


def is_pandas(values: Any) -> bool:
    """Return whether `values` is a pandas DataFrame or Series."""
    return hasattr(values, "iloc")


def make_data_frame(matrix: Array, names: Sequence[Any], source: Any) -> Any:
    """Return `matrix` as a DataFrame, with the index of `source` if it has one."""
    import pandas  # only reached if the caller passed a pandas object, or asked for one

    index = source.index if is_pandas(source) else None
    return pandas.DataFrame(matrix, index=index, columns=names, copy=False)


def make_table(matrix: Array, names: Sequence[str]) -> Table:
    """Return the columns of `matrix` as a Table."""
    return Table(dict(zip(names, matrix.T, strict=True)))
