import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The gradient of the mean squared error",
    level="core",
    points=2,
    minutes=10,
    lesson="gradient-descent-many-features",
    statement=r"""
    Before each step, gradient descent asks how the cost changes with every coefficient. Work that
    out for a linear model with the cost `np.mean((X @ w - y) ** 2)`, which is

    $$J(w) = \frac{1}{n} \sum_{i=1}^{n} (\hat y_i - y_i)^2,
    \qquad \hat y_i = \sum_{j=1}^{d} X_{ij} w_j.$$

    Write `mse_gradient(w, X, y)`. The arguments are numpy arrays: `w` holds the $d$ coefficients,
    `X` has $n$ rows and $d$ columns, and `y` holds the $n$ targets. Any of them may hold integers
    or floats. There is no separate intercept. Return the $d$ derivatives
    $\partial J / \partial w_j$ as a 1-D array, and leave the arguments unchanged.

    For example:

    ```python
    w = np.array([1, 0])
    X = np.array([[1, 2], [1, 3], [1, 4]])
    y = np.array([1, 1, 4])
    mse_gradient(w, X, y)  # returns [-2, -8]
    ```
    """,
    hints=[
        r"Start with one example. By the chain rule, the derivative of $(\hat y_i - y_i)^2$ is "
        r"$2 (\hat y_i - y_i)$ times the derivative of $\hat y_i$.",
        r"The derivative of $\hat y_i$ by $w_j$ is $X_{ij}$. The cost is a mean over the examples, "
        "so its derivative is a mean too.",
        "With `errors = X @ w - y`, the product `X.T @ errors` multiplies each column of `X` by "
        "the errors and adds up the results.",
    ],
    explanation=r"""
    Raising $w_j$ by a little raises the prediction for example $i$ by $X_{ij}$ times as much. The
    chain rule then gives

    $$\frac{\partial J}{\partial w_j} = \frac{2}{n} \sum_{i=1}^{n} (\hat y_i - y_i)\, X_{ij}.$$

    The sum is column $j$ of $X$ times the errors, so `X.T @ errors` does all $d$ sums at once.

    To check the sign, take a positive feature and predictions that are too high. The derivative
    is positive, and descent subtracts it, which brings the predictions down.
    """,
)


@exercise.solution
def mse_gradient(w: Array, X: Array, y: Array) -> Value:
    """Return the gradient of mean((X @ w - y) ** 2) with respect to w."""
    w, X, y = map(np.asarray, (w, X, y))
    errors = X @ w - y
    return 2 * X.T @ errors / len(y)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    X = np.array([[1.0, 2.0], [1.0, 3.0], [1.0, 4.0]])
    yield np.array([1.0, 0.0]), X, np.array([1.0, 1.0, 4.0])
    yield np.array([1.0, 2.0]), X, np.array([5.0, 7.0, 9.0])  # a perfect fit
    for n in (1, 3, 4, 7, 20):
        for d in (1, 2, 3, 5):
            if n * d > 4:
                w, X, y = (rng.normal(size=shape).round(1) for shape in (d, (n, d), n))
                yield w, X, y
    yield np.array([1, 0]), np.array([[1, 2], [1, 3], [1, 4]]), np.array([1, 1, 3])
    # Integers, with a repeated row and a column of zeros.
    X = np.array([[1, 2, 0], [1, -3, 0], [1, 2, 0], [0, 4, 0], [2, 1, 0]])
    y = np.array([1, 0, 3, -2, 6])
    for w in (np.array([2, -1, 3]), np.array([0, 0, 0]), np.array([0.5, 0.5, -1.5])):
        for scale in (1, 1e-3, 1e3):
            yield w, X * scale, y * scale


@exercise.mistake
def sums_over_examples(w: Array, X: Array, y: Array) -> Value:
    """The gradient is n times too large: you added up over the examples. The cost is a mean, so
    divide by n."""
    return mse_gradient(w, X, y) * len(y)


@exercise.mistake
def omits_factor_two(w: Array, X: Array, y: Array) -> Value:
    """This is half of the gradient. Differentiating a square brings down a 2, and this cost has
    no 1/2 in front to cancel it."""
    return mse_gradient(w, X, y) / 2


@exercise.mistake
def reverses_sign(w: Array, X: Array, y: Array) -> Value:
    """The sign is reversed. The gradient points uphill, so it uses prediction minus target. The
    minus sign belongs in the update step."""
    return -mse_gradient(w, X, y)


@exercise.mistake
def omits_two_over_n(w: Array, X: Array, y: Array) -> Value:
    """The direction is right, but the factor 2 / n is missing: 2 from the square, and 1 / n from
    the mean."""
    return X.T @ (X @ w - y)


@exercise.mistake
def divides_by_feature_count(w: Array, X: Array, y: Array) -> Value:
    """You divided by the number of features. The mean is over the examples: divide by len(y)."""
    return mse_gradient(w, X, y) * len(y) / len(w)
