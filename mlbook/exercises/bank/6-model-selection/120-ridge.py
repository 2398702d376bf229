import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Ridge regression, exactly",
    level="challenge",
    points=3,
    minutes=20,
    lesson="regularisation",
    statement=r"""
    Like least squares, ridge regression has an exact solution. Derive it, and write
    `ridge(X, y, l2)`, which minimises

    $$J = \frac{1}{n} \sum_{i=1}^{n} (y_i - \hat y_i)^2 + \lambda \sum_{j=1}^{d} w_j^2,$$

    where $\hat y_i = b + \sum_j w_j X_{ij}$ and $\lambda$ is `l2`. The intercept $b$ is not
    penalised.

    `X` is a numpy array with $n$ rows and $d$ columns, and `y` holds the $n$ targets. Both hold
    integers or floats. Use the features as they are, without standardising them. `l2` is above
    zero. Two columns may be identical, a column may be constant, and there may be more columns than
    rows.

    Return a 1-D array: the intercept, then the $d$ coefficients. Leave the arguments unchanged.

    For example, with `l2 = 1`:

    ```python
    X = np.array([[0], [2]])
    y = np.array([1, 5])
    ridge(X, y, 1)  # returns [2, 1]
    ```
    """,
    hints=[
        "Set the gradient to zero, as for the normal equations. The penalty adds "
        r"$2 \lambda w_j$ to the derivative by $w_j$, and nothing to the derivative by $b$.",
        "The residuals still sum to zero. So you can centre `X` and `y`, solve for the "
        "coefficients alone, and find the intercept from the means.",
        r"With centred data the condition is $-\frac{2}{n} X^\top (y - Xw) + 2 \lambda w = 0$. "
        r"Collect the terms in $w$. `np.eye(d)` is the identity matrix $I$, for which $Iw = w$.",
    ],
    explanation=r"""
    The intercept is free, so the fit passes through the means, and centring takes the intercept out
    of the problem. Setting the gradient by the coefficients to zero then gives

    $$(X^\top X + n \lambda I)\, w = X^\top y.$$

    These are the normal equations with $n \lambda$ added along the diagonal. The $n$ appears
    because the cost uses the mean of the squared residuals.

    That addition is also why there is always a single solution. With identical columns, many
    choices of coefficients make the same predictions, and the penalty picks the even split.
    """,
    atol=1e-7,
    forbid=["LinearRegression", "Ridge", "ridge_regression"],
    equivalent_mutants={
        "y - y.mean() -> y + y.mean()": (
            "Each centred column sums to zero, so a constant added to y has no effect."
        ),
        "y.mean() -> y.sum() (occurrence 2)": (
            "Each centred column sums to zero, so a constant added to y has no effect."
        ),
    },
)


@exercise.solution
def ridge(X: Array, y: Array, l2: float) -> Value:
    """Return the intercept, then the coefficients, that minimise MSE + l2 * sum(w ** 2)."""
    X, y = np.asarray(X), np.asarray(y)
    n, d = X.shape
    means = X.mean(axis=0)
    centred = X - means
    w = np.linalg.solve(centred.T @ centred + n * l2 * np.eye(d), centred.T @ (y - y.mean()))
    return np.append(y.mean() - means @ w, w)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([[0.0], [2.0]]), np.array([1.0, 5.0]), 1.0
    yield np.array([[0.0, 0.0], [1.0, 1.0], [3.0, 3.0]]), np.array([2.0, 3.0, 9.0]), 0.5
    for n, d in [(4, 1), (5, 2), (3, 5), (20, 4)]:
        for l2 in (0.01, 0.3, 10.0):
            X = rng.normal(1, 2, (n, d)).round(1)
            yield X, (X @ rng.normal(size=d) + rng.normal(4, 1, n)).round(1), l2
    # Integers, with a repeated row and a constant column.
    X, y = (
        np.array([[1, 2, 3], [0, -3, 3], [1, 2, 3], [0, 0, 3], [4, 1, 3]]),
        np.array([1, 0, 3, -2, 6]),
    )
    for l2 in (0.1, 2, 1e4):
        yield X, y, l2
    yield X[:, :2] * 1e-4, y, 1e-8
    yield X[:, :2] * 1e4, y * -1e4, 1e7


@exercise.mistake
def omits_factor_n(X: Array, y: Array, l2: float) -> Value:
    """The penalty is n times too weak. This cost uses the mean of the squared residuals, so the
    diagonal gets n * l2."""
    return ridge(X, y, l2 / len(y))


@exercise.mistake
def penalises_intercept(X: Array, y: Array, l2: float) -> Value:
    """You penalised the intercept, which pulls every prediction towards zero. Leave its entry on
    the diagonal alone, or centre the data."""
    A = np.column_stack([np.ones(len(X)), X])
    return np.linalg.solve(A.T @ A + len(y) * l2 * np.eye(A.shape[1]), A.T @ y)


@exercise.mistake
def adds_l2_to_whole_diagonal(X: Array, y: Array, l2: float) -> Value:
    """You added l2 to the whole diagonal. It should be n * l2, because the cost is a mean, and the
    intercept's entry should get nothing."""
    return penalises_intercept(X, y, l2 / len(y))


@exercise.mistake
def uses_mean_as_intercept(X: Array, y: Array, l2: float) -> Value:
    """The coefficients are right, but the mean of y is the intercept for centred features. Subtract
    the coefficients times the means of X."""
    return np.append(y.mean(), ridge(X, y, l2)[1:])


@exercise.mistake
def doubles_penalty(X: Array, y: Array, l2: float) -> Value:
    """The penalty is twice as strong as it should be. Both parts of the gradient have a factor of
    2, and it cancels."""
    return ridge(X, y, 2 * l2)


@exercise.mistake
def penalises_every_entry(X: Array, y: Array, l2: float) -> Value:
    """You added the penalty to every entry of the matrix. It belongs on the diagonal alone, so
    multiply it by np.eye(d)."""
    centred = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + len(y) * l2, centred.T @ y)
    return np.append(y.mean() - X.mean(axis=0) @ w, w)
