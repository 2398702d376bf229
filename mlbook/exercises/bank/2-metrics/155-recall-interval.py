import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="An interval for recall",
    level="core",
    points=2,
    minutes=10,
    lesson="comparing-models",
    statement="""
    A screening test has been tried on few ill patients, and you want to say how well its recall
    is known.

    Write `compute_recall_interval(y_true, y_pred, resamples)`. The first two are numpy arrays of
    $n$ 0s and 1s. The random part of the bootstrap is done for you: each row of the 2-D array
    `resamples` holds $n$ row indices, drawn with replacement.

    Compute the recall on each resample. Skip any resample that has no positives, since its recall
    is undefined; at least one resample has some. Return the pair `(low, high)` of the 2.5th and
    97.5th percentiles of the recalls, as `np.percentile` computes them by default.

    ```python
    y_true, y_pred = np.array([1, 1, 0]), np.array([1, 0, 0])
    resamples = np.array([[0, 0, 2], [2, 2, 2], [0, 1, 2]])
    # The recalls are 1, undefined and 0.5.
    compute_recall_interval(y_true, y_pred, resamples)  # returns (0.5125, 0.9875)
    ```
    """,
    hints=[
        "For one row of `resamples`, index both arrays with it.",
        "The number of positives changes from one resample to the next. Count it each time.",
    ],
    explanation="""
    Each resample is treated as a validation set of its own, with its own numerator and denominator.
    Counting an undefined recall as 0 would drag the lower end down for no reason. If many resamples
    have no positives, the sample has too few positives for the bootstrap, and a Wilson interval is
    better.
    """,
    forbid=["bootstrap_interval"],
)


@exercise.solution
def compute_recall_interval(y_true: Array, y_pred: Array, resamples: Array) -> Value:
    """Return a 95% bootstrap interval for the recall."""
    positive_counts = y_true[resamples].sum(axis=1)
    tp_counts = (y_true * y_pred)[resamples].sum(axis=1)
    is_defined = positive_counts > 0
    return tuple(np.percentile(tp_counts[is_defined] / positive_counts[is_defined], [2.5, 97.5]))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([1, 1, 0]), np.array([1, 0, 0]), np.array([[0, 0, 2], [2, 2, 2], [0, 1, 2]])
    yield np.array([1, 0]), np.array([0, 0]), np.array([[0, 1]])  # No predicted positives.
    for row_count in range(6, 36, 2):
        y_true = rng.permutation(np.append([1, 1], rng.binomial(1, 0.4, row_count - 2)))
        y_pred = rng.binomial(1, 0.3 + 0.3 * y_true)
        yield y_true, y_pred, rng.integers(row_count, size=(row_count, row_count))


@exercise.mistake
def counts_undefined_as_zero(y_true: Array, y_pred: Array, resamples: Array) -> Value:
    """You gave a recall of 0 to a resample with no positives. Skip that resample."""
    positive_counts = np.maximum(y_true[resamples].sum(axis=1), 1)
    return np.percentile((y_true * y_pred)[resamples].sum(axis=1) / positive_counts, [2.5, 97.5])


@exercise.mistake
def reuses_denominator(y_true: Array, y_pred: Array, resamples: Array) -> Value:
    """You divided by the number of positives in the original set. Count them in each resample."""
    return np.percentile((y_true * y_pred)[resamples].sum(axis=1) / y_true.sum(), [2.5, 97.5])


@exercise.mistake
def measures_accuracy(y_true: Array, y_pred: Array, resamples: Array) -> Value:
    """This is the interval for accuracy. Recall looks only at the positives."""
    return np.percentile((y_true == y_pred)[resamples].mean(axis=1), [2.5, 97.5])
