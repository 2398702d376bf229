import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The best recall within a limit",
    level="core",
    points=2,
    minutes=10,
    lesson="roc-auc",
    statement="""
    A bank will not let its fraud detector block more than a set share of honest payments. The area
    under the ROC curve is of little use to it. It wants the highest point of the curve that stays
    within that limit.

    Write `best_roc_point(y_true, scores, max_fpr)`. `y_true` is a non-empty numpy array of the
    integers 0 and 1 that holds both classes, `scores` has a finite number for each example, and
    `max_fpr` is from 0 to 1. Scores may be integers or floats, of any sign and size, and only equal
    scores tie. An example is predicted positive when its score is at or above the threshold. Try
    infinity and every distinct score as the threshold.

    Of the points whose FPR is at most `max_fpr`, find the one with the highest TPR. If several
    share that TPR, take the one with the lowest FPR. Return the pair `(fpr, tpr)`.

    For example:

    ```python
    y_true = np.array([1, 0, 1, 0, 0, 1, 0])
    scores = np.array([7, 6, 5, 4, 3, 2, 1])
    best_roc_point(y_true, scores, 0.6)
    # returns about (0.25, 0.667)
    ```
    """,
    hints=[
        "Start from the point (0, 0), which is always within the limit, and lower the threshold "
        "through `np.unique(scores)[::-1]`.",
        "At threshold `t`, the FPR is `np.mean(scores[y_true == 0] >= t)`.",
        "Keep a point only if it is within the limit and its TPR is strictly higher than the "
        "best so far.",
    ],
    explanation="""
    Both rates only rise as the threshold falls, so the first point to reach a given TPR is also
    the one with the fewest false alarms. In the example, the limit would allow an FPR of 0.5, but
    that blocks another honest payment and catches no more fraud.

    Two detectors with the same AUC can differ a great deal at a small FPR. When the limit is
    known, compare them there.
    """,
    forbid=["roc_curve"],
)


@exercise.solution
def best_roc_point(y_true: Array, scores: Array, max_fpr: float) -> Value:
    """Return the FPR and TPR of the highest ROC point whose FPR is at most max_fpr."""
    y_true, scores = np.asarray(y_true), np.asarray(scores)
    best = (0.0, 0.0)  # the threshold is infinite
    for t in np.unique(scores)[::-1]:
        fpr = np.mean(scores[y_true == 0] >= t)
        tpr = np.mean(scores[y_true == 1] >= t)
        if fpr <= max_fpr and tpr > best[1]:
            best = (fpr, tpr)
    return best


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    y_true, scores = np.array([1, 0, 1, 0, 0, 1, 0]), np.arange(7.0, 0, -1)
    for max_fpr in (0.6, 0.25, 0.0, 1.0):
        yield y_true, scores, max_fpr
    yield 1 - y_true, scores, 1.0  # the lowest score is a positive
    yield y_true, -scores, 0.1  # the top score is a negative
    yield y_true, np.array([3.0, 3, 3, 2, 2, 1, 1]), 0.1
    yield y_true, np.array([3.0, 2, 2, 2, 2, 1, 1]), 0.6
    for n in range(9, 21):
        y_true = rng.permutation(np.arange(n) % 3 == 0).astype(int)
        # No FPR of so few negatives equals either limit, so rounding cannot decide the answer.
        yield y_true, (rng.integers(1, 6, n) + y_true).astype(float), 0.37
        yield y_true, rng.normal(y_true).round(2), 0.21
    yield np.array([1, 0, 1, 0, 0, 1, 0]), np.arange(7, 0, -1), 0.249999
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        y_true = rng.permutation(np.arange(12) % 3 == 0).astype(int)
        for max_fpr in (0.37, 1.0):
            yield y_true, (rng.integers(0, 6, 12) + y_true) * scale + offset, max_fpr


@exercise.mistake
def takes_last_point(y_true: Array, scores: Array, max_fpr: float) -> Value:
    """You took the last point within the limit. An earlier one has the same TPR with fewer false
    alarms."""
    rates = [np.mean(scores[y_true == 0] >= t) for t in np.append(scores, np.inf)]
    return max(r for r in rates if r <= max_fpr), best_roc_point(y_true, scores, max_fpr)[1]


@exercise.mistake
def excludes_limit(y_true: Array, scores: Array, max_fpr: float) -> Value:
    """You left out a point whose FPR equals the limit. At most means <=."""
    return best_roc_point(y_true, scores, max_fpr - 1e-9)


@exercise.mistake
def splits_ties(y_true: Array, scores: Array, max_fpr: float) -> Value:
    """You went through tied scores one row at a time, and stopped at a point that no threshold can
    reach. Examples with equal scores cross the threshold together."""
    return best_roc_point(y_true, -np.argsort(np.argsort(-scores)), max_fpr)


@exercise.mistake
def swaps_coordinates(y_true: Array, scores: Array, max_fpr: float) -> Value:
    """This is the right point with its coordinates swapped. FPR comes first."""
    return best_roc_point(y_true, scores, max_fpr)[::-1]


@exercise.mistake
def excludes_threshold(y_true: Array, scores: Array, max_fpr: float) -> Value:
    """Your curve never reaches (1, 1), because the lowest score is never flagged. A score that
    equals the threshold is predicted positive: use >= rather than >."""
    return best_roc_point(y_true, scores, min(max_fpr, 0.999))
