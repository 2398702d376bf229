import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A VIF for every feature",
    level="core",
    points=2,
    minutes=12,
    lesson="interpreting-coefficients",
    statement="""
    A feature can be nearly the sum of several others without being close to any one of them, so a
    table of correlations can miss multicollinearity.

    Write `compute_vifs(X)`, which returns an array with the variance inflation factor of each
    column. Predict each column from the others by least squares, with an intercept. `X` is a 2-D
    numpy array with two or more columns, and no column of ones. No column is constant, or can be
    predicted exactly from the others. Use numpy alone.

    ```python
    X = np.array([[190, 17], [200, 17], [200, 19], [210, 19]])
    compute_vifs(X)  # returns about [2.0, 2.0]
    ```
    """,
    hints=[
        "For each index, the target is that column, and `np.delete(X, index, axis=1)` holds the "
        "features. Add a column of ones, and solve the normal equations.",
        "$1 / (1 - R^2)$ is the column's variance divided by the mean of its squared residuals.",
    ],
    explanation="""
    The VIF compares all of a feature's variation with the part that the other features cannot
    predict, which is the only part that its coefficient can use. The target plays no role, so you
    can compute VIFs before you collect it.
    """,
    forbid=["LinearRegression"],
)


@exercise.solution
def compute_vifs(X: Array) -> Value:
    """Return the variance inflation factor of each column of X."""
    vifs = []
    for index, feature in enumerate(X.T):
        others = np.column_stack([np.ones(len(X)), np.delete(X, index, axis=1)])
        w = np.linalg.solve(others.T @ others, others.T @ feature)
        vifs.append(feature.var() / np.mean((feature - others @ w) ** 2))
    return np.array(vifs)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([[190, 17], [200, 17], [200, 19], [210, 19]])
    yield np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    yield np.array([[1, 0, 1], [0, 1, 1], [2, 1, 4], [-1, 3, 2], [0, 0, 0]])
    for row_count in range(8, 22):
        X = rng.normal(2, 3, (row_count, 2 + row_count % 3))
        X[:, -1] = X[:, :-1].sum(axis=1) + rng.normal(0, 2, row_count)
        yield X.round(1) * [1, 100, 0.01, 1][: X.shape[1]]


@exercise.mistake
def returns_r_squared(X: Array) -> Value:
    """These are the values of R². The VIF is 1 / (1 - R²)."""
    return 1 - 1 / compute_vifs(X)


@exercise.mistake
def omits_intercept(X: Array) -> Value:
    """Your fits have no intercept. Add a column of ones to the other features."""
    return X.var(axis=0) * len(X) * np.diag(np.linalg.inv(X.T @ X))


@exercise.mistake
def uses_largest_correlation(X: Array) -> Value:
    """You used the largest correlation with one other feature. Predict each feature from all the
    others together."""
    correlations = np.corrcoef(X.T) - np.eye(X.shape[1])
    return 1 / (1 - np.max(correlations**2, axis=0))
