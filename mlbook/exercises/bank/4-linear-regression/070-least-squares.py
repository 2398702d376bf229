import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Fit a hyperplane",
    level="warm-up",
    points=1,
    minutes=6,
    lesson="multiple-regression",
    statement="""
    Write `least_squares(X, y)`, which fits a linear model with an intercept. `X` is a numpy array
    with $n$ rows and $d$ columns, and `y` holds the $n$ targets. Both hold integers or floats, and
    a row may be repeated. Return a 1-D array of $d + 1$ numbers: the intercept first, then the
    coefficients in the order of the columns.

    The data always have a single best fit. You may use anything in `np.linalg`.

    For example:

    ```python
    X = np.array([[0, 0], [1, 0], [0, 1]])
    y = np.array([1, 3, 0])
    least_squares(X, y)  # returns [1, 2, -1]
    ```
    """,
    hints=[
        "The intercept is the coefficient of a feature that is always 1. `np.column_stack` can put "
        "such a column in front of `X`.",
        r"With that matrix as $A$, solve the normal equations $A^\top A w = A^\top y$.",
    ],
    explanation="""
    Each of the normal equations says that one column of `A`, multiplied by the residuals, sums to
    zero. The column of ones gives the condition on the height, and each feature gives a condition
    on the tilt in its own direction.

    `np.linalg.lstsq(A, y)[0]` gives the same answer without forming `A.T @ A`. It loses fewer
    digits when the features are strongly correlated.
    """,
    atol=1e-7,
    forbid=["LinearRegression", "statsmodels.api.OLS"],
)


@exercise.solution
def least_squares(X: Array, y: Array) -> Value:
    """Return the intercept, then the coefficients, with the lowest mean squared error."""
    A = np.column_stack([np.ones(len(X)), X])
    return np.linalg.solve(A.T @ A, A.T @ y)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]), np.array([1.0, 3.0, 0.0])
    for n in (7, 12, 30):
        for d in (1, 2, 3, 4):
            X = rng.normal(1, 2, (n, d)).round(1)
            yield X, (X @ rng.normal(size=d) + rng.normal(3, 1, n)).round(1)
    X, y = np.array([[1, 2], [0, -3], [1, 2], [0, 0], [4, 1]]), np.array([1, 0, 3, -2, 6])
    for scale in (1, 1e-4, 1e4):  # 1 keeps the integer dtype
        yield X * scale, y
    yield X, y * -1e6
    yield X, np.zeros(5)


@exercise.mistake
def puts_intercept_last(X: Array, y: Array) -> Value:
    """The intercept is at the end. Put the column of ones first."""
    return np.roll(least_squares(X, y), -1)


@exercise.mistake
def omits_intercept(X: Array, y: Array) -> Value:
    """This fit has no intercept, so it is forced through the origin. Add a column of ones."""
    return np.linalg.solve(X.T @ X, X.T @ y)


@exercise.mistake
def fits_features_separately(X: Array, y: Array) -> Value:
    """You fitted a separate line to each feature. Correlated features then get credit for the same
    thing twice: solve for all the coefficients together."""
    slopes = np.array([np.polyfit(column, y, 1)[0] for column in X.T])
    return np.append(y.mean() - X.mean(axis=0) @ slopes, slopes)


@exercise.mistake
def uses_mean_as_intercept(X: Array, y: Array) -> Value:
    """The coefficients are right, but the mean of y is the intercept for centred features. Subtract
    the coefficients times the means of X."""
    return np.append(y.mean(), least_squares(X, y)[1:])
