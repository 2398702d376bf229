import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Find the faults in a comparison",
    level="challenge",
    points=3,
    minutes=15,
    lesson="comparing-models",
    statement="""
    A shop compares two fraud detectors on a test set of orders. Orders from one customer are
    alike, so a colleague rightly resamples whole customers. But the interval comes out wide even
    when the two detectors are identical. The analysis has two faults. Fix both.

    `compute_saving_interval(old_costs, new_costs, customers, resamples)` takes numpy arrays. The
    first three have an entry for each order: the cost of each detector's error on it, and the index
    of its customer. The $m$ customers are numbered from 0, and each has at least one order. Each
    row of `resamples` holds $m$ customer indices, drawn with replacement.

    The saving on a resample is the old detector's total cost minus the new one's. Return the
    paired 95% interval of the saving, `(low, high)`, with `np.percentile` at its defaults.

    ```python
    old_costs, new_costs = np.array([10, 0, 30]), np.array([0, 0, 30])
    customers, resamples = np.array([0, 0, 1]), np.array([[0, 0], [0, 1], [1, 1]])
    compute_saving_interval(old_costs, new_costs, customers, resamples)
    # returns (0.5, 19.5)
    ```
    """,
    hints=[
        "Pass the same costs for both detectors. What should the interval be?",
        "In the example's first resample, customer 0 is drawn twice. How many times does `np.isin` "
        "count that customer's orders?",
        "`np.bincount(customers, weights=costs)` gives each customer's total.",
    ],
    explanation="""
    1. The function took an interval for each detector and combined their ends. That throws away
       the pairing: an expensive customer raises both totals, and should cancel. Subtract within
       each resample, and then take the percentiles.
    2. `np.isin` only asks whether a customer was drawn, so one who was drawn twice counted once.
       Add up each customer's orders first, and index those totals with the resample.
    """,
    forbid=["bootstrap_interval"],
)


@exercise.stub
def combines_separate_intervals(
    old_costs: Array, new_costs: Array, customers: Array, resamples: Array
) -> Value:
    """Return a 95% interval for the old detector's total cost minus the new one's."""
    old_totals, new_totals = [], []
    for drawn_customers in resamples:
        is_drawn = np.isin(customers, drawn_customers)
        old_totals.append(old_costs[is_drawn].sum())
        new_totals.append(new_costs[is_drawn].sum())
    old_low, old_high = np.percentile(old_totals, [2.5, 97.5])
    new_low, new_high = np.percentile(new_totals, [2.5, 97.5])
    return old_low - new_high, old_high - new_low


@exercise.solution
def compute_saving_interval(
    old_costs: Array, new_costs: Array, customers: Array, resamples: Array
) -> Value:
    """Return a 95% interval for the old detector's total cost minus the new one's."""
    customer_savings = np.bincount(customers, weights=old_costs - new_costs)
    return tuple(np.percentile(customer_savings[resamples].sum(axis=1), [2.5, 97.5]))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    old_costs, customers = np.array([10, 0, 30]), np.array([0, 0, 1])
    resamples = np.array([[0, 0], [0, 1], [1, 1]])
    yield old_costs, np.array([0, 0, 30]), customers, resamples
    yield old_costs, old_costs.copy(), customers, resamples  # Identical detectors.
    for customer_count in range(2, 14):
        extra_orders = rng.integers(customer_count, size=customer_count)
        customers = rng.permutation(np.append(np.arange(customer_count), extra_orders))
        old_costs, new_costs = rng.choice([0, 2.5, 10, 100], size=(2, len(customers)))
        yield (
            old_costs,
            new_costs,
            customers,
            rng.integers(customer_count, size=(9, customer_count)),
        )


@exercise.mistake
def ignores_repeats(
    old_costs: Array, new_costs: Array, customers: Array, resamples: Array
) -> Value:
    """The interval is paired, but a customer who is drawn twice still counts once. Count a
    customer's orders as many times as the customer is drawn."""
    savings = [(old_costs - new_costs)[np.isin(customers, row)].sum() for row in resamples]
    return np.percentile(savings, [2.5, 97.5])


@exercise.mistake
def ignores_pairing(
    old_costs: Array, new_costs: Array, customers: Array, resamples: Array
) -> Value:
    """Repeated customers count correctly, but you still combine two separate intervals. Subtract
    within each resample, and then take percentiles."""
    old, new = (
        np.array(compute_saving_interval(costs, 0 * costs, customers, resamples))
        for costs in (old_costs, new_costs)
    )
    return old - new[::-1]


@exercise.mistake
def indexes_orders(old_costs: Array, new_costs: Array, customers: Array, resamples: Array) -> Value:
    """You used the entries of resamples as indices of orders. They are indices of customers, and
    each brings all of that customer's orders."""
    return np.percentile((old_costs - new_costs)[resamples].sum(axis=1), [2.5, 97.5])
