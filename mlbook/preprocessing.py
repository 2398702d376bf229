"""Splitting data, and transforming features before a model is fitted to them."""

import math
from collections import Counter
from itertools import combinations, combinations_with_replacement
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._containers import is_pandas, make_data_frame, make_table, take_rows
from mlbook._numerics.norms import compute_root_mean_squares
from mlbook._transformer import Transformer
from mlbook._validation import Array, Floats, Mask

__all__ = ["PolynomialFeatures", "StandardScaler", "one_hot", "train_test_split"]

_MAX_POLYNOMIAL_TERMS = 100_000  # 800 MB for every 1,000 rows


def train_test_split(
    *arrays: Any,
    test_size: float = 0.25,
    random_state: int | None = 0,
    shuffle: bool = True,
    stratify: ArrayLike | None = None,
) -> list[Any]:
    """Split each argument by the same rows, and return its training part, then its test part.

    :param test_size: the test set's fraction of the rows (rounded up), or its number of rows.
    :param random_state: the seed of the shuffle.
    :param shuffle: if False, the last rows are the test set.
    :param stratify: labels whose classes each keep their proportion in both parts.

    >>> train_test_split([1, 2, 3, 4], ["a", "b", "c", "d"], shuffle=False)
    [[1, 2, 3], [4], ['a', 'b', 'c'], ['d']]
    """
    if not arrays or any(np.isscalar(a) or isinstance(a, dict | set) for a in arrays):
        raise ValueError(
            "Pass lists, arrays or tables, and pass options by keyword: test_size=0.3."
        )
    named_arrays = {f"arrays[{index}]": values for index, values in enumerate(arrays)}
    check.check_consistent_length(**named_arrays)
    n = check.get_row_count(arrays[0])
    size = check.validate_number("test_size", test_size, above=True)
    n_test = int(size) if isinstance(test_size, Integral) else math.ceil(round(size * n, 6))
    if not 0 < n_test < n:
        raise ValueError(
            f"test_size={test_size} asks for {n_test} of {n} rows, and both parts need a row. "
            "Pass a fraction between 0 and 1, or a smaller integer."
        )
    rng = np.random.default_rng(random_state)
    order = rng.permutation(n) if shuffle else np.arange(n)
    in_test = np.arange(n) >= n - n_test
    if stratify is not None:
        if not shuffle:
            raise ValueError("stratify needs shuffle=True: the last rows have their own classes.")
        labels = check.as_label_vector("stratify", stratify)
        check.check_consistent_length(**named_arrays, stratify=stratify)
        in_test = _select_stratified(check.factorize_labels(labels)[order], n_test, rng)
    parts = order.compress(~in_test), order.compress(in_test)
    return [take_rows(values, part) for values in arrays for part in parts]


def _select_stratified(classes: Array, n_test: int, rng: np.random.Generator) -> Mask:
    """Sort the rows by class, and select `n_test` of them at equal intervals."""
    n, sizes = len(classes), np.bincount(classes)
    sort_key = np.empty(len(sizes), np.min_scalar_type(len(sizes)))  # small dtypes use radix sort
    # Classes of equal size are ordered at random, so that rounding favours none of them.
    sort_key[np.lexsort((rng.random(len(sizes)), sizes))] = np.argsort(sizes, kind="stable")
    rows_by_class = np.argsort(sort_key[classes], kind="stable")
    selected = np.zeros(n, dtype=bool)
    selected[rows_by_class[(2 * np.arange(n_test, dtype=np.int64) + 1) * n // (2 * n_test)]] = True
    return selected


class StandardScaler(Transformer):
    """Standardise each feature: ``(x - mean_) / scale_``, the scale being its standard deviation.

    Fit it to the training set alone. A constant feature gets scale 1, and so becomes 0. The result
    has the shape of X. A ``Table`` or a pandas object keeps its type, its names and its index.

    :param with_mean: if False, do not subtract the mean.
    :param with_std: if False, do not divide by the scale.

    >>> StandardScaler().fit([10, 30]).transform([10, 20, 50]).tolist()
    [-1.0, 0.0, 3.0]
    """

    mean_: Floats
    """The mean of each feature, shape (d,)."""
    scale_: Floats
    """The standard deviation of each feature (dividing by n), shape (d,)."""

    def __init__(self, *, with_mean: bool = True, with_std: bool = True) -> None:
        self.with_mean = with_mean
        self.with_std = with_std

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Compute the mean and the scale of X, shape (n, d) or (n,). Return the scaler."""
        matrix = self._record_features(X)
        n = len(matrix)
        centred = matrix - matrix[0]  # exactly 0 for a constant feature, whose mean may be rounded
        shift = np.ones(n) @ centred / n
        centred -= shift
        deviation = compute_root_mean_squares(centred)
        self.mean_ = matrix[0] + shift
        self.scale_ = np.where(check.is_constant(deviation, self.mean_), 1, deviation)
        return self

    def transform(self, X: ArrayLike) -> Any:
        """Return X in standard deviations from the mean."""
        matrix = check.validate_fitted_features(X, self)
        standardised = matrix - (self.mean_ if self.with_mean else 0)
        standardised /= self.scale_ if self.with_std else 1
        return self._wrap_columnwise_output(standardised, X)

    def inverse_transform(self, X: ArrayLike) -> Any:
        """Return standardised features in their original units."""
        matrix = check.validate_fitted_features(X, self) * (self.scale_ if self.with_std else 1)
        matrix += self.mean_ if self.with_mean else 0
        return self._wrap_columnwise_output(matrix, X)


class PolynomialFeatures(Transformer):
    """Expand the features into all their products of up to ``degree`` factors.

    There is no constant column, as a model has its own intercept. A ``Table`` gives a ``Table``,
    a pandas object a data frame with the same index, and anything else a matrix.

    :param interaction_only: omit the products in which a feature occurs twice.

    >>> polynomial = PolynomialFeatures(2)
    >>> polynomial.fit_transform([[2, 3]]).tolist()
    [[2.0, 3.0, 4.0, 6.0, 9.0]]
    >>> polynomial.get_feature_names_out(["a", "b"]).tolist()
    ['a', 'b', 'a^2', 'a b', 'b^2']
    """

    def __init__(self, degree: int = 2, interaction_only: bool = False) -> None:
        self.degree = degree
        self.interaction_only = interaction_only

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """List the products for the features of X, shape (n, d) or (n,). Return the transformer."""
        degree = check.validate_integer("degree", self.degree)
        check.check_choice("interaction_only", self.interaction_only, True, False)
        d = self._record_features(X).shape[1]
        if self.interaction_only:
            choose: Any = combinations
            degree = min(degree, d)
            term_count = sum(math.comb(d, k) for k in range(1, degree + 1))
        else:
            choose, term_count = combinations_with_replacement, math.comb(d + degree, d) - 1
        if term_count > _MAX_POLYNOMIAL_TERMS:
            raise ValueError(
                f"degree={self.degree} expands {d} features into {term_count:,} columns, and the "
                f"limit is {_MAX_POLYNOMIAL_TERMS:,}. Lower the degree, or pass fewer features."
            )
        self._terms = [term for k in range(1, degree + 1) for term in choose(range(d), k)]
        return self

    def transform(self, X: ArrayLike) -> Any:
        """Return the products, with the lowest degree first."""
        matrix = check.validate_fitted_features(X, self)
        products = np.empty((len(matrix), len(self._terms)), order="F")
        products[:, : matrix.shape[1]] = matrix
        columns = dict(zip(self._terms, products.T, strict=True))
        for term in self._terms[matrix.shape[1] :]:  # (0, 0, 1) stands for x0 * x0 * x1
            np.multiply(columns[term[:-1]], columns[term[-1:]], out=columns[term])
        return self._wrap_output(products, X)

    def _get_output_names(self, input_names: list[str]) -> list[str]:
        return [
            " ".join(
                input_names[index] + (f"^{power}" if power > 1 else "")
                for index, power in Counter(term).items()
            )
            for term in self._terms
        ]


def one_hot(
    values: ArrayLike,
    *,
    categories: ArrayLike | None = None,
    drop_first: bool = False,
    prefix: str = "",
) -> Any:
    """Encode a column of categories as dummy variables: one 0/1 column for each category.

    A pandas column gives a data frame with the same index, and anything else a ``Table``.

    :param categories: the columns and their order; by default, the values that occur, sorted.
        Pass the same list for the training and the test set. A value outside it is an error.
    :param drop_first: omit the first category, the reference, which a model's intercept then
        represents. A fitted model refuses columns that were encoded with another reference.
        It reads the reference from the columns' dtype, so it cannot check them after a conversion
        to an array, to floats or to a file, or after pandas merges them with other integer columns
        in ``copy()``. Passing ``categories`` is safe in every case.
    :param prefix: prepended to each category to name its column.

    >>> one_hot(["JFK", "EWR", "JFK"], drop_first=True)["JFK"].tolist()
    [1, 0, 1]
    """
    source: Any = values
    if is_pandas(source) and source.shape[1:] == (1,):
        source = source.iloc[:, 0]
    column = check.as_category_vector("values", source)
    if categories is None:  # a pandas categorical lists its own
        categories = getattr(getattr(source, "dtype", None), "categories", None)
    present = check.find_unique_labels(column)
    levels = (
        sorted(present) if categories is None else check.as_class_list("categories", categories)
    )
    if unknown := present - set(levels):
        raise ValueError(
            f"values has {check.format_labels(unknown)}, which categories lacks. "
            "Add or regroup them."
        )
    if drop_first and len(levels) == 1:
        raise ValueError(
            f"values has only the category {levels[0]!r}, so drop_first=True leaves no column. "
            "Pass every category of the training set as categories."
        )
    codes = check.encode_labels(column, levels)
    first_code = 1 if drop_first else 0
    indicators = (np.arange(first_code, len(levels))[:, None] == codes).T
    names = [f"{prefix}{level}" for level in levels[first_code:]]
    dtype = check.make_dummy_dtype(levels[0]) if drop_first else np.dtype(int)
    if is_pandas(source):
        return make_data_frame(indicators.astype(dtype), names, source)
    return make_table(indicators.astype(dtype), names)
