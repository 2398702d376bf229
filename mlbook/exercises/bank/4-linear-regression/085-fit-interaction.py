import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A slope for each group",
    level="core",
    points=2,
    minutes=10,
    lesson="multiple-regression",
    statement=r"""
    A shop wants to know whether warm weather lifts its sales more at weekends than on weekdays.

    Write `fit_interaction(x, group, y)`. It fits $\hat y = b + w_1 x + w_2 g + w_3 \, x g$ by least
    squares, where $g$ is `group`, and returns the array `[b, w1, w2, w3]`. The arguments are 1-D
    numpy arrays of the same length. `group` holds 0s and 1s, and each group has at least two
    different values of `x`. Do not centre `x`.

    ```python
    x = np.array([0, 1, 0, 1])
    group = np.array([0, 0, 1, 1])
    y = np.array([1, 3, 5, 10])
    fit_interaction(x, group, y)  # returns about [1.0, 2.0, 4.0, 3.0]
    ```
    """,
    hints=[
        "Build a design matrix with four columns, in the order of the coefficients.",
        "The columns are ones, `x`, `group` and `x * group`. Then solve the normal equations.",
    ],
    explanation="""
    The product is one more column, and the normal equations do the rest. The fit is the same as a
    separate line for each group: $b$ and $w_1$ are the intercept and slope of group 0, and $w_2$
    and $w_3$ are what you add to them for group 1.
    """,
    forbid=["LinearRegression"],
)


@exercise.solution
def fit_interaction(x: Array, group: Array, y: Array) -> Value:
    """Return the least-squares coefficients [b, w1, w2, w3]."""
    X = np.column_stack([np.ones(len(x)), x, group, x * group])
    return np.linalg.solve(X.T @ X, X.T @ y)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1]), np.array([1, 3, 5, 10])
    yield np.array([2, -1, 0, 2, 2]), np.array([1, 0, 1, 0, 1]), np.array([4, 1, -3, 0, 7])
    for row_count in range(6, 22):
        group = rng.permutation(np.arange(row_count) % 3 == 0).astype(int)
        x = rng.permutation(row_count) / 2 - 2
        y = (3 + x + group * (2 - 3 * x) + rng.normal(0, 2, row_count)).round(1)
        yield x, group, y * (1000 if row_count % 4 == 0 else 1)


@exercise.mistake
def returns_two_lines(x: Array, group: Array, y: Array) -> Value:
    """Your last two numbers are the intercept and slope of group 1. w2 and w3 are its differences
    from group 0."""
    b, w1, w2, w3 = fit_interaction(x, group, y)
    return np.array([b, w1, b + w2, w1 + w3])


@exercise.mistake
def swaps_reference(x: Array, group: Array, y: Array) -> Value:
    """You made group 1 the reference. b and w1 describe the rows where group is 0."""
    return fit_interaction(x, 1 - group, y)


@exercise.mistake
def centres_feature(x: Array, group: Array, y: Array) -> Value:
    """You centred x, which changes b and w2. Use x as it is given."""
    return fit_interaction(x - x.mean(), group, y)
