import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The gradient of softmax regression",
    level="core",
    points=2,
    minutes=12,
    lesson="softmax",
    statement="""
    Write `compute_softmax_gradient(W, X, y)`, the gradient of the mean cross-entropy with respect
    to `W`. It has the shape of `W`.

    `X` is a numpy array of shape $(n, d + 1)$ whose first column is all ones. `W` has the shape
    $(d + 1, K)$, with a column for each class. `y` holds each example's class as a whole number
    from 0 to $K - 1$. As in a mini-batch, some classes may not occur in `y`. Scores may be anywhere
    from −1000 to 1000.

    ```python
    W = np.zeros((2, 2))
    X = np.array([[1, 2], [1, 4]])
    y = np.array([0, 0])
    compute_softmax_gradient(W, X, y)  # returns [[-0.5, 0.5], [-1.5, 1.5]]
    ```
    """,
    hints=[
        "The scores are `X @ W`. Subtract each row's largest before you take the exponential.",
        "`np.eye(K)[y]` is the one-hot matrix of the labels. Take K from the shape of `W`.",
    ],
    explanation=r"""
    The gradient is $X^\top (P - Y) / n$. Each row of $P$ and of $Y$ sums to 1, so each row of the
    gradient sums to zero. Descent that starts at zero therefore keeps each feature's coefficients
    summing to zero over the classes, which is the version that the library reports.
    """,
)


@exercise.solution
def compute_softmax_gradient(W: Array, X: Array, y: Array) -> Value:
    """Return the gradient of the mean cross-entropy, with the shape of W."""
    scores = X @ W
    exponentials = np.exp(scores - scores.max(axis=1, keepdims=True))
    P = exponentials / exponentials.sum(axis=1, keepdims=True)
    Y = np.eye(W.shape[1])[y]
    return X.T @ (P - Y) / len(y)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.zeros((2, 2)), np.array([[1, 2], [1, 4]]), np.array([0, 0])
    yield np.array([[2, 1, -1], [0, 0, 0]]), np.array([[1, -3]]), np.array([1])
    yield np.array([[0, 1, 0], [10, 10, -10]]), np.array([[1, 99], [1, -99]]), np.array([0, 1])
    yield np.array([[0, 1], [10, 10]]), np.array([[1, 99], [1, -99]]), np.array([0, 0])
    for row_count in range(2, 18):
        class_count, feature_count = 2 + row_count % 4, 1 + row_count % 3
        features = rng.normal(0, 2, (row_count, feature_count)).round(1)
        X = np.column_stack([np.ones(row_count), features])
        W = rng.normal(0, 1, (feature_count + 1, class_count)).round(1)
        yield W, X, rng.integers(0, class_count, row_count)


@exercise.mistake
def reverses_sign(W: Array, X: Array, y: Array) -> Value:
    """This points downhill. The gradient uses the prediction minus the truth, P - Y."""
    return -compute_softmax_gradient(W, X, y)


@exercise.mistake
def sums_examples(W: Array, X: Array, y: Array) -> Value:
    """This is the gradient of the total loss. Divide by the number of examples."""
    return compute_softmax_gradient(W, X, y) * len(y)


@exercise.mistake
def omits_shift(W: Array, X: Array, y: Array) -> Value:
    """A large score overflows the exponential. Subtract each row's largest score first."""
    exponentials = np.exp(X @ W)
    P = exponentials / exponentials.sum(axis=1, keepdims=True)
    return X.T @ (P - np.eye(W.shape[1])[y]) / len(y)


@exercise.mistake
def shifts_by_global_maximum(W: Array, X: Array, y: Array) -> Value:
    """You subtracted the largest score of the whole matrix, so a row of low scores underflows to
    0 / 0. Subtract each row's own largest score."""
    scores = X @ W
    exponentials = np.exp(scores - scores.max())
    P = exponentials / exponentials.sum(axis=1, keepdims=True)
    return X.T @ (P - np.eye(W.shape[1])[y]) / len(y)
