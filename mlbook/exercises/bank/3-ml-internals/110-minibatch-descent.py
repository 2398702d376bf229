import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Mini-batches with decay and momentum",
    level="core",
    points=2,
    minutes=15,
    lesson="sgd",
    statement=r"""
    Write `minibatch_descent(X, y, batch_size, rates, momentum)`, which trains the model `X @ w` on
    the MSE and returns the final `w` as a 1-D array. `X` is a numpy array of $n$ rows and $d$
    columns, and `y` holds the $n$ targets. Both hold integers or floats. There is no separate
    intercept. The rates and the momentum are 0 or more, and the rates need not fall.

    - Start with $w$ and the step $v$ both at $d$ zeros.
    - Run one epoch for each learning rate $\eta$ in the array `rates`, in order.
    - In each epoch, take the rows from the top, `batch_size` at a time. Any rows left over form a
      smaller last batch. Do not shuffle, so that your result can be checked.
    - For each batch, let $g$ be the gradient of the MSE on that batch alone. Then set
      $v \leftarrow \beta v - \eta g$ and $w \leftarrow w + v$, where $\beta$ is `momentum`. The
      step $v$ carries over from one epoch to the next.

    In this example, with `batch_size = 1` and `momentum = 0.5`, the steps are 2 and 4.6:

    ```python
    X = np.array([[1], [1]])
    y = np.array([10, 20])
    rates = np.array([0.1])
    minibatch_descent(X, y, 1, rates, 0.5)  # returns [6.6]
    ```
    """,
    hints=[
        "Use two loops: `for rate in rates`, and inside it "
        "`for start in range(0, len(y), batch_size)`.",
        "The slice `X[start : start + batch_size]` stops at the end of the table by itself.",
        "The gradient is `-2 * X_batch.T @ (y_batch - X_batch @ w) / len(y_batch)`.",
    ],
    explanation="""
    This is the heart of the library's `gradient_descent`. A `batch_size` of 1 makes it SGD, and a
    `batch_size` of at least the number of rows makes it batch descent. Falling `rates` are decay.

    Dividing by the true length of each batch keeps every gradient on the same scale. The step
    lives outside both loops, because the end of an epoch is only book-keeping and the descent is
    still travelling the same way. For real use, add a shuffle at the top of each epoch.
    """,
    forbid=["gradient_descent"],
)


@exercise.solution
def minibatch_descent(X: Array, y: Array, batch_size: int, rates: Array, momentum: float) -> Value:
    """Return the coefficients after one epoch at each of the rates."""
    X, y, rates = map(np.asarray, (X, y, rates))
    w, v = np.zeros(X.shape[1]), np.zeros(X.shape[1])
    for rate in rates:
        for start in range(0, len(y), batch_size):
            X_batch, y_batch = X[start : start + batch_size], y[start : start + batch_size]
            gradient = -2 * X_batch.T @ (y_batch - X_batch @ w) / len(y_batch)
            v = momentum * v - rate * gradient
            w = w + v
    return w


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.ones((2, 1)), np.array([10.0, 20.0]), 1, np.array([0.1]), 0.5
    for n, d, batch_size in ((3, 1, 2), (4, 2, 1), (4, 2, 4), (3, 2, 8), (6, 3, 2), (11, 2, 4)):
        X, y = rng.normal(size=(n, d)).round(1), rng.normal(2, 3, n).round(1)
        yield X, y, batch_size, np.array([0.1]), 0.0
        yield X, y, batch_size, np.array([0.1, 0.1]), 0.5
        yield X, y, batch_size, np.array([0.12, 0.06, 0.04]), 0.8
    X, y = np.array([[1, 2], [1, -3], [1, 2], [0, 0], [2, 1]]), np.array([1, 0, 3, -2, 6])
    yield X, y, 2, np.array([0.02, 0.0, 0.05]), 0.5
    yield X, y, 3, np.array([0.05, 0.02]), 0
    yield X * 1e-3, y, 2, np.array([1e-2, 1e-2]), 0.9
    yield X * 1e3, y * 1e6, 2, np.array([5e-8, 2e-8]), 0.9


def run_with_bug(
    bug: str, X: Array, y: Array, batch_size: int, rates: Array, momentum: float
) -> Value:
    """Run the descent with the named `bug`."""
    w, v = np.zeros(X.shape[1]), np.zeros(X.shape[1])
    end = len(y) - len(y) % batch_size if bug == "drop_last" else len(y)
    for rate in rates:
        if bug == "restarted":
            v = np.zeros_like(w)
        for start in range(0, end, batch_size):
            X_batch, y_batch = X[start : start + batch_size], y[start : start + batch_size]
            divisor = {"batch_size": batch_size, "row_count": len(y)}.get(bug, len(y_batch))
            v = momentum * v + 2 * rate * X_batch.T @ (y_batch - X_batch @ w) / divisor
            w = w + v
    return w


@exercise.mistake
def drops_last_batch(X: Array, y: Array, batch_size: int, rates: Array, momentum: float) -> Value:
    """You skip the rows that do not fill a batch. They make a smaller last batch, which gives a
    step too."""
    return run_with_bug("drop_last", X, y, batch_size, rates, momentum)


@exercise.mistake
def divides_by_batch_size(
    X: Array, y: Array, batch_size: int, rates: Array, momentum: float
) -> Value:
    """You divide the short last batch by batch_size. Average over the rows that the batch really
    has."""
    return run_with_bug("batch_size", X, y, batch_size, rates, momentum)


@exercise.mistake
def divides_by_row_count(
    X: Array, y: Array, batch_size: int, rates: Array, momentum: float
) -> Value:
    """Your steps are too short, because you divide by the number of rows in the whole table.
    Average over the batch."""
    return run_with_bug("row_count", X, y, batch_size, rates, momentum)


@exercise.mistake
def resets_momentum(X: Array, y: Array, batch_size: int, rates: Array, momentum: float) -> Value:
    """Your v goes back to zero in each epoch. Set it to zero once, before both loops."""
    return run_with_bug("restarted", X, y, batch_size, rates, momentum)


@exercise.mistake
def uses_first_rate(X: Array, y: Array, batch_size: int, rates: Array, momentum: float) -> Value:
    """You use the first rate throughout. Each epoch has its own entry in rates."""
    return minibatch_descent(X, y, batch_size, np.full(len(rates), rates[0]), momentum)


@exercise.mistake
def omits_factor_two(X: Array, y: Array, batch_size: int, rates: Array, momentum: float) -> Value:
    """Your gradient is half of what it should be. Differentiating a square brings down a 2."""
    return minibatch_descent(X, y, batch_size, rates / 2, momentum)
