import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="When to stop a noisy descent",
    level="core",
    points=2,
    minutes=10,
    lesson="sgd",
    statement="""
    `costs` is a non-empty 1-D numpy array of the validation cost after each epoch, with epochs
    counted from 0. The costs are integers or floats, of any sign and size. An epoch sets a record
    if its cost is strictly lower than every earlier cost, by however little, and epoch 0 always
    sets one. Training stops as soon as `patience` epochs in a row have set no record, or at the
    last epoch if that never happens. `patience` is at least 1.

    Write `early_stopping(costs, patience)`, which returns the pair `(best, last)`: the epoch of
    the latest record when training stops, and the epoch at which it stops. Any costs after that
    would never have been seen, so they must not affect the result.

    For example, with `patience = 2`:

    ```python
    costs = np.array([9, 5, 6, 4, 7, 6, 1])
    early_stopping(costs, 2)  # returns (3, 5)
    ```
    """,
    hints=[
        "Walk through the epochs, and remember the epoch with the lowest cost so far.",
        "The number of epochs in a row without a record is the present epoch minus the best one.",
    ],
    explanation="""
    Comparing with the best cost so far is what makes the rule proof against noise. In the example
    the cost falls from 7 to 6 in epoch 5, but that only undoes part of a rise, and it earns no
    more time.

    The example also shows the risk: one more epoch would have reached a cost of 1. More patience
    makes that less likely, and you pay for it in epochs. Keep the coefficients from `best`,
    since those from `last` may well be worse.
    """,
)


@exercise.solution
def early_stopping(costs: Array, patience: int) -> Value:
    """Return the epoch of the latest record, and the epoch at which training stops."""
    best = 0
    for epoch, cost in enumerate(costs):
        if cost < costs[best]:
            best = epoch
        if epoch - best >= patience:
            return best, epoch
    return best, len(costs) - 1


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([9.0, 5.0, 6.0, 4.0, 7.0, 6.0, 1.0]), 2
    yield np.array([3.0]), 1
    yield np.array([5.0, 4.0, 3.0]), 1
    yield np.array([4.0, 4.0, 4.0, 2.0]), 2
    yield np.array([5.0, 3.0, 4.0]), 4
    for n in (6, 10, 15, 25):
        for patience in (1, 2, 3, 5):
            yield (10 / np.arange(1, n + 1) + rng.uniform(1, 5, n)).round(1), patience
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        for patience in (2, 3):
            yield np.array([6, 3, 4, 2, 2, 5, 0, 1, 0, 3, 4]) * scale + offset, patience


@exercise.mistake
def uses_later_epochs(costs: Array, patience: int) -> Value:
    """Your best epoch comes after training has stopped. Choose among the epochs that were run."""
    return np.argmin(costs), early_stopping(costs, patience)[1]


@exercise.mistake
def waits_extra_epoch(costs: Array, patience: int) -> Value:
    """You wait one epoch too long. Stop when the epochs without a record equal patience."""
    return early_stopping(costs, patience + 1)


@exercise.mistake
def counts_tie_as_record(costs: Array, patience: int) -> Value:
    """You count an equal cost as a record, so a flat curve would never stop. A record must be
    strictly lower."""
    order = np.lexsort((-np.arange(len(costs)), costs))  # of equal costs, the later is lower
    return early_stopping(np.argsort(order), patience)


@exercise.mistake
def compares_with_previous(costs: Array, patience: int) -> Value:
    """You compare each cost with the one before it, so a noisy dip looks like progress. Compare
    it with the lowest cost so far."""
    decrease_counts = np.append(0, np.cumsum(np.diff(costs) < 0))
    return early_stopping(-decrease_counts, patience)
