"""Cross-validation: split the rows into folds, and score a model on rows it was not fitted to."""

import heapq
import math
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._containers import is_pandas, take_rows
from mlbook._estimator import Estimator, clone_estimator, format_constructor_call, is_classifier
from mlbook._scoring import Scorer, get_scorer
from mlbook._validation import Array, Floats
from mlbook.exceptions import UndefinedWarning
from mlbook.preprocessing import train_test_split

__all__ = [
    "GroupKFold",
    "KFold",
    "StratifiedKFold",
    "TimeSeriesSplit",
    "cross_val_score",
    "train_test_split",
]

Split = tuple[Array, Array]


class _Splitter(ABC):
    """The interface that scikit-learn accepts as ``cv``."""

    _uses_groups: ClassVar[bool] = False

    def __init__(self, n_splits: int) -> None:
        self.n_splits = check.validate_integer("n_splits", n_splits, low=2)

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """Yield the indices of the training rows and of the test rows, for each split."""
        arguments = {"X": X, "y": y, "groups": groups}
        check.check_consistent_length(**{k: v for k, v in arguments.items() if v is not None})
        if groups is not None and not self._uses_groups:
            check.warn_at_caller(f"{self!r} ignores groups. Use GroupKFold.", UserWarning)
        return self._generate_splits(check.get_row_count(X), y, groups)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Return the number of splits."""
        return self.n_splits

    def __repr__(self) -> str:
        return format_constructor_call(self)

    @abstractmethod
    def _generate_splits(self, row_count: int, y: Any, groups: Any) -> Iterator[Split]: ...


class _FoldSplitter(_Splitter):
    """A splitter that assigns each row to one fold, and tests on each fold in turn."""

    def __init__(
        self,
        n_splits: int = 5,
        *,
        shuffle: bool = False,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        super().__init__(n_splits)
        check.check_choice("shuffle", shuffle, True, False)
        if not shuffle and random_state not in (0, None):
            raise ValueError(f"random_state={random_state!r} has no effect without shuffle=True.")
        self.shuffle, self.random_state = shuffle, random_state

    def _generate_splits(self, row_count: int, y: Any, groups: Any) -> Iterator[Split]:
        self._check_split_count(row_count, "rows in X")
        folds = self._assign_folds(row_count, y, groups)
        return (
            (np.flatnonzero(folds != fold), np.flatnonzero(folds == fold))
            for fold in range(self.n_splits)
        )

    def _check_split_count(self, available_count: int, description: str) -> None:
        if self.n_splits > available_count:
            raise ValueError(
                f"n_splits={self.n_splits} exceeds the {available_count} {description}. "
                "Use fewer folds."
            )

    def _make_rng(self) -> np.random.RandomState:
        """Return the generator that scikit-learn uses, so that equal seeds give equal folds."""
        if isinstance(self.random_state, np.random.RandomState):
            return self.random_state
        return np.random.RandomState(self.random_state)

    def _divide_evenly(self, item_count: int) -> Array:
        """Return each item's fold. Fold sizes differ by at most 1, with the larger ones first."""
        sizes = np.bincount(np.arange(item_count) % self.n_splits)
        folds = np.arange(self.n_splits).repeat(sizes)
        if self.shuffle:
            folds[self._make_rng().permutation(item_count)] = folds.copy()
        return folds

    @abstractmethod
    def _assign_folds(self, row_count: int, y: Any, groups: Any) -> Array:
        """Return the fold of each row."""


class KFold(_FoldSplitter):
    """Divide the rows into ``n_splits`` folds of equal size, and test on each in turn.

    The folds are consecutive rows, unless ``shuffle`` is set. ``random_state`` seeds the shuffle.

    >>> [test.tolist() for train, test in KFold(3).split(range(7))]
    [[0, 1, 2], [3, 4], [5, 6]]
    """

    def _assign_folds(self, row_count: int, y: Any, groups: Any) -> Array:
        return self._divide_evenly(row_count)


class StratifiedKFold(_FoldSplitter):
    """Like :class:`KFold`, but every fold has the class proportions of ``y``, to within one row.

    >>> y = [0, 0, 0, 0, 1, 1]
    >>> [test.tolist() for train, test in StratifiedKFold(2).split(y, y)]
    [[0, 1, 4], [2, 3, 5]]
    """

    def _assign_folds(self, row_count: int, y: Any, groups: Any) -> Array:
        if y is None:
            raise ValueError("StratifiedKFold needs the class labels, but y is None.")
        labels = check.as_label_vector("y", y)
        classes = check.factorize_labels(labels)
        class_sizes = np.bincount(classes)
        self._check_split_count(class_sizes.max(), "rows of the largest class in y")
        rows_by_class = np.split(np.argsort(classes, kind="stable"), class_sizes.cumsum()[:-1])
        if len(rarest := min(rows_by_class, key=len)) < self.n_splits:
            check.warn_at_caller(
                f"Class {labels.item(rarest[0])!r} has {len(rarest)} rows, fewer than "
                f"n_splits={self.n_splits}, so some test folds have none.",
                UserWarning,
            )
        rng = self._make_rng() if self.shuffle else None
        folds, offset = np.empty(row_count, dtype=np.intp), 0
        for rows in sorted(rows_by_class, key=lambda rows: rows[0]):
            # Round-robin allocation, continued from the previous class to balance the fold sizes.
            class_folds = np.sort(np.arange(offset, offset + len(rows)) % self.n_splits)
            folds[rows] = rng.permutation(class_folds) if rng else class_folds
            offset += len(rows)
        return folds


class GroupKFold(_FoldSplitter):
    """Like :class:`KFold`, but all the rows of a group, such as one patient, are in one fold.

    The folds get about equal numbers of rows or, with ``shuffle``, of randomly chosen groups.

    >>> groups = ["a", "a", "b", "c", "c", "c"]
    >>> [test.tolist() for train, test in GroupKFold(2).split(groups, groups=groups)]
    [[3, 4, 5], [0, 1, 2]]
    """

    _uses_groups = True

    def _assign_folds(self, row_count: int, y: Any, groups: Any) -> Array:
        if groups is None:
            raise ValueError("GroupKFold needs the group of each row, but groups is None.")
        group_codes = check.factorize_labels(check.as_category_vector("groups", groups))
        group_sizes = np.bincount(group_codes)
        self._check_split_count(len(group_sizes), "distinct values in groups")
        if self.shuffle:
            return self._divide_evenly(len(group_sizes)).take(group_codes)
        # From the largest group to the smallest, add each to the fold that has the fewest rows.
        fold_by_group = np.empty(len(group_sizes), dtype=np.intp)
        heap = [(0, fold) for fold in range(self.n_splits)]
        for group in np.argsort(group_sizes, kind="stable")[::-1].tolist():
            fold_size, fold = heap[0]
            fold_by_group[group] = fold
            heapq.heapreplace(heap, (fold_size + group_sizes.item(group), fold))
        return fold_by_group.take(group_codes)


class TimeSeriesSplit(_Splitter):
    """Test on consecutive blocks of rows, each time training only on earlier rows.

    The rows must be in time order.

    :param max_train_size: train on at most this many of the latest rows.
    :param test_size: the rows in each test block. By default, ``n // (n_splits + 1)``.
    :param gap: the rows to skip between the training rows and the test block.

    >>> [(train.tolist(), test.tolist()) for train, test in TimeSeriesSplit(2).split(range(6))]
    [([0, 1], [2, 3]), ([0, 1, 2, 3], [4, 5])]
    """

    def __init__(
        self,
        n_splits: int = 5,
        *,
        max_train_size: int | None = None,
        test_size: int | None = None,
        gap: int = 0,
    ) -> None:
        super().__init__(n_splits)
        for name, size in {"max_train_size": max_train_size, "test_size": test_size}.items():
            if size is not None:
                check.validate_integer(name, size)
        self.max_train_size, self.test_size = max_train_size, test_size
        self.gap = check.validate_integer("gap", gap, low=0)

    def _generate_splits(self, row_count: int, y: Any, groups: Any) -> Iterator[Split]:
        test_size = self.test_size or row_count // (self.n_splits + 1)
        first_test_start = row_count - self.n_splits * test_size
        if test_size == 0 or first_test_start <= self.gap:
            raise ValueError(
                f"X has {row_count} rows, too few for n_splits={self.n_splits}, "
                f"test_size={self.test_size} and gap={self.gap}. Reduce one of them."
            )
        for test_start in range(first_test_start, row_count, test_size):
            train_end = test_start - self.gap
            train_start = max(train_end - (self.max_train_size or train_end), 0)
            yield np.arange(train_start, train_end), np.arange(test_start, test_start + test_size)


def cross_val_score(
    model: Any,
    X: Any,
    y: ArrayLike,
    *,
    cv: Any = 5,
    scoring: str | Callable[[Any, Any, Any], float] | None = None,
    groups: ArrayLike | None = None,
) -> Floats:
    """Fit a copy of ``model`` to each training set, and return its score on each test set.

    A fold on which the metric is undefined gets NaN, with a warning that names the fold. An error
    in any fold is raised.

    :param model: a model from mlbook or scikit-learn, or a pipeline. It is left unchanged.
    :param cv: a splitter, a list of ``(train, test)`` indices, or a number of folds. A number means
        :class:`GroupKFold` if there are ``groups``, :class:`StratifiedKFold` for a classifier, and
        otherwise :class:`KFold`, all without shuffling.
    :param scoring: a :ref:`scoring name <scoring-names>`, or a function of ``(model, X, y)``. By
        default, the model's ``score``: accuracy or R².
    :param groups: a label for each row. Rows with equal labels stay in one fold.

    >>> from mlbook.linear_model import LinearRegression
    >>> x, y = [0, 1, 2, 3], [0, 1, 2, 5]
    >>> cross_val_score(LinearRegression(), x, y, cv=2, scoring="neg_mean_absolute_error").round(6)
    array([-3., -1.])
    """
    scorer = get_scorer(scoring)
    check.check_consistent_length(X=X, y=y)
    splits = _resolve_splits(cv, model, X, y, groups)
    if is_pandas(y) and isinstance(model, Estimator) and not callable(scoring):
        y = np.asarray(y)  # nothing reads its index, and an array is faster to select from
    scores = []
    for fold, (train, test) in enumerate(splits):
        try:
            fitted = clone_estimator(model)
            fitted.fit(take_rows(X, train), take_rows(y, train))
            X_test, y_test = take_rows(X, test), take_rows(y, test)
            with check.allow_absent_classes(y):
                scores.append(_score_fold(scorer, fitted, X_test, y_test, fold))
        except Exception as error:
            error.add_note(f"Raised by cross_val_score in the fold at index {fold}.")
            raise
    if not scores:
        raise ValueError(f"cv={cv!r} yields no splits. A generator can be used only once.")
    return np.array(scores)


def _resolve_splits(cv: Any, model: Any, X: Any, y: Any, groups: Any) -> Iterable[Split]:
    """Return the (train, test) indices that `cv` specifies."""
    if isinstance(cv, Integral):
        default_splitter = StratifiedKFold if is_classifier(model) else KFold
        n_splits = check.validate_integer("cv", cv, low=2)
        cv = default_splitter(n_splits) if groups is None else GroupKFold(n_splits)
    if groups is not None and isinstance(cv, _Splitter) and not cv._uses_groups:
        raise ValueError(f"cv={cv!r} would ignore groups, and leak between folds. Use GroupKFold.")
    if hasattr(cv, "get_n_splits"):
        cv = cv.split(X, y, groups)
    if isinstance(cv, str) or not isinstance(cv, Iterable):
        raise ValueError(f"cv must be an integer, a splitter or a list of splits, but is {cv!r}.")
    rows = np.arange(check.get_row_count(X))  # indexing it also converts a mask to indices
    return ((rows[np.asarray(train)], rows[np.asarray(test)]) for train, test in cv)


def _score_fold(scorer: Scorer, model: Any, X: Any, y: Any, fold: int) -> float:
    """Return the score on one test set, and add the fold index to any warning."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        score = scorer(model, X, y)
    if not isinstance(score, int | float | np.number):
        raise ValueError(f"scoring must return one number, but returned {score!r}.")
    for warning in caught:
        check.warn_at_caller(f"In the fold at index {fold}: {warning.message}", warning.category)
    if math.isnan(score) and not caught:
        check.warn_at_caller(f"In the fold at index {fold}: the score is NaN.", UndefinedWarning)
    return float(score)
