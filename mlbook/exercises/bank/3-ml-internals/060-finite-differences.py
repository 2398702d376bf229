import numpy as np

from mlbook.exercises.authoring import Array, Cases, Function, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A gradient with no calculus",
    level="core",
    points=2,
    minutes=10,
    lesson="gradient-descent-many-features",
    statement="""
    Build the tool that checks a gradient. Write `finite_differences(cost, w, h)`, where `cost` is
    a function that takes a 1-D numpy array of coefficients and returns a number, `w` is such an
    array of floats, and `h` is a positive number.

    For each coefficient in turn, evaluate the cost with that coefficient raised by `h`, and again
    with it lowered by `h`, holding the others at their values in `w`. Divide the first result minus
    the second by `2 * h`. Return these estimates as a 1-D array as long as `w`, and leave `w` as
    you found it.

    For example:

    ```python
    def cost(w):
        return w[0] ** 2 + w[0] * w[1]

    w = np.array([1.0, 3.0])
    finite_differences(cost, w, 0.1)  # returns [5, 1]
    ```
    """,
    hints=[
        "Loop over the indices `j`. For each, make an array of zeros with `h` at index `j`.",
        "`w + offset` and `w - offset` are new arrays. `moved = w` is only a second name for `w`, "
        "so changing `moved` would change `w` too.",
    ],
    explanation="""
    A partial derivative changes one coefficient and holds the others still, so each estimate
    needs its own offset and starts again from `w`.

    A central difference is more accurate than a one-sided one, because the curvature of the cost
    affects both sides alike and cancels. For a squared loss on a linear model, the estimate is
    exact apart from rounding. Even so, do not make `h` tiny: the two costs then agree in nearly
    all their digits, and their difference is mostly rounding error.
    """,
    forbid=["numerical_gradient"],
)


@exercise.solution
def finite_differences(cost: Function, w: Array, h: float) -> Value:
    """Estimate the gradient of cost at w, by central differences with the step h."""
    estimates = np.zeros(len(w))
    for j in range(len(w)):
        offset = np.zeros(len(w))
        offset[j] = h
        estimates[j] = (cost(w + offset) - cost(w - offset)) / (2 * h)
    return estimates


def compute_quadratic(w: Array) -> Value:
    """w[0] ** 2 + w[0] * w[1]"""
    return w[0] ** 2 + w[0] * w[1]


def compute_squared_sum(w: Array) -> Value:
    """(sum(w) - 1) ** 2"""
    return (np.sum(w) - 1) ** 2


def sum_fourth_powers(w: Array) -> Value:
    """sum(w ** 4)"""
    return np.sum(w**4)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield compute_quadratic, np.array([1.0, 3.0]), 0.1
    for d in (1, 2, 3, 5):
        for cost in (compute_squared_sum, sum_fourth_powers):
            for h in (0.5, 0.01):
                yield cost, rng.normal(0, 2, d).round(1), h
    for w in ([0.0, 0.0], [2.0, 2.0], [-300.0, 700.0], [1e-3, -2e-3]):
        yield compute_quadratic, np.array(w), 0.01
    yield sum_fourth_powers, np.array([1.0, 0.0, 1.0, -2.0]), 3  # h is an integer
    yield sum_fourth_powers, np.array([0.02, -0.01]), 1e-5


@exercise.mistake
def divides_by_h(cost: Function, w: Array, h: float) -> Value:
    """Your estimates are twice what they should be. The two points are 2 * h apart, so divide by
    that."""
    return 2 * finite_differences(cost, w, h)


@exercise.mistake
def omits_parentheses(cost: Function, w: Array, h: float) -> Value:
    """You divided by 2 and then multiplied by h. Python needs the brackets in / (2 * h)."""
    return finite_differences(cost, w, h) * h**2


@exercise.mistake
def uses_forward_difference(cost: Function, w: Array, h: float) -> Value:
    """This one-sided difference is less accurate. Compare the cost at h above with the cost
    at h below."""
    return [(cost(w + offset) - cost(w)) / h for offset in h * np.eye(len(w))]


@exercise.mistake
def perturbs_all_coefficients(cost: Function, w: Array, h: float) -> Value:
    """You changed all the coefficients at once. Move one at a time, and hold the others still."""
    return np.full(len(w), (cost(w + h) - cost(w - h)) / (2 * h))
