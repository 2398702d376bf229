import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Errors at each threshold",
    level="core",
    points=2,
    minutes=8,
    lesson="confusion-matrix",
    statement="""
    Your manager will choose the threshold, and has asked to see what each candidate would do.

    Write `errors_by_threshold(y_true, scores, thresholds)`. `y_true` is a non-empty numpy array of
    the integers 0 and 1, and `scores` has one score for each example. `thresholds` is an array of
    one or more thresholds, in any order and perhaps with repeats. Scores and thresholds may be
    integers or floats, of any sign and size. An example is predicted positive when its score is at
    or above the threshold.

    Return a list with one pair `[false alarms, misses]` for each threshold, in the order given.

    For example:

    ```python
    y_true = np.array([0, 1, 0, 1])
    scores = np.array([0.1, 0.4, 0.6, 0.9])
    thresholds = np.array([0.4, 0.7, 0.95])
    errors_by_threshold(y_true, scores, thresholds)
    # returns [[1, 0], [0, 1], [0, 2]]
    ```
    """,
    hints=[
        "Loop over the thresholds. `scores >= threshold` is `True` for each example that gets a "
        "warning.",
        "A false alarm is a negative at or above the threshold. A miss is a positive below it.",
    ],
    explanation="""
    Splitting the scores by class first makes the picture of the lesson into code. The false alarms
    are the part of the negatives' histogram from the threshold up, and the misses are the part of
    the positives' histogram below it.

    The two comparisons, `>=` and `<`, must be exact opposites. Otherwise a score that equals the
    threshold is treated as a warning in one count and as silence in the other.
    """,
    forbid=["confusion_matrix", "count_label_pairs", "count_binary_outcomes"],
)


@exercise.solution
def errors_by_threshold(y_true: Array, scores: Array, thresholds: Array) -> Value:
    """Return [false alarms, misses] for each threshold."""
    y_true, scores, thresholds = map(np.asarray, (y_true, scores, thresholds))
    negatives, positives = scores[y_true == 0], scores[y_true == 1]
    return [
        [np.sum(negatives >= threshold), np.sum(positives < threshold)] for threshold in thresholds
    ]


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0, 1, 0, 1]), np.array([0.1, 0.4, 0.6, 0.9]), np.array([0.4, 0.7, 0.95])
    yield np.array([0, 0, 1]), np.array([0.5, 0.5, 0.5]), np.array([0.5])
    yield np.array([0, 0]), np.array([-3.0, 12.0]), np.array([20.0, -5.0, 0.0])
    for n in range(5, 25):
        yield rng.integers(0, 2, n), rng.integers(0, 11, n) / 10, rng.permutation(11)[:3] / 10
    yield np.array([1, 1, 1]), np.array([0.2, 0.8, 0.5]), np.array([0.6, 0.1, 0.6])
    yield np.array([0, 1, 0]), np.array([2, 2, 3]), np.array([2.5, 1.5, 0.0])
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        scores, thresholds = rng.integers(0, 7, 12), np.array([3, 6, 0, 3, 5])
        yield rng.integers(0, 2, 12), scores * scale + offset, thresholds * scale + offset


@exercise.mistake
def excludes_threshold(y_true: Array, scores: Array, thresholds: Array) -> Value:
    """A score that equals the threshold must be predicted positive. Use >= rather than >."""
    return errors_by_threshold(y_true, scores, np.nextafter(thresholds, np.inf))


@exercise.mistake
def swaps_counts(y_true: Array, scores: Array, thresholds: Array) -> Value:
    """The two counts have changed places. The false alarms come first: they are the negatives that
    got a warning."""
    return [pair[::-1] for pair in errors_by_threshold(y_true, scores, thresholds)]


@exercise.mistake
def sorts_thresholds(y_true: Array, scores: Array, thresholds: Array) -> Value:
    """You sorted the thresholds. Keep them in the order given, so that each pair can be matched
    with its threshold."""
    return errors_by_threshold(y_true, scores, np.sort(thresholds))


@exercise.mistake
def counts_tie_as_miss(y_true: Array, scores: Array, thresholds: Array) -> Value:
    """You count a positive whose score equals the threshold as a miss. It gets a warning, so a miss
    needs < rather than <=."""
    return [
        [np.sum(scores[y_true == 0] >= threshold), np.sum(scores[y_true == 1] <= threshold)]
        for threshold in thresholds
    ]


@exercise.mistake
def omits_tied_false_positive(y_true: Array, scores: Array, thresholds: Array) -> Value:
    """A negative whose score equals the threshold gets a warning, so it is a false alarm. Use >=
    rather than >."""
    return [
        [np.sum(scores[y_true == 0] > threshold), np.sum(scores[y_true == 1] < threshold)]
        for threshold in thresholds
    ]
