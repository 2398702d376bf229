import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A point on the validation curve",
    level="core",
    points=2,
    minutes=10,
    lesson="overfitting",
    statement="""
    Write `compute_polynomial_errors(x_train, y_train, x_new, y_new, degree)`. Fit a polynomial of
    the given degree, with an intercept, to the training points by least squares. Return its MSE on
    the training points, and then its MSE on the new points.

    The first four arguments are 1-D numpy arrays. `degree` is 0 or more, and is less than the
    number of distinct values in `x_train`. You may use `np.vander` and `np.linalg.lstsq`, as the
    lesson does.

    ```python
    x_train, y_train = np.array([0, 1, 2]), np.array([5, 5, 9])
    x_new, y_new = np.array([0, 1, 2]), np.array([3, 7, 7])
    compute_polynomial_errors(x_train, y_train, x_new, y_new, 2)  # returns (0, 4)
    ```
    """,
    hints=[
        "A polynomial of degree `d` has `d + 1` coefficients. `np.vander(x, d + 1)` makes its "
        "columns.",
        "Fit once, to the training points, and use those coefficients for both errors.",
    ],
    explanation="""
    Calling this for each degree gives a validation curve. The first result cannot rise with the
    degree, so only the second can choose one.
    """,
)


@exercise.solution
def compute_polynomial_errors(
    x_train: Array, y_train: Array, x_new: Array, y_new: Array, degree: int
) -> Value:
    """Return the training MSE and the validation MSE of a least-squares polynomial."""
    X_train, X_new = np.vander(x_train, degree + 1), np.vander(x_new, degree + 1)
    w = np.linalg.lstsq(X_train, y_train, rcond=None)[0]
    return np.mean((y_train - X_train @ w) ** 2), np.mean((y_new - X_new @ w) ** 2)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0, 1, 2]), np.array([5, 5, 9]), np.array([0, 1, 2]), np.array([3, 7, 7]), 1
    yield np.array([2, -1, 0, 2]), np.array([1, 0, -4, 3]), np.array([3]), np.array([2]), 2
    for degree in range(5):
        for row_count, scale in [(7, 1), (15, 1000)]:
            x = rng.permutation(np.linspace(-2, 2, row_count + 5)).round(2)
            y = scale * (np.sin(x) + rng.normal(0, 0.5, len(x))).round(2)
            yield x[5:], y[5:], x[:5], y[:5], degree


@exercise.mistake
def returns_rmse(x_train: Array, y_train: Array, x_new: Array, y_new: Array, degree: int) -> Value:
    """These are RMSEs. Leave out the square root."""
    return np.sqrt(compute_polynomial_errors(x_train, y_train, x_new, y_new, degree))


@exercise.mistake
def refits_on_new_points(
    x_train: Array, y_train: Array, x_new: Array, y_new: Array, degree: int
) -> Value:
    """You fitted a second polynomial to the new points. Use the coefficients from the training
    points."""
    return tuple(
        compute_polynomial_errors(x, y, x, y, degree)[0]
        for x, y in [(x_train, y_train), (x_new, y_new)]
    )


@exercise.mistake
def omits_highest_power(
    x_train: Array, y_train: Array, x_new: Array, y_new: Array, degree: int
) -> Value:
    """Your polynomial is one degree too low. With the intercept, it needs degree + 1 columns."""
    return compute_polynomial_errors(x_train, y_train, x_new, y_new, degree - 1)
