import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="AUC, with ties",
    level="challenge",
    points=3,
    minutes=15,
    lesson="roc-auc",
    statement="""
    A triage nurse grades each patient from 1 to 5, so many patients share a score. You want the
    area under the ROC curve of those grades, and it must not depend on the order of the rows.

    Write `roc_auc(y_true, scores)`. `y_true` is a non-empty numpy array of the integers 0 and 1.
    `scores` is an array of finite numbers of the same length, in which higher means more likely to
    be positive. They may be integers or floats, of any sign and size. Examples with equal scores
    cross the threshold together, so the curve takes one diagonal step for all of them. Scores that
    differ, however slightly, do not tie.

    Return the exact area, even if it is below 0.5. If `y_true` holds only one class there is no
    curve: return `np.nan`.

    For example:

    ```python
    y_true = np.array([0, 1, 0, 1])
    scores = np.array([0.2, 0.5, 0.5, 0.8])
    roc_auc(y_true, scores)  # returns 0.875
    ```
    """,
    hints=[
        "You do not have to draw the curve. AUC is also the chance that a random positive has a "
        "higher score than a random negative.",
        "The example has four pairs of a positive and a negative. The positive wins three and ties "
        "one. What must a tie be worth for the result to be 0.875?",
        "`positives[:, None] > negatives` compares every positive score with every negative one, "
        "and its mean is the share of pairs that the positive wins.",
    ],
    explanation="""
    Cut the unit square into a grid with a row for each positive and a column for each negative,
    both in order of falling score. Each cell is one pair. The ROC curve passes above a cell
    exactly when the positive outranks the negative, so the area is the share of pairs won.

    Tied examples make a block of cells that the curve crosses on the diagonal. Half of the block
    lies under the curve, so a tie counts as half a win.

    Comparing all pairs is fine for a few thousand examples. Libraries sort the scores once
    instead, which gives the same number and can handle millions.
    """,
    forbid=["roc_auc_score", "roc_auc_interval", "roc_curve", "scipy.stats.mannwhitneyu"],
    equivalent_mutants={
        "if len(positives) * len(negatives) == 0 -> if False": (
            "The mean of no values is NaN too."
        ),
    },
)


@exercise.solution
def roc_auc(y_true: Array, scores: Array) -> Value:
    """Return the area under the ROC curve, or NaN if there is only one class."""
    y_true, scores = np.asarray(y_true), np.asarray(scores)
    positives, negatives = scores[y_true == 1], scores[y_true == 0]
    if len(positives) * len(negatives) == 0:  # no pairs
        return np.nan
    wins = positives[:, None] > negatives  # a row for each positive, a column for each negative
    ties = positives[:, None] == negatives
    return np.mean(wins) + np.mean(ties) / 2


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0, 1, 0, 1]), np.array([0.2, 0.5, 0.5, 0.8])
    yield np.array([1, 0, 1, 0]), np.array([0.8, 0.5, 0.5, 0.2])  # the same, in another order
    yield np.array([0, 0, 1, 1]), np.array([0.9, 0.4, 0.5, 0.1])  # worse than a coin
    yield np.array([0, 0, 1, 1]), np.array([40.0, 41.0, 42.0, 43.0])
    yield np.array([0, 1, 0, 1]), np.array([0.50001, 0.50002, 0.50003, 0.50004])
    yield np.array([0, 1, 1, 0]), np.array([3.0, 3.0, 3.0, 3.0])
    yield np.array([1, 1, 1, 1]), np.array([0.1, 0.4, 0.6, 0.9])
    yield np.array([0, 0, 0, 0]), np.array([0.1, 0.4, 0.6, 0.9])
    for n in range(6, 22):
        y_true = rng.permutation(np.arange(n) % 3 == 0).astype(int)
        yield y_true, (rng.integers(1, 5, n) + y_true).astype(float)
        yield y_true, rng.normal(y_true).round(3)
    yield np.array([0, 0, 1, 0]), np.array([0.1, 0.9, 0.6, 0.0])  # one positive
    yield np.array([1, 1, 0, 1]), np.array([0.1, 0.9, 0.6, 0.0])  # one negative
    yield np.array([1, 1, 0, 0]), np.array([0.1, 0.4, 0.6, 0.9])  # exactly 0
    yield np.array([1, 1, 0, 0]), np.array([0.0, 0.0, 0.0, -1.0])
    yield np.array([1, 0]), np.array([0.7, 0.2])  # one pair
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        y_true = rng.permutation(np.arange(12) % 3 == 0).astype(int)
        yield y_true, (rng.integers(0, 6, 12) + y_true) * scale + offset


def compute_concordance(y_true: Array, scores: Array, tie_value: float) -> Value:
    differences = scores[y_true == 1, None] - scores[y_true == 0]
    return np.mean(np.heaviside(differences, tie_value))


@exercise.mistake
def counts_tie_as_zero(y_true: Array, scores: Array) -> Value:
    """You count a tie between a positive and a negative as a loss. The curve crosses a tie
    diagonally, so it is worth half a win."""
    return compute_concordance(y_true, scores, tie_value=0)


@exercise.mistake
def counts_tie_as_one(y_true: Array, scores: Array) -> Value:
    """You count a tie between a positive and a negative as a win, so a constant score would look
    perfect. A tie is worth half."""
    return compute_concordance(y_true, scores, tie_value=1)


@exercise.mistake
def splits_ties_ascending(y_true: Array, scores: Array) -> Value:
    """You step through tied scores one row at a time, so the area depends on the order of the
    rows. Examples with equal scores must cross the threshold together."""
    return roc_auc(y_true, np.argsort(np.argsort(scores)))


@exercise.mistake
def splits_ties_descending(y_true: Array, scores: Array) -> Value:
    """Sorting puts tied scores in an arbitrary order, and your area depends on it. Take one step
    for each distinct score, not one for each row."""
    return roc_auc(y_true, -np.argsort(np.argsort(-scores)))


@exercise.mistake
def reverses_ranking(y_true: Array, scores: Array) -> Value:
    """This is 1 - AUC. Either you treat low scores as positive, or you swapped the axes: FPR runs
    along x and TPR up y."""
    return 1 - roc_auc(y_true, scores)


@exercise.mistake
def reflects_low_area(y_true: Array, scores: Array) -> Value:
    """You turn an area below 0.5 into one above it. That hides a ranking that is the wrong way
    round: return the area as it is."""
    return 0.5 + abs(roc_auc(y_true, scores) - 0.5)
