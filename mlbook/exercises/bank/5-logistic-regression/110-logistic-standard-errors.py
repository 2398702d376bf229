import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Where the standard errors come from",
    level="challenge",
    points=3,
    minutes=18,
    lesson="odds-ratios",
    statement=r"""
    If the total log loss curves up steeply around its minimum, the coefficients are estimated
    precisely. If it is nearly flat, other coefficients fit almost as well. The curvature is given
    by the matrix $H$ of second derivatives, called the Hessian, with the entries

    $$H_{jk} = \sum_{i=1}^{n} p_i (1 - p_i)\, x_{ij}\, x_{ik}.$$

    Here $x_{ij}$ is the entry of `X` in row $i$ and column $j$. The standard errors are the square
    roots of the diagonal of the inverse matrix, $H^{-1}$, which `np.linalg.inv` computes.

    Write `logistic_standard_errors(w, X)`. `X` is a numpy array of shape $(n, d + 1)$ whose first
    column is all ones, and `w` holds the fitted intercept and then the coefficients. Both may hold
    integers or floats. Work out each $p_i$ from them, and return an array of $d + 1$ standard
    errors. $H$ will always have an inverse.

    For example:

    ```python
    w = np.array([0, 0])
    X = np.array([[1, 0], [1, 1]])
    logistic_standard_errors(w, X)  # returns about [2, 2.828]
    ```
    """,
    hints=[
        "Start with the probabilities, and from them the n numbers `p * (1 - p)`.",
        "`v[:, None] * X` multiplies each row of `X` by its own entry of `v`. Then one matrix "
        "product with `X.T` does the sum over the examples.",
        "Invert the whole matrix first, and only then take `np.diag` and the square root.",
    ],
    explanation="""
    Give this function the Challenger fit and it returns the 7.38 and 0.108 of `summary()`.

    $H$ is a sum over the examples, so four times the data halves the standard errors. An example
    counts most when its probability is near 0.5, and hardly at all when the model is sure of it.
    Under separation the model becomes sure of everything, $H$ shrinks towards zero, and the
    standard errors grow without limit.
    """,
    equivalent_mutants={
        "-X -> X": "This swaps p and 1 - p, which leaves their product unchanged.",
    },
)


@exercise.solution
def logistic_standard_errors(w: Array, X: Array) -> Value:
    """Return the standard errors of the intercept and the coefficients."""
    w, X = np.asarray(w), np.asarray(X)
    p = 1 / (1 + np.exp(-X @ w))
    hessian = X.T @ ((p * (1 - p))[:, None] * X)
    return np.sqrt(np.diag(np.linalg.inv(hessian)))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0.0, 0.0]), np.array([[1.0, 0.0], [1.0, 1.0]])
    yield np.array([-1.0, 2.0]), np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
    for n in range(7, 23):
        d = 1 + n % 3
        X = np.column_stack([np.ones(n), rng.normal(0.5, 1, (n, d)).round(1)])
        yield rng.normal(0, 0.7, d + 1).round(1), X
    X = np.array([[1, 2, 0], [1, -3, 1], [1, 2, 0], [1, 0, 0], [1, 1, 1]])  # with a repeated row
    yield np.array([1, -1, 2]), X
    yield np.array([-12.0, 0.5, 0.0]), X  # every probability is near 0
    for scale in (1e-4, 1e4):
        yield np.array([0.5, 0.3 / scale, -1.0]), X * [1, scale, 1]


@exercise.mistake
def returns_variances(w: Array, X: Array) -> Value:
    """This is the diagonal of the inverse. Take its square root."""
    return logistic_standard_errors(w, X) ** 2


@exercise.mistake
def averages_hessian(w: Array, X: Array) -> Value:
    """You divided H by n, so more data would never make you surer. H is a sum over the examples."""
    return logistic_standard_errors(w, X) * np.sqrt(len(X))


@exercise.mistake
def inverts_diagonal_only(w: Array, X: Array) -> Value:
    """You took one over each diagonal entry, which ignores how the columns can stand in for each
    other. Invert the whole matrix with np.linalg.inv."""
    p = 1 / (1 + np.exp(-X @ w))
    return 1 / np.sqrt((p * (1 - p)) @ X**2)
