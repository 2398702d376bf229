import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Is the new forecast better?",
    level="challenge",
    points=3,
    minutes=15,
    lesson="comparing-models",
    statement="""
    A new model has a slightly lower Brier score than the old one on the validation set. Replacing
    the old one is a month's work, so you want an interval for the improvement.

    Write `brier_gain_interval(y_true, p_old, p_new, draws)`. The first three are numpy arrays of
    length $n$: the labels, 0 or 1, and each model's probabilities, which may be exactly 0 or 1. The
    random part of the bootstrap is done for you. Each row of the 2-D array `draws` is one resample,
    or draw: $n$ row indices, drawn with replacement. There is at least one draw, and two draws may
    be the same.

    For each draw, find the gain: the old model's Brier score minus the new model's, on the
    examples of that draw. Return the pair `(low, high)` of the 2.5th and 97.5th percentiles of the
    gains, as `np.percentile` computes them by default.

    In this example, the gains are 0.25, 0.125 and 0:

    ```python
    y_true = np.array([1, 0])
    p_old = np.array([0.5, 0.5])
    p_new = np.array([1.0, 0.5])
    draws = np.array([[0, 0], [0, 1], [1, 1]])
    brier_gain_interval(y_true, p_old, p_new, draws)
    # returns (0.00625, 0.24375)
    ```
    """,
    hints=[
        "The Brier score is `np.mean((p - y_true) ** 2)`.",
        "For one row of `draws`, index all three arrays with it. An example that is drawn twice "
        "counts twice.",
        "Subtract within each draw, and only then take `np.percentile(gains, [2.5, 97.5])`.",
    ],
    explanation="""
    The Brier score is a mean over examples, so the gain on a draw is the mean of each example's
    own gain. `gain[draws]` looks up all the draws at once.

    Subtracting within each draw is what makes the comparison sharp. A draw full of hard examples
    raises both scores, and that shared luck cancels. If the whole interval is above zero, the data
    favour the new model. Whether a gain of that size is worth a month is a separate question.
    """,
)


@exercise.solution
def brier_gain_interval(y_true: Array, p_old: Array, p_new: Array, draws: Array) -> Value:
    """Return a 95% bootstrap interval for the old Brier score minus the new one."""
    y_true, p_old, p_new, draws = map(np.asarray, (y_true, p_old, p_new, draws))
    gain = (p_old - y_true) ** 2 - (p_new - y_true) ** 2  # one for each example
    gains = gain[draws].mean(axis=1)  # one for each draw
    return np.percentile(gains, 2.5), np.percentile(gains, 97.5)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    draws = np.array([[0, 0], [0, 1], [1, 1]])
    yield np.array([1, 0]), np.array([0.5, 0.5]), np.array([1.0, 0.5]), draws
    yield np.array([1, 0]), np.array([0.9, 0.6]), np.array([0.9, 0.6]), draws  # the same model
    for n in range(3, 17):
        p_old, p_new = rng.random((2, n)).round(2)
        yield (rng.random(n) < p_new).astype(int), p_old, p_new, rng.integers(n, size=(2 * n, n))
    y_true, p_old = np.array([1, 0, 1]), np.array([0.8, 0.3, 0.4])
    draws = np.array([[0, 1, 1], [2, 2, 0], [0, 1, 1], [0, 1, 1], [1, 2, 0]])  # repeated draws
    yield y_true, p_old, np.array([0, 0, 1]), draws
    yield y_true, np.array([1, 1, 0]), np.array([0, 0, 1]), draws
    yield y_true, p_old, p_old + np.array([1e-5, 2e-5, -1e-5]), draws
    yield y_true, p_old, np.array([0.6, 0.5, 0.1]), draws[:1]


def compute_brier_scores(y_true: Array, p: Array, draws: Array) -> Value:
    return np.mean((p - y_true)[draws] ** 2, axis=1)


@exercise.mistake
def reverses_gain(y_true: Array, p_old: Array, p_new: Array, draws: Array) -> Value:
    """You subtracted the old score from the new. A lower Brier score is better, so the gain is old
    minus new."""
    return brier_gain_interval(y_true, p_new, p_old, draws)


@exercise.mistake
def subtracts_intervals(y_true: Array, p_old: Array, p_new: Array, draws: Array) -> Value:
    """You found an interval for each model and subtracted their ends. Subtract the two scores
    within each draw, and then take percentiles."""
    old, new = (
        np.percentile(compute_brier_scores(y_true, p, draws), [2.5, 97.5]) for p in (p_old, p_new)
    )
    return old - new


@exercise.mistake
def computes_90_percent_interval(y_true: Array, p_old: Array, p_new: Array, draws: Array) -> Value:
    """You cut 5% off each end, which leaves 90%. Cut 2.5% off each."""
    return np.percentile(
        compute_brier_scores(y_true, p_old, draws) - compute_brier_scores(y_true, p_new, draws),
        [5, 95],
    )


@exercise.mistake
def passes_fractions_to_percentile(
    y_true: Array, p_old: Array, p_new: Array, draws: Array
) -> Value:
    """You gave np.percentile shares, and it takes percentages. Ask for 2.5 and 97.5."""
    gains = compute_brier_scores(y_true, p_old, draws) - compute_brier_scores(y_true, p_new, draws)
    return np.percentile(gains, [0.025, 0.975])


@exercise.mistake
def averages_wrong_axis(y_true: Array, p_old: Array, p_new: Array, draws: Array) -> Value:
    """You averaged down the columns of draws. Each row is one draw, so average along axis=1."""
    return brier_gain_interval(y_true, p_old, p_new, draws.T)


@exercise.mistake
def sums_errors(y_true: Array, p_old: Array, p_new: Array, draws: Array) -> Value:
    """You added up the squared errors. The Brier score is their mean."""
    return np.multiply(brier_gain_interval(y_true, p_old, p_new, draws), len(y_true))
