import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A threshold for a limited desk",
    level="challenge",
    points=3,
    minutes=15,
    lesson="confusion-matrix",
    statement="""
    Each warning means a round of telephone calls, and the desk can handle at most `budget` of them.
    It wants to send as many as it can within that limit. A flight gets a warning when its score is
    at or above the threshold, so flights with equal scores are always treated alike.

    Write `spend_budget(y_true, scores, budget)`. `y_true` is a non-empty numpy array of the
    integers 0 and 1, with 1 for a late flight. The array `scores` has one score for each flight, in
    no special order: integers or floats, of any sign and size. `budget` is a whole number, 0 or
    more. Among the values in `scores`, find the lowest threshold that sends at most `budget`
    warnings. Return the pair `(threshold, caught)`, where `caught` is the number of true positives
    at that threshold. If even the highest score sends too many warnings, return `(np.inf, 0)`.

    For example:

    ```python
    y_true = np.array([1, 0, 1, 0])
    scores = np.array([0.9, 0.6, 0.6, 0.2])
    spend_budget(y_true, scores, 2)  # returns (0.9, 1)
    spend_budget(y_true, scores, 3)  # returns (0.6, 2)
    ```
    """,
    hints=[
        "The only thresholds to try are the distinct scores. `np.unique(scores)` lists them from "
        "the lowest up.",
        "For each of them, count the warnings. The first that fits the budget is the answer.",
        "If the loop ends and nothing has fitted, the desk sends no warnings.",
    ],
    explanation="""
    The short cut is to sort the scores and take the one at rank `budget` from the top. It
    fails when that score is tied with the next one: the threshold lets both through, and the desk
    is over its limit. Counting the warnings at each distinct score cannot go wrong in that way.

    The labels play no part in choosing this threshold. They only tell you what it achieves, so the
    desk could set it each morning from that day's scores.
    """,
    rtol=1e-12,
    atol=0,
)


@exercise.solution
def spend_budget(y_true: Array, scores: Array, budget: int) -> Value:
    """Return the lowest threshold that keeps within the budget, and its true positives."""
    y_true, scores = np.asarray(y_true), np.asarray(scores)
    for threshold in np.unique(scores):
        is_flagged = scores >= threshold
        if np.sum(is_flagged) <= budget:
            return threshold, np.sum(y_true[is_flagged])
    return np.inf, 0


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    for budget in [2, 3, 0, 1, 4, 9]:
        yield np.array([1, 0, 1, 0]), np.array([0.9, 0.6, 0.6, 0.2]), budget
    yield np.array([1, 0, 1]), np.array([0.7, 0.7, 0.7]), 2
    for n in range(5, 25):
        yield rng.integers(0, 2, n), rng.integers(1, 10, n) / 10, int(rng.integers(1, n))
    yield np.array([0, 0, 0, 0]), np.array([0.0, 0.4, 0.0, 0.1]), 4
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        for budget in (3, 6, 9):
            yield rng.integers(0, 2, 9), rng.integers(0, 7, 9) * scale + offset, budget


@exercise.mistake
def ignores_ties(y_true: Array, scores: Array, budget: int) -> Value:
    """You took the score at rank `budget` from the top. When it is tied with the next
    score, that threshold sends too many warnings."""
    if budget == 0:
        return np.inf, 0
    threshold = np.sort(scores)[::-1][min(budget, len(scores)) - 1]
    return threshold, np.sum(y_true[scores >= threshold])


@exercise.mistake
def stays_below_budget(y_true: Array, scores: Array, budget: int) -> Value:
    """The desk may use its whole budget. Exactly `budget` warnings are allowed."""
    return spend_budget(y_true, scores, budget - 1)


@exercise.mistake
def counts_warnings(y_true: Array, scores: Array, budget: int) -> Value:
    """The threshold is right, but you counted all the warnings. `caught` counts only those for
    flights that were late."""
    return spend_budget(np.ones_like(y_true), scores, budget)


@exercise.mistake
def excludes_threshold(y_true: Array, scores: Array, budget: int) -> Value:
    """A flight whose score equals the threshold gets a warning too. Use >= rather than >."""
    threshold = min(t for t in scores if np.sum(scores > t) <= budget)
    return threshold, np.sum(y_true[scores > threshold])


@exercise.mistake
def takes_highest_threshold(y_true: Array, scores: Array, budget: int) -> Value:
    """This is the highest threshold that keeps within the budget. The desk wants the lowest, which
    sends the most warnings."""
    return spend_budget(y_true, scores, min(budget, int(np.sum(scores == scores.max()))))
