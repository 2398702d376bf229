"""What the transformers share: feature names, and the container type of their output."""

from abc import ABC, abstractmethod
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from mlbook import _validation as check
from mlbook._containers import is_pandas, make_data_frame, make_table
from mlbook._estimator import Estimator
from mlbook._validation import Array, Floats
from mlbook.table import Table


class Transformer(Estimator, ABC):
    """Base class of the feature transformers."""

    _estimator_kind = "transformer"
    n_features_in_: int
    feature_names_in_: list[str] | None

    @abstractmethod
    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Fit to X, and return the transformer. y is ignored."""

    @abstractmethod
    def transform(self, X: ArrayLike) -> Any:
        """Return the transformed features."""

    def fit_transform(self, X: ArrayLike, y: object = None) -> Any:
        """Fit to X, and return it transformed. y is ignored."""
        return self.fit(X).transform(X)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> Array:
        """Return the names of the output columns. Unnamed inputs are x0, x1 and so on."""
        check.check_is_fitted(self)
        fitted_names = self.feature_names_in_
        if input_features is None:
            default_names = [f"x{index}" for index in range(self.n_features_in_)]
            input_features = default_names if fitted_names is None else fitted_names
        names = [str(name) for name in np.asarray(input_features, dtype=object)]
        if fitted_names is not None and names != fitted_names:
            raise ValueError(
                f"input_features is not equal to feature_names_in_: {names} and {fitted_names}."
            )
        if len(names) != self.n_features_in_:
            raise ValueError(
                f"input_features should have length equal to n_features_in_={self.n_features_in_}, "
                f"but is {names}."
            )
        return np.array(self._get_output_names(names), dtype=object)

    def set_output(self, *, transform: Literal["default", "pandas"] | None = None) -> Self:
        """With ``transform="pandas"``, return a data frame for every type of input."""
        check.check_choice("transform", transform, "default", "pandas", None)
        if transform is not None:
            self._sklearn_output_config = {"transform": transform}  # copied by sklearn.base.clone
        return self

    def _get_output_names(self, input_names: list[str]) -> list[str]:
        return input_names

    def _record_features(self, X: ArrayLike) -> Floats:
        matrix, names = check.as_feature_matrix(X)
        check.record_features(self, X, matrix, names)
        return matrix

    def _is_pandas_requested(self) -> bool:
        return getattr(self, "_sklearn_output_config", None) == {"transform": "pandas"}

    def _wrap_output(self, matrix: Floats, X: Any) -> Any:
        """Return `matrix` with the output names, if X is a pandas object or a Table."""
        returns_frame = is_pandas(X) or self._is_pandas_requested()
        if not returns_frame and not isinstance(X, Table):
            return matrix
        input_names = list(getattr(X, "columns", []))
        has_names = input_names and all(isinstance(name, str) for name in input_names)
        names = self.get_feature_names_out(input_names if has_names else None).tolist()
        if len(set(names)) < len(names):
            raise ValueError(f"The output names {names} have a duplicate. Rename a column of X.")
        return make_data_frame(matrix, names, X) if returns_frame else make_table(matrix, names)

    def _wrap_columnwise_output(self, matrix: Floats, X: Any) -> Any:
        """Return `matrix`, which has one column for each of X, in the shape and type of X."""
        if self._is_pandas_requested() or isinstance(X, Table):
            return self._wrap_output(matrix, X)
        if is_pandas(X) and X.ndim == 2:
            return make_data_frame(matrix, X.columns, X)
        if is_pandas(X):
            return type(X)(matrix[:, 0], index=X.index, name=X.name)
        return matrix[:, 0] if matrix.shape[1] == 1 and np.ndim(X) == 1 else matrix
