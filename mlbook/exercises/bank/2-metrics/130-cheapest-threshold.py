import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A threshold when misses differ in price",
    level="core",
    points=2,
    minutes=12,
    lesson="thresholds-and-calibration",
    statement="""
    Checking an honest payment always costs a bank the same, but missing a fraud costs it the
    amount of that payment. The bank wants one threshold for its detector's scores.

    Write `cheapest_threshold(y_true, scores, amounts, fp_cost)`. The first three are non-empty
    numpy arrays with an entry for each payment, and 1 in `y_true` marks a fraud. Scores may be
    integers or floats, of any sign and size. A payment is flagged when its score is at or above the
    threshold. Each flagged honest payment costs `fp_cost`, each fraud that is not flagged costs its
    amount, and nothing else costs anything. The amounts and `fp_cost` are positive whole numbers.

    Try every distinct score as the threshold, and also `np.inf`, which flags nothing. Return the
    threshold with the lowest total cost. If several are equally cheap, return the highest.

    For example:

    ```python
    y_true = np.array([1, 0, 1])
    scores = np.array([0.9, 0.6, 0.3])
    amounts = np.array([50, 20, 8])
    cheapest_threshold(y_true, scores, amounts, 10)  # returns 0.9
    cheapest_threshold(y_true, scores, amounts, 5)  # returns 0.3
    ```
    """,
    hints=[
        "Write down the total cost for one threshold first. `amounts[mask].sum()` adds up the "
        "amounts where `mask` is true.",
        "`np.argmin` returns the first of several equal values. In which order should the "
        "thresholds be, for the first to be the highest?",
    ],
    explanation="""
    The search is the one in the lesson, with a different total. That is the advantage of working
    with costs: you can write down what the errors really cost, where no standard metric would
    fit.

    With calibrated probabilities the bank could do better than any single threshold. It would flag
    a payment when the probability of fraud is at least `fp_cost / (fp_cost + amount)`, which is a
    lower bar for a larger payment.
    """,
    rtol=1e-12,
    atol=0,
)


@exercise.solution
def cheapest_threshold(y_true: Array, scores: Array, amounts: Array, fp_cost: int) -> Value:
    """Return the highest of the thresholds whose errors have the lowest total cost."""
    y_true, scores, amounts = map(np.asarray, (y_true, scores, amounts))
    thresholds = np.append(np.inf, np.unique(scores)[::-1])  # from high to low
    costs = []
    for t in thresholds:
        false_alarms = (y_true == 0) & (scores >= t)
        misses = (y_true == 1) & (scores < t)
        costs.append(fp_cost * np.sum(false_alarms) + np.sum(amounts[misses]))
    return thresholds[np.argmin(costs)]


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    scores, amounts = np.array([0.9, 0.6, 0.3]), np.array([50, 20, 8])
    for fp_cost in (10, 5, 8):  # at 8, two thresholds are equally cheap
        yield np.array([1, 0, 1]), scores, amounts, fp_cost
    yield np.array([0, 0, 1]), scores, amounts, 10  # flagging nothing is cheapest
    yield np.array([0, 0, 0]), scores, amounts, 10
    yield np.array([1, 1, 1]), scores, amounts, 10
    for n in range(5, 29):
        y_true = (rng.random(n) < 0.35).astype(int)
        scores = (rng.integers(0, 8, n) + 2 * y_true) / 10
        yield y_true, scores, rng.choice([5, 10, 20, 200], n), int(rng.choice([5, 10, 30]))
    yield (
        np.array([1, 0, 1]),
        np.array([0.9, 0.6, 0.0]),
        np.array([50, 20, 8]),
        5,
    )  # the answer is 0
    yield np.array([1, 0, 1]), np.array([0.9, 0.6, 0.3]), np.array([5, 2, 2_000_001]), 2_000_000
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        y_true = rng.permutation(np.arange(10) % 3 == 0).astype(int)
        scores = (rng.integers(0, 5, 10) + 2 * y_true) * scale + offset
        for fp_cost in (1, 30):
            yield y_true, scores, rng.choice([5, 10, 20, 200], 10), fp_cost


def compute_cost_by_threshold(
    y_true: Array, scores: Array, amounts: Array, fp_cost: int
) -> dict[float, int]:
    """Return the total cost at each threshold, from low to high."""
    return {
        t: np.where(scores >= t, fp_cost * (1 - y_true), amounts * y_true).sum()
        for t in np.append(np.unique(scores), np.inf)
    }


@exercise.mistake
def breaks_tie_downwards(y_true: Array, scores: Array, amounts: Array, fp_cost: int) -> Value:
    """Of several equally cheap thresholds you returned the lowest. Return the highest, which flags
    the fewest payments."""
    costs = compute_cost_by_threshold(y_true, scores, amounts, fp_cost)
    return min(costs, key=lambda t: costs[t])


@exercise.mistake
def omits_infinite_threshold(y_true: Array, scores: Array, amounts: Array, fp_cost: int) -> Value:
    """You tried only the scores, so something is always flagged. Try np.inf too."""
    costs = compute_cost_by_threshold(y_true, scores, amounts, fp_cost)
    return min(np.unique(scores)[::-1], key=lambda t: costs[t])


@exercise.mistake
def returns_cost(y_true: Array, scores: Array, amounts: Array, fp_cost: int) -> Value:
    """This is the lowest total cost. Return the threshold that achieves it."""
    return min(compute_cost_by_threshold(y_true, scores, amounts, fp_cost).values())


@exercise.mistake
def counts_misses(y_true: Array, scores: Array, amounts: Array, fp_cost: int) -> Value:
    """You counted the misses, as if each cost 1. Add up their amounts."""
    return cheapest_threshold(y_true, scores, np.ones_like(amounts), fp_cost)


@exercise.mistake
def charges_true_negatives(y_true: Array, scores: Array, amounts: Array, fp_cost: int) -> Value:
    """You charge the amount of every payment that is not flagged. An honest payment that goes
    through costs nothing."""
    thresholds = np.append(np.inf, np.unique(scores)[::-1])
    return min(
        thresholds, key=lambda t: np.where(scores >= t, fp_cost * (1 - y_true), amounts).sum()
    )
