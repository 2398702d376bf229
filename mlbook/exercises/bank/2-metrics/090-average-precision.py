import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Average precision",
    level="core",
    points=2,
    minutes=10,
    lesson="roc-auc",
    statement="""
    Auditors work down a list of invoices from the most suspicious, and very few are fraudulent.
    You want a summary of the ranking that cares about the top of the list.

    Write `average_precision(y_true, scores)`. `y_true` is a non-empty numpy array of the integers 0
    and 1, and `scores` has a finite number for each example, in no special order. Scores may be
    integers or floats, of any sign and size, and only equal scores tie. For each positive example,
    use its score as the threshold and work out the precision. Every example that scores at or above
    the threshold counts as predicted positive, including any that tie with it. Return the mean of
    these precisions, or `np.nan` if there is no positive.

    In this example, the precisions are 1 and 2/3:

    ```python
    y_true = np.array([1, 0, 1, 0])
    scores = np.array([0.9, 0.7, 0.4, 0.2])
    average_precision(y_true, scores)  # returns about 0.833
    ```
    """,
    hints=[
        "The thresholds are `scores[y_true == 1]`. If two positives tie, that threshold is used "
        "twice.",
        "`y_true[scores >= t]` holds the labels of the examples flagged at threshold `t`. Its "
        "mean is the precision.",
    ],
    explanation="""
    Each positive raises recall by the same amount, so this mean is the area under the
    precision-recall curve, drawn as steps.

    A negative at the very top of the list lowers every one of the precisions, and the first few by
    a great deal. AUC would charge it only for its own pairs, which are a tiny share when negatives
    are many. That is why the two metrics can rank models differently.
    """,
    forbid=["average_precision_score", "precision_recall_curve"],
    equivalent_mutants={
        "if len(thresholds) == 0 -> if False": "The mean of no values is NaN too.",
    },
)


@exercise.solution
def average_precision(y_true: Array, scores: Array) -> Value:
    """Return the mean precision at the positives' scores, or NaN if there is no positive."""
    y_true, scores = np.asarray(y_true), np.asarray(scores)
    thresholds = scores[y_true == 1]
    if len(thresholds) == 0:
        return np.nan
    return np.mean([np.mean(y_true[scores >= t]) for t in thresholds])


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([1, 0, 1, 0]), np.array([0.9, 0.7, 0.4, 0.2])
    yield np.array([0, 1, 0, 1]), np.array([0.7, 0.4, 0.2, 0.9])  # the same, in another order
    yield np.array([1, 0, 0, 0]), np.array([0.5, 0.5, 0.5, 0.5])
    yield np.array([1, 1, 0, 1]), np.array([3.0, 3.0, 2.0, 1.0])
    yield np.array([1, 1, 1, 1]), np.array([0.9, 0.7, 0.4, 0.2])
    yield np.array([0, 0, 0, 0]), np.array([0.9, 0.7, 0.4, 0.2])
    for n in range(6, 18):
        y_true = rng.permutation(np.arange(n) % 3 == 0).astype(int)
        yield y_true, (rng.integers(1, 5, n) + y_true).astype(float)
        yield y_true, rng.normal(y_true).round(3)
    yield np.array([0, 1, 0, 1]), np.array([0.3, 0.0, 0.0, 0.7])
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        y_true = rng.permutation(np.arange(12) % 3 == 0).astype(int)
        yield y_true, (rng.integers(0, 6, 12) + y_true) * scale + offset


@exercise.mistake
def averages_all_examples(y_true: Array, scores: Array) -> Value:
    """You averaged the precision at every example's score. Use only the scores of the positives."""
    return np.mean([np.mean(y_true[scores >= t]) for t in scores]) if y_true.any() else np.nan


@exercise.mistake
def splits_ties(y_true: Array, scores: Array) -> Value:
    """You went down the sorted rows one at a time, so the result depends on the order of tied rows.
    A threshold flags all the examples that tie with it."""
    return average_precision(y_true, -np.argsort(np.argsort(-scores)))


@exercise.mistake
def counts_tied_positives_once(y_true: Array, scores: Array) -> Value:
    """You used each distinct score once. The mean is over the positives, so a score that two of
    them share counts twice."""
    return np.mean([np.mean(y_true[scores >= t]) for t in np.unique(scores[y_true == 1])])


@exercise.mistake
def ranks_ascending(y_true: Array, scores: Array) -> Value:
    """You ranked from the lowest score up. The highest scores are flagged first."""
    return average_precision(y_true, -scores)


@exercise.mistake
def splits_ties_reversed(y_true: Array, scores: Array) -> Value:
    """Sorting puts tied scores in an arbitrary order, and your result depends on it. A threshold
    flags all the examples that tie with it."""
    return average_precision(y_true, np.argsort(np.argsort(scores)))
