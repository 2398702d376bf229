import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A softmax for a whole table",
    level="challenge",
    points=3,
    minutes=20,
    lesson="softmax",
    statement=r"""
    Training needs the cost as well as the probabilities, for every example at once. Both must
    stay finite when the scores differ so much that a probability rounds to 0.

    Write `softmax_with_cost(Z, y)`. `Z` is a numpy array of shape $(n, K)$, with a row of $K$
    scores for each example, as integers or floats. `y` holds each example's true class, an integer
    from 0 to $K - 1$. Return the pair `(P, cost)`. `P` has the shape of `Z`, and each of its rows
    is the softmax of that row of `Z`. The `cost` is the mean over the examples of $-\ln p$, where
    $p$ is the probability of the true class.

    Both must be right for any scores from −1000 to 1000. The cost must stay finite and accurate
    even where $p$ rounds to 0. Leave `Z` unchanged.

    In this example, the two losses are $\ln 2$ and 1000:

    ```python
    Z = np.array([[0, 0], [1000, 0]])
    y = np.array([0, 1])
    softmax_with_cost(Z, y)
    # returns about ([[0.5, 0.5], [1, 0]], 500.3466)
    ```
    """,
    hints=[
        "Adding the same number to every score in a row does not change its softmax. Which "
        "number would make every exponent zero or less?",
        "`Z.max(axis=1, keepdims=True)` has the shape (n, 1), so it can be subtracted from `Z` "
        "row by row. Sum in the same way.",
        r"Find the logarithms first: $\ln p_k = z_k - \ln \sum_j e^{z_j}$, with the shifted "
        "scores. `A[np.arange(n), y]` picks one entry from each row of `A`.",
    ],
    explanation="""
    Subtracting a row's largest score multiplies the top and the bottom of the softmax by the same
    number, so nothing changes on paper. In the computer, every exponential is now at most 1, and
    one of them is exactly 1. The total can neither overflow nor vanish.

    A single probability can still round to 0, so the cost must not be computed from `P`. Working
    out the logarithms first, and getting `P` from them, is known as the log-sum-exp trick.
    """,
    forbid=["softmax", "log_loss", "scipy.special.softmax", "scipy.special.log_softmax"],
)


@exercise.solution
def softmax_with_cost(Z: Array, y: Array) -> Value:
    """Return the softmax of each row of Z, and the mean log loss of the classes y."""
    Z, y = np.asarray(Z), np.asarray(y)
    shifted = Z - Z.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return np.exp(log_p), -np.mean(log_p[np.arange(len(y)), y])


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([[2.0, 1.0], [0.0, 3.0]]), np.array([0, 0])
    yield np.array([[0.0, 0.0], [1000.0, 0.0]]), np.array([0, 1])
    yield np.array([[1000.0, 999.0], [-1000.0, -998.0]]), np.array([1, 0])
    yield np.array([[2.0, 1.0, -1.0]]), np.array([2])
    for n in range(2, 18):
        class_count = 2 + n % 4
        yield rng.normal(0, 3, (n, class_count)).round(1), rng.integers(0, class_count, n)
    yield np.array([[2, 2, -1], [0, 3, 1], [2, 2, -1]]), np.array([1, 1, 2])
    yield np.array([[-1000, 1000, 1000], [-900, -900, -900]]), np.array([0, 2])
    yield np.array([[1e-4, 0.0], [14.0, 0.0]]), np.array([1, 0])
    yield np.array([[0.0, 14.0, 1.0, -30.0]]), np.array([1])  # a cost near 0


def normalise_exponentials(exponentials: Array, y: Array) -> Value:
    P = exponentials / exponentials.sum(axis=1, keepdims=True)
    return P, -np.mean(np.log(P[np.arange(len(y)), y]))


@exercise.mistake
def skips_shift(Z: Array, y: Array) -> Value:
    """exp(1000) overflows, and infinity over infinity is NaN. Subtract each row's largest score
    before you take the exponential."""
    return normalise_exponentials(np.exp(Z), y)


@exercise.mistake
def takes_log_of_probabilities(Z: Array, y: Array) -> Value:
    """Your probabilities are right, but one has rounded to 0 and its logarithm is infinite. Work
    out the logarithms from the shifted scores."""
    return normalise_exponentials(np.exp(Z - Z.max(axis=1, keepdims=True)), y)


@exercise.mistake
def shifts_by_global_maximum(Z: Array, y: Array) -> Value:
    """You subtracted the largest score in the whole table, so a row of low scores becomes 0 / 0.
    Shift each row by its own largest score."""
    return normalise_exponentials(np.exp(Z - Z.max()), y)


@exercise.mistake
def sums_losses(Z: Array, y: Array) -> Value:
    """Your cost is the sum of the losses. Return their mean."""
    P, cost = softmax_with_cost(Z, y)
    return P, cost * len(y)


@exercise.mistake
def selects_whole_columns(Z: Array, y: Array) -> Value:
    """Your probabilities are right, but [:, y] picks whole columns. [np.arange(n), y] picks one
    entry from each row."""
    P = softmax_with_cost(Z, y)[0]
    return P, np.mean([softmax_with_cost(Z, np.full(len(y), label))[1] for label in y])


@exercise.mistake
def takes_log_of_zero_total(Z: Array, y: Array) -> Value:
    """Shifting the whole table by one number leaves a row of low scores with a total of 0. Shift
    each row by its own largest score."""
    shifted = Z - Z.max()
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return np.exp(log_p), -np.mean(log_p[np.arange(len(y)), y])
