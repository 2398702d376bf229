import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Find the faults in a ranking of features",
    level="core",
    points=2,
    minutes=10,
    lesson="interpreting-coefficients",
    statement="""
    An analyst ranks the features of a model of rents by how far each one moves the prediction, with
    the others held fixed. Her function puts the number of balconies first, the floor area well
    below it, and the distance from the centre last, although distant flats are far cheaper. The
    features are not collinear, and the fit itself is right.

    Find the two faults in `rank_features(X, y)`, and fix them. It should return the indices of the
    columns, from the most influential to the least, in an order that does not depend on their
    units. Measure influence as the lesson does. `X` is a 2-D numpy array with no constant column,
    and `y` is 1-D. There are no ties.

    ```python
    X = np.array([[0, 0], [1, 0], [0, 100], [1, 100]])
    y = np.array([50, 55, 30, 35])
    rank_features(X, y)  # returns [1, 0]
    ```
    """,
    hints=[
        "What happens to a feature's rank if you measure it in units a thousand times smaller?",
        "Does a coefficient of −300 move a prediction less than one of +5?",
    ],
    explanation="""
    A raw coefficient is per unit of its feature, so multiply it by the feature's standard
    deviation. Then rank by absolute value, since the sign gives only the direction. Before you
    report such an order, check that it survives a bootstrap.
    """,
)


@exercise.stub
def rank_raw_coefficients(X: Array, y: Array) -> Value:
    """Return the column indices of X, from the most influential to the least."""
    design = np.column_stack([np.ones(len(X)), X])
    w = np.linalg.solve(design.T @ design, design.T @ y)
    influence = w[1:]
    return np.argsort(-influence)


@exercise.solution
def rank_features(X: Array, y: Array) -> Value:
    """Return the column indices of X, from the most influential to the least."""
    design = np.column_stack([np.ones(len(X)), X])
    w = np.linalg.solve(design.T @ design, design.T @ y)
    influence = np.abs(w[1:] * X.std(axis=0))
    return np.argsort(-influence)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([[0, 0], [1, 0], [0, 100], [1, 100]]), np.array([50, 55, 30, 35])
    for row_count in range(8, 32):
        column_count = 3 + row_count % 3
        scales = rng.permutation([0.01, 0.1, 1, 10, 100])[:column_count]
        X = rng.normal(3, 1, (row_count, column_count)) + rng.normal(0, 0.6, (row_count, 1))
        y = 40 + X @ rng.normal(0, 5, column_count) + rng.normal(0, 1, row_count)
        yield (X.round(2) * scales).round(4), y.round(2)


def _fit_coefficients(X: Array, y: Array) -> Value:
    return np.linalg.lstsq(X - X.mean(axis=0), y - y.mean(), rcond=None)[0]


@exercise.mistake
def keeps_signs(X: Array, y: Array) -> Value:
    """One fault is left: a large negative coefficient comes last. Rank by absolute value."""
    return np.argsort(-_fit_coefficients(X, y) * X.std(axis=0))


@exercise.mistake
def keeps_units(X: Array, y: Array) -> Value:
    """One fault is left: the order depends on the units. Compare standardised coefficients."""
    return np.argsort(-np.abs(_fit_coefficients(X, y)))


@exercise.mistake
def divides_by_deviation(X: Array, y: Array) -> Value:
    """You divided each coefficient by its feature's standard deviation. Multiply by it."""
    return np.argsort(-np.abs(_fit_coefficients(X, y) / X.std(axis=0)))


@exercise.mistake
def ranks_correlations(X: Array, y: Array) -> Value:
    """You ranked the correlations with y, which hold nothing fixed. Use the model's
    coefficients."""
    return np.argsort(-np.abs(np.corrcoef(X.T, y)[-1, :-1]))


@exercise.mistake
def scales_by_range(X: Array, y: Array) -> Value:
    """You scaled by each feature's range. That removes the units, but depends on only two rows.
    Use the standard deviation."""
    return np.argsort(-np.abs(_fit_coefficients(X, y) * np.ptp(X, axis=0)))


@exercise.mistake
def scales_by_variance(X: Array, y: Array) -> Value:
    """You multiplied by the variance, so the order still depends on the units. Use the standard
    deviation."""
    return np.argsort(-np.abs(_fit_coefficients(X, y) * X.var(axis=0)))
