import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Train a logistic regression",
    level="core",
    points=2,
    minutes=12,
    lesson="logistic-regression",
    statement="""
    Put the whole model together, from the features to the fitted coefficients.

    Write `train_logistic(X, y, learning_rate, steps)`. `X` is a numpy array of integers or floats,
    of shape $(n, d)$, with no column of ones, and `y` holds $n$ labels, each 0 or 1 and perhaps all
    the same. Start with the intercept and every coefficient at zero. Take exactly `steps` steps (1
    or more) of batch gradient descent on the mean log loss, with no penalty. In each step, update
    the intercept and the coefficients together, from the same probabilities.

    Return one array of $d + 1$ numbers: the intercept first, and then the coefficients.

    For example, with a rate of 1 and one step:

    ```python
    X = np.array([[0], [2]])
    y = np.array([0, 1])
    train_logistic(X, y, 1, 1)  # returns [0, 0.5]
    ```
    """,
    hints=[
        "`np.column_stack([np.ones(len(y)), X])` lets you treat the intercept as one more "
        "coefficient.",
        "Each step needs fresh probabilities: the sigmoid of the matrix times the current "
        "coefficients.",
        r"The gradient is $X^\top (p - y) / n$, where $X$ includes the column of ones.",
    ],
    explanation="""
    This is the loop of chapter 3 with one new line, the sigmoid. Use the linear sum itself as `p`,
    and the loop fits a linear regression by least squares.

    The intercept's derivative is the mean of $p - y$, which is zero at the minimum. So a trained
    logistic regression predicts, on average over its training set, exactly the share of positives
    that it saw.
    """,
    forbid=["LogisticRegression", "gradient_descent"],
)


@exercise.solution
def train_logistic(X: Array, y: Array, learning_rate: float, steps: int) -> Value:
    """Return [intercept, *coefficients] after the given number of steps from zero."""
    design_matrix = np.column_stack([np.ones(len(y)), X])
    w = np.zeros(design_matrix.shape[1])
    for _ in range(steps):
        p = 1 / (1 + np.exp(-design_matrix @ w))
        w = w - learning_rate * design_matrix.T @ (p - y) / len(y)
    return w


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([[0.0], [2.0]]), np.array([0, 1]), 1.0, 1
    yield np.array([[0.0], [2.0]]), np.array([0, 1]), 1.0, 2
    yield np.array([[1.0], [-1.0], [2.0]]), np.array([1, 1, 0]), 0.5, 1
    for n in range(4, 18):
        X = rng.normal(0, 1, (n, 1 + n % 3)).round(1)
        yield X, rng.integers(0, 2, n), int(rng.integers(1, 6)) / 10, n
    X, y = np.array([[1, 2], [0, -3], [1, 2], [0, 0], [4, 1]]), np.array([1, 0, 0, 1, 1])
    yield X, y, 1, 3
    yield X, np.ones_like(y), 0.3, 4
    yield X, y, 1e-6, 40  # every step is tiny
    yield X * 1e-3, y, 0.5, 5
    yield X * 100.0, y, 1e-4, 5


@exercise.mistake
def sums_gradient(X: Array, y: Array, learning_rate: float, steps: int) -> Value:
    """Your steps are n times too long. The cost is a mean, so divide the gradient by n."""
    return train_logistic(X, y, learning_rate * len(y), steps)


@exercise.mistake
def ascends_gradient(X: Array, y: Array, learning_rate: float, steps: int) -> Value:
    """You are climbing the cost. The gradient uses p - y, and each step subtracts it."""
    return train_logistic(X, y, -learning_rate, steps)


@exercise.mistake
def puts_intercept_last(X: Array, y: Array, learning_rate: float, steps: int) -> Value:
    """The numbers are right, but the intercept is last. Put it first."""
    return np.roll(train_logistic(X, y, learning_rate, steps), -1)


@exercise.mistake
def reuses_probabilities(X: Array, y: Array, learning_rate: float, steps: int) -> Value:
    """Every one of your steps is the same as the first. Work out the probabilities again inside the
    loop."""
    return steps * train_logistic(X, y, learning_rate, 1)


@exercise.mistake
def doubles_gradient(X: Array, y: Array, learning_rate: float, steps: int) -> Value:
    """Your steps are twice as long as they should be. The 2 belongs to the squared loss, and the
    gradient of the log loss has none."""
    return train_logistic(X, y, 2 * learning_rate, steps)


@exercise.mistake
def omits_last_step(X: Array, y: Array, learning_rate: float, steps: int) -> Value:
    """You take one step too few. range(steps) goes round exactly steps times."""
    return train_logistic(X, y, learning_rate, steps - 1)


@exercise.mistake
def omits_sigmoid(X: Array, y: Array, learning_rate: float, steps: int) -> Value:
    """You compare the labels with the log-odds. Apply the sigmoid first, to get probabilities."""
    A = np.column_stack([np.ones(len(y)), X])
    w = np.zeros(A.shape[1])
    for _ in range(steps):
        w = w - learning_rate * A.T @ (A @ w - y) / len(y)
    return w
