import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The Huber cost",
    level="core",
    points=2,
    minutes=8,
    lesson="loss-and-cost",
    statement=r"""
    The Huber loss of a residual $r = y - \hat y$ is $r^2 / 2$ when $|r| \le \delta$, and
    $\delta (|r| - \delta / 2)$ otherwise.

    Write `huber_cost(y_true, y_pred, delta)`, which returns one number: the mean Huber loss.
    `y_true` and `y_pred` are 1-D numpy arrays of the same length, with at least one example. They
    hold integers or floats, of any sign and size. `delta` is a positive number.

    In this example, with `delta = 2`, the losses are 0.5 and 8:

    ```python
    y_true = np.array([3, 3])
    y_pred = np.array([2, 8])
    huber_cost(y_true, y_pred, 2)  # returns 4.25
    ```
    """,
    hints=[
        "Both pieces depend only on the size of the residual, `np.abs(y_true - y_pred)`.",
        "An `if` cannot test a whole array. `np.where(condition, a, b)` takes each element from "
        "`a` where the condition holds, and from `b` elsewhere.",
    ],
    explanation=r"""
    Compute both pieces for every example, let `np.where` choose between them, and take the mean.

    At $|r| = \delta$ both pieces equal $\delta^2 / 2$ and both have slope $\delta$, so the loss has
    no jump and no corner. Beyond that point the slope stays at $\delta$, which is the hardest
    that any one example can pull.
    """,
    forbid=["huber_loss", "scipy.special.huber"],
    atol=0,
    equivalent_mutants={
        "abs_residuals <= delta -> abs_residuals < delta": "The two pieces are equal at delta.",
    },
)


@exercise.solution
def huber_cost(y_true: Array, y_pred: Array, delta: float) -> Value:
    """Return the mean Huber loss."""
    y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
    abs_residuals = np.abs(y_true - y_pred)
    return np.mean(
        np.where(abs_residuals <= delta, abs_residuals**2 / 2, delta * (abs_residuals - delta / 2))
    )


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([3.0, 3.0]), np.array([2.0, 8.0]), 2.0
    yield np.array([5.0]), np.array([2.0]), 3.0  # where the pieces meet
    yield np.array([1.0, 2.0]), np.array([1.0, 2.0]), 1.0
    for n in (2, 3, 6, 12):
        for delta in (0.5, 1.0, 2.5, 50.0):
            yield rng.normal(0, 3, n).round(1), rng.normal(0, 3, n).round(1), delta
    y_true, y_pred = np.array([3, 0, 3, -6, 1]), np.array([2, 5, 2, -6, -2])
    for scale in (1, 1e-9, 1e9):  # 1 keeps the integer dtype
        for delta in (1, 2.5, 3):
            yield y_true * scale, y_pred * scale, delta * scale
    yield y_true, y_pred + 0.25, 2


@exercise.mistake
def compares_signed_residual(y_true: Array, y_pred: Array, delta: float) -> Value:
    """Large negative residuals are still being squared. Compare the absolute value of the
    residual with delta."""
    residuals = y_true - y_pred
    return np.mean(
        np.where(residuals <= delta, residuals**2 / 2, delta * (np.abs(residuals) - delta / 2))
    )


@exercise.mistake
def omits_half(y_true: Array, y_pred: Array, delta: float) -> Value:
    """The squared piece lacks its factor of 1/2, so the two pieces do not meet."""
    abs_residuals = np.abs(y_true - y_pred)
    return np.mean(
        np.where(abs_residuals <= delta, abs_residuals**2, delta * (abs_residuals - delta / 2))
    )


@exercise.mistake
def omits_delta_factor(y_true: Array, y_pred: Array, delta: float) -> Value:
    """The straight piece has slope 1, which is right only when delta is 1. Multiply it by
    delta."""
    abs_residuals = np.abs(y_true - y_pred)
    return np.mean(
        np.where(abs_residuals <= delta, abs_residuals**2 / 2, abs_residuals - delta / 2)
    )


@exercise.mistake
def sums_losses(y_true: Array, y_pred: Array, delta: float) -> Value:
    """This is the sum of the losses. The cost is their mean."""
    return huber_cost(y_true, y_pred, delta) * len(y_true)


@exercise.mistake
def compares_squared_residual(y_true: Array, y_pred: Array, delta: float) -> Value:
    """You compare the squared residual with delta. The pieces meet where the absolute value of the
    residual is delta."""
    abs_residuals = np.abs(y_true - y_pred)
    return np.mean(
        np.where(
            abs_residuals**2 <= delta, abs_residuals**2 / 2, delta * (abs_residuals - delta / 2)
        )
    )
