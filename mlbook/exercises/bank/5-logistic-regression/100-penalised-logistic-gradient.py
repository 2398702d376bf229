import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The gradient with a penalty",
    level="core",
    points=2,
    minutes=10,
    lesson="odds-ratios",
    statement=r"""
    To train on separated classes, gradient descent needs the gradient of the penalised cost

    $$J = \frac{1}{n} \sum_{i=1}^{n} \ell_i + \lambda \sum_{j=1}^{d} w_j^2,$$

    where $\ell_i$ is the log loss of example $i$.

    Write `penalised_logistic_gradient(w, X, y, l2)`. `X` is a numpy array of shape $(n, d + 1)$
    whose first column is all ones. `w` has $d + 1$ entries, and `w[0]` is the intercept, which is
    not penalised. `y` holds $n$ labels, each 0 or 1, and `l2` is $\lambda$, 0 or more. `w` and `X`
    may hold integers or floats. Return the gradient, an array with the shape of `w`, and leave the
    arguments unchanged.

    For example, with `l2 = 0.1`:

    ```python
    w = np.array([2, -1])
    X = np.array([[1, 2]])
    y = np.array([1])
    penalised_logistic_gradient(w, X, y, 0.1)
    # returns [-0.5, -1.2]
    ```
    """,
    hints=[
        "The gradient of a sum is the sum of the gradients. You know the first one from "
        "training a logistic regression.",
        r"The derivative of $\lambda w_j^2$ is $2 \lambda w_j$. Add it to every entry except the "
        "first.",
    ],
    explanation="""
    The penalty's gradient grows in proportion to each coefficient, and a step against it shrinks
    that coefficient. On separated classes the gradient of the log loss tends to zero as the
    coefficients grow, so at some point the two cancel, and that is the minimum.

    The intercept is left free so that the model can still match the share of positives. Shrinking
    it would drag every probability towards 0.5, which is a poor guess when positives are rare.
    """,
)


@exercise.solution
def penalised_logistic_gradient(w: Array, X: Array, y: Array, l2: float) -> Value:
    """Return the gradient of the mean log loss plus l2 times the squared coefficients."""
    w, X, y = map(np.asarray, (w, X, y))
    p = 1 / (1 + np.exp(-X @ w))
    gradient = X.T @ (p - y) / len(y)
    gradient[1:] += 2 * l2 * w[1:]
    return gradient


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([2.0, -1.0]), np.array([[1.0, 2.0]]), np.array([1]), 0.1
    for n in range(2, 22):
        d = 1 + n % 3
        X = np.column_stack([np.ones(n), rng.normal(0, 1, (n, d)).round(1)])
        yield (
            rng.normal(0, 1, d + 1).round(1),
            X,
            rng.integers(0, 2, n),
            [0.5, 0.01, 0.0, 2.0][n % 4],
        )
    # Integers, with a repeated row and a second column of ones.
    X, y = np.array([[1, 2, 1], [1, -3, 1], [1, 2, 1], [1, 0, 1]]), np.array([1, 0, 0, 1])
    for w in ([1, 1, -2], [0, 0, 0], [0, -1, 3], [3, -9, 0]):
        for l2 in (0.3, 2):
            yield np.array(w), X, y, l2
    yield np.array([0.5, 2e-3, 1e-3]), X * [1, 1e3, 1e3], y, 1e4
    yield np.array([0.5, 2e3, 1e3]), X * [1, 1e-3, 1e-3], y, 1e-8


@exercise.mistake
def penalises_intercept(w: Array, X: Array, y: Array, l2: float) -> Value:
    """You penalised the intercept too. Leave w[0] out of the penalty."""
    return penalised_logistic_gradient(w, X, y, 0) + 2 * l2 * w


@exercise.mistake
def omits_factor_two(w: Array, X: Array, y: Array, l2: float) -> Value:
    """The penalty's gradient is half what it should be. The derivative of w squared is 2w."""
    return penalised_logistic_gradient(w, X, y, l2 / 2)


@exercise.mistake
def subtracts_penalty(w: Array, X: Array, y: Array, l2: float) -> Value:
    """You subtracted the penalty's gradient, which would push the coefficients away from zero.
    The penalty is added to the cost, so add its gradient."""
    return penalised_logistic_gradient(w, X, y, -l2)


@exercise.mistake
def averages_penalty(w: Array, X: Array, y: Array, l2: float) -> Value:
    """You divided the penalty's gradient by n. Only the losses are averaged."""
    return penalised_logistic_gradient(w, X, y, l2 / len(y))


@exercise.mistake
def sums_losses(w: Array, X: Array, y: Array, l2: float) -> Value:
    """You added up the examples' gradients. The first part of the cost is a mean, so divide it
    by n."""
    return len(y) * penalised_logistic_gradient(w, X, y, l2 / len(y))
