import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Find the bugs in a descent loop",
    level="challenge",
    points=3,
    minutes=20,
    lesson="gradient-descent-many-features",
    statement=r"""
    A colleague's function fits $\hat y = kx + b$ by gradient descent on the MSE. It raises no
    error, and with a sensible learning rate it even ends near the right line. It has three bugs.
    Fix them, so that `trace_descent(x, y, learning_rate, tol, max_iter)` does the following.

    - It starts at $b = k = 0$, and each step is $w \leftarrow w - \eta \nabla J$ for $w = (b, k)$.
    - It stops after the first step that changes the cost by less than `tol`, or after `max_iter`
      steps. A descent that diverges therefore runs to the limit.
    - It returns the path as an array with a row `[b, k]` for the start and one for every step
      taken, the last included.

    `x` and `y` are 1-D numpy arrays of the same length, and hold integers or floats. `tol` may be
    0, and `max_iter` is at least 1.

    For example, with `learning_rate = 0.1`, `tol = 0.001` and `max_iter = 1`:

    ```python
    x = np.array([0, 1, 2])
    y = np.array([0, 6, 6])
    trace_descent(x, y, 0.1, 0.001, 1)
    # returns [[0, 0], [0.8, 1.2]]
    ```
    """,
    hints=[
        "Run the example and print the path. Why is the first row not `[0, 0]`?",
        "The example's intercept comes out right and its slope does not. At which point is each "
        "derivative computed?",
        "Try a learning rate of 2 with `max_iter = 5`. What is `before - after` when the cost "
        "rises?",
    ],
    explanation="""
    1. `path.append(w)` stores the array itself, and `+=` then changes it in place, so every row
       ends up showing the last point. Make a new array at each step.
    2. The slope's derivative was computed after the intercept had moved. A gradient is all the
       derivatives at one point, so compute the residuals once and update both together.
    3. `before - after` is negative when the cost rises, and so is below any tolerance. A diverging
       run stopped at once and looked like a quick success. Take the absolute value.

    On a well-behaved run, none of these spoils the final line. A step worked by hand and a rate
    that is too large on purpose expose all three.
    """,
    forbid=["gradient_descent"],
)


@exercise.stub
def trace_descent_with_bugs(
    x: Array, y: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """Return the path of a descent: a row [b, k] for the start and for every step."""
    w = np.zeros(2)
    path = [w]
    for _ in range(max_iter):
        before = np.mean((y - w[1] * x - w[0]) ** 2)
        w[0] += 2 * learning_rate * np.mean(y - w[1] * x - w[0])
        w[1] += 2 * learning_rate * np.mean((y - w[1] * x - w[0]) * x)
        path.append(w)
        after = np.mean((y - w[1] * x - w[0]) ** 2)
        if before - after < tol:
            break
    return np.array(path)


@exercise.solution
def trace_descent(x: Array, y: Array, learning_rate: float, tol: float, max_iter: int) -> Value:
    """Return the path of a descent: a row [b, k] for the start and for every step."""
    x, y = np.asarray(x), np.asarray(y)
    w = np.zeros(2)
    path = [w]
    for _ in range(max_iter):
        residuals = y - w[1] * x - w[0]
        before = np.mean(residuals**2)
        gradient = -2 * np.array([np.mean(residuals), np.mean(residuals * x)])
        w = w - learning_rate * gradient
        path.append(w)
        after = np.mean((y - w[1] * x - w[0]) ** 2)
        if abs(before - after) < tol:
            break
    return np.array(path)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0.0, 1.0, 2.0]), np.array([0.0, 6.0, 6.0]), 0.1, 0.001, 1
    for n in (3, 4, 6, 10):
        x = rng.uniform(0, 2, n).round(1)
        y = (2 * x + rng.normal(1, 1, n)).round(1)
        yield x, y, 0.1, 0.05, 50  # converges
        yield x, y, 0.02, 0.001, 3  # reaches the limit
        yield x, y, 2.0, 0.001, 2  # diverges
        yield x, y, 1.5, 0.001, 4
    x, y = np.array([2, -1, 0, 2]), np.array([-3, 4, 0, -5])
    yield x, y, 0.1, 0.05, 50
    yield x, y * 1e-5, 0.1, 5e-12, 50
    yield x, y * 1e5, 0.1, 5e8, 50
    yield x, y * 0, 0.1, 0.001, 3  # starts at the minimum
    yield x, y * 0, 0.1, 0.0, 3  # a change of 0 is not less than a tol of 0


def run_with_bugs(
    bugs: set[str], x: Array, y: Array, rate: float, tol: float, max_iter: int
) -> Value:
    """Run the loop with only some of its bugs left in."""
    b, k = 0.0, 0.0
    path = [(b, k)]
    for _ in range(max_iter):
        before = y - k * x - b
        b += 2 * rate * np.mean(before)
        k += 2 * rate * np.mean((y - k * x - b if "staggered" in bugs else before) * x)
        path.append((b, k))
        decrease = np.mean(before**2) - np.mean((y - k * x - b) ** 2)
        if (decrease if "signed" in bugs else abs(decrease)) < tol:
            break
    return [path[-1]] * len(path) if "shared" in bugs else path


@exercise.mistake
def aliases_rows(x: Array, y: Array, learning_rate: float, tol: float, max_iter: int) -> Value:
    """One bug is left: every row of your path is the same. The list holds one array many times,
    and += changes that array in place."""
    return run_with_bugs({"shared"}, x, y, learning_rate, tol, max_iter)


@exercise.mistake
def updates_sequentially(
    x: Array, y: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """One bug is left: the slope's derivative is computed after the intercept has moved. Compute
    both at the same point, and then update."""
    return run_with_bugs({"staggered"}, x, y, learning_rate, tol, max_iter)


@exercise.mistake
def stops_on_cost_increase(
    x: Array, y: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """One bug is left: the loop stops when the cost rises, as if it had converged. Compare the
    size of the change with tol."""
    return run_with_bugs({"signed"}, x, y, learning_rate, tol, max_iter)


@exercise.mistake
def fixes_only_aliasing(
    x: Array, y: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """The path is now recorded properly, and two bugs are left. Work the example's first step by
    hand, and then try a rate that makes the cost rise."""
    return run_with_bugs({"staggered", "signed"}, x, y, learning_rate, tol, max_iter)


@exercise.mistake
def fixes_only_update(x: Array, y: Array, learning_rate: float, tol: float, max_iter: int) -> Value:
    """The update is now right, and two bugs are left. Look at the first row of your path, and then
    try a rate that makes the cost rise."""
    return run_with_bugs({"shared", "signed"}, x, y, learning_rate, tol, max_iter)


@exercise.mistake
def fixes_only_stopping(
    x: Array, y: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """The stopping rule is now right, and two bugs are left. Look at the first row of your path,
    and then work the example's first step by hand."""
    return run_with_bugs({"shared", "staggered"}, x, y, learning_rate, tol, max_iter)


@exercise.mistake
def aliases_first_row(x: Array, y: Array, learning_rate: float, tol: float, max_iter: int) -> Value:
    """One bug is left: your first row shows the last point. You copy w at each step, but the start
    went into the list uncopied, and += changes it in place."""
    path = trace_descent(x, y, learning_rate, tol, max_iter)
    return [path[-1], *path[1:]]
