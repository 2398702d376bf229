import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A log loss that cannot overflow",
    level="core",
    points=2,
    minutes=12,
    lesson="logistic-regression",
    statement=r"""
    A colleague's training run reports a cost of infinity. One benign specimen had log-odds of 40,
    its probability was rounded to exactly 1, and the code took $\ln 0$. The true loss is about 40.

    Write `safe_log_loss(y_true, z)`. `y_true` is a non-empty numpy array of the integers 0 and 1,
    and `z` holds each example's log-odds of being positive, as integers or floats. Return the mean
    log loss, with natural logarithms. It must be right for any `z` from −1000 to 1000, so do not
    clip the probabilities.

    In this example, the losses are $\ln 2$ and 1000:

    ```python
    y_true = np.array([1, 0])
    z = np.array([0, 1000])
    safe_log_loss(y_true, z)  # returns about 500.3466
    ```
    """,
    hints=[
        r"Put $p = 1 / (1 + e^{-z})$ into $-\ln p$ and $-\ln(1 - p)$, and simplify until no $p$ "
        "is left.",
        r"A positive's loss is $\ln(1 + e^{-z})$, and a negative's is $\ln(1 + e^{z})$. The "
        "exponential can still overflow.",
        r"`np.logaddexp(a, b)` computes $\ln(e^a + e^b)$ without overflow, and $1 = e^0$.",
    ],
    explanation=r"""
    Both cases are $\ln(1 + e^u)$, where $u$ is the log-odds of the class that did not happen. When
    $u$ is large the 1 hardly matters, and the loss is almost exactly $u$. `np.logaddexp` takes
    advantage of that by computing $\max(u, 0) + \ln(1 + e^{-|u|})$, whose exponent is never
    positive.

    Clipping the probability also removes the infinity, but it gives every very bad prediction the
    same loss. The cost then fails to notice when such a prediction gets better or worse.
    """,
    forbid=["logistic_loss", "log_loss"],
)


@exercise.solution
def safe_log_loss(y_true: Array, z: Array) -> Value:
    """Return the mean log loss of the log-odds z."""
    y_true, z = np.asarray(y_true), np.asarray(z)
    wrong_class_log_odds = np.where(y_true == 1, -z, z)
    return np.mean(np.logaddexp(0, wrong_class_log_odds))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([1, 0]), np.array([2.0, -1.0])
    yield np.array([1, 0]), np.array([0.0, 1000.0])
    yield np.array([0, 1]), np.array([40.0, 1.0])
    yield np.array([1, 1]), np.array([-1000.0, 3.0])
    yield np.array([1, 0, 1]), np.array([1000.0, -1000.0, 0.5])
    for n in range(3, 23):
        yield rng.integers(0, 2, n), rng.normal(0, 3, n).round(1)
    yield np.array([1, 0, 1, 1]), np.array([2, -1, 0, 2])
    yield np.array([0, 0, 1]), np.array([-1000, 750, -750])
    yield np.array([0, 1]), np.array([-12.0, 14.0])  # a loss near 0
    yield np.array([0, 1]), np.array([6.0, -11.0])
    yield np.array([0, 1]), np.array([30.0, -35.0])


@exercise.mistake
def sums_losses(y_true: Array, z: Array) -> Value:
    """This is the sum of the losses. Return their mean."""
    return len(z) * safe_log_loss(y_true, z)


@exercise.mistake
def swaps_classes(y_true: Array, z: Array) -> Value:
    """The sign of z is the wrong way round. A positive with large log-odds should have a loss near
    0."""
    return safe_log_loss(y_true, -z)


@exercise.mistake
def computes_probabilities_first(y_true: Array, z: Array) -> Value:
    """You worked out p first. It rounds to exactly 0 or 1 when z is large, and the logarithm then
    fails. Work from z itself."""
    p = 1 / (1 + np.exp(-z))
    return -np.mean(y_true * np.log(p) + (1 - y_true) * np.log(1 - p))


@exercise.mistake
def overflows_exponential(y_true: Array, z: Array) -> Value:
    """Your formula is right on paper, but exp(1000) overflows to infinity. Try np.logaddexp."""
    return np.mean(np.log(1 + np.exp(np.where(y_true == 1, -z, z))))


@exercise.mistake
def clips_probabilities(y_true: Array, z: Array) -> Value:
    """Clipping the probability puts a ceiling on the loss, so very wrong predictions get too
    small a loss. Work from z itself."""
    p = np.clip(1 / (1 + np.exp(-z)), 1e-15, 1 - 1e-15)
    return -np.mean(y_true * np.log(p) + (1 - y_true) * np.log(1 - p))


@exercise.mistake
def overflows_shared_term(y_true: Array, z: Array) -> Value:
    """The form ln(1 + exp(z)) - y * z is right on paper, but exp(1000) overflows to infinity. Try
    np.logaddexp."""
    return np.mean(np.log(1 + np.exp(z)) - y_true * z)


@exercise.mistake
def uses_labels_as_signs(y_true: Array, z: Array) -> Value:
    """Multiplying z by the label works for labels of -1 and 1. Here a negative's label is 0, which
    makes the product 0 whatever z is."""
    return np.mean(np.logaddexp(0, -y_true * z))
