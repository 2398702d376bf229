import numpy as np

from mlbook.exercises.authoring import Array, Cases, Function, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A descent that knows when it has arrived",
    level="core",
    points=2,
    minutes=12,
    lesson="gradient-descent",
    statement="""
    A tiny learning rate fooled the lesson's loop into stopping. Write one that looks at the
    gradient instead: `minimise(gradient, start, learning_rate, tol, max_iter)`.

    `gradient` is a function that takes a 1-D numpy array of coefficients and returns the gradient
    there. Begin at the array `start`, which holds integers or floats, and leave that array
    unchanged. Before each step, stop if the length of the gradient (`np.linalg.norm`) is at most
    `tol`. Take no more than `max_iter` steps. Both `tol` and `max_iter` may be 0. Return the pair
    `(w, steps)`: the final coefficients, and the number of steps taken, which may be 0.

    In this example, with `learning_rate = 0.25`, `tol = 6` and `max_iter = 100`, the descent visits
    10, 15 and 17.5, where the gradient has length 5:

    ```python
    def gradient(w):
        return 2 * (w - 20)

    start = np.array([0.0])
    minimise(gradient, start, 0.25, 6, 100)  # returns ([17.5], 3)
    ```
    """,
    hints=[
        "Keep `w` and a count of the steps. Each time round the loop, test first and step second.",
        "`w -= ...` changes the array in place, and so would change `start`. `w = w - ...` makes "
        "a new one.",
    ],
    explanation="""
    The test comes before the step, so a descent that starts at the minimum takes no steps.

    The length of the gradient does not depend on the learning rate. With a tiny rate this loop
    uses all of its `max_iter` steps, and the caller can see from the count that the work may be
    unfinished. Testing the length of the step would bring the old fault back, since a tiny rate
    makes every step short.

    The gradient does depend on the units of the cost. That is why the library compares it with
    its length at the start.
    """,
    forbid=["gradient_descent"],
)


@exercise.solution
def minimise(
    gradient: Function, start: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """Descend until the gradient's length is at most tol. Return (w, steps)."""
    start = np.asarray(start)
    w, steps = start, 0
    while steps < max_iter and np.linalg.norm(gradient(w)) > tol:
        w = w - learning_rate * gradient(w)
        steps += 1
    return w, steps


def compute_parabola_gradient(w: Array) -> Value:
    """2 * (w - 20)"""
    return 2 * (w - 20)


def compute_coupled_gradient(w: Array) -> Value:
    """[2 * w[0] + w[1], w[0] + 4 * w[1] - 7]"""
    return np.array([2 * w[0] + w[1], w[0] + 4 * w[1] - 7])


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield compute_parabola_gradient, np.array([0.0]), 0.25, 6.0, 100
    yield (
        compute_parabola_gradient,
        np.array([0.0]),
        0.25,
        10.0,
        100,
    )  # the length reaches tol exactly
    yield compute_parabola_gradient, np.array([20.0]), 0.25, 0.1, 100  # starts at the minimum
    yield compute_parabola_gradient, np.array([0.0]), 0.0001, 0.1, 20  # reaches max_iter
    yield compute_parabola_gradient, np.array([19.0]), 1.5, 0.1, 4  # diverging
    for learning_rate in (0.05, 0.2, 0.4):
        for tol, max_iter in ((0.5, 200), (0.01, 200), (0.01, 3)):
            yield (
                compute_coupled_gradient,
                rng.normal(0, 5, 2).round(1),
                learning_rate,
                tol,
                max_iter,
            )
    yield compute_parabola_gradient, np.array([1]), 0.25, 6, 100
    yield compute_parabola_gradient, np.array([20.0]), 0.25, 0.0, 5
    yield compute_parabola_gradient, np.array([3.0]), 0.25, 0.1, 0
    yield compute_parabola_gradient, np.array([19, 21, 19, 21]), 0.25, 1.5, 50  # other norms differ
    yield compute_coupled_gradient, np.array([3, -2]), 0.2, 1e-10, 500
    yield compute_coupled_gradient, np.array([4e6, -1e6]), 0.2, 0.01, 500


@exercise.mistake
def ascends_gradient(
    gradient: Function, start: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """Your loop climbs. The gradient points uphill, so subtract it."""
    return minimise(gradient, start, -learning_rate, tol, max_iter)


@exercise.mistake
def tests_step_length(
    gradient: Function, start: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """You stop when the step is short, which a tiny rate also causes. Test the gradient itself,
    before multiplying it by the learning rate."""
    return minimise(gradient, start, learning_rate, tol / learning_rate, max_iter)


@exercise.mistake
def tests_after_step(
    gradient: Function, start: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """You take one more step after the gradient has become short enough. Test before you step."""
    w, steps = minimise(gradient, start, learning_rate, tol, max_iter)
    return (w - learning_rate * gradient(w), steps + 1) if steps < max_iter else (w, steps)


@exercise.mistake
def returns_last_index(
    gradient: Function, start: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """At the limit your count is one short: range(max_iter) ends at max_iter - 1, but max_iter
    steps were taken."""
    w, steps = minimise(gradient, start, learning_rate, tol, max_iter)
    return w, min(steps, max_iter - 1)


@exercise.mistake
def exceeds_max_iter(
    gradient: Function, start: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """You take one step more than max_iter allows. Stop when the count reaches max_iter."""
    return minimise(gradient, start, learning_rate, tol, max_iter + 1)


@exercise.mistake
def excludes_tolerance(
    gradient: Function, start: Array, learning_rate: float, tol: float, max_iter: int
) -> Value:
    """You carry on when the length of the gradient equals tol. At most means <=."""
    return minimise(gradient, start, learning_rate, tol * (1 - 1e-12), max_iter)
