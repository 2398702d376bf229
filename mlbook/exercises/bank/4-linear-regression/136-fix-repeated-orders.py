import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Find the fault in a standard error",
    level="challenge",
    points=3,
    minutes=15,
    lesson="standard-errors",
    statement="""
    A shop asks whether customers who live further away place larger orders. Its table has a row for
    each order, and some customers have ordered many times. An analyst's function reports a slope
    with a remarkably small standard error. The formulas in it are right.

    Fix `estimate_distance_effect(customer, distance, amount)`, so that each independent unit counts
    once, with its mean amount. It returns `(slope, std_error)` for the line that predicts the
    amount from the distance, with the usual standard error.

    The arguments are 1-D numpy arrays with an entry for each order, in no particular sequence.
    `customer` holds whole-number ids. Each customer has one distance, which others may share. There
    are at least three customers and two different distances.

    ```python
    customer = np.array([7, 7, 2, 5, 5])
    distance = np.array([0, 0, 1, 2, 2])
    amount = np.array([9, 11, 14, 10, 14])
    estimate_distance_effect(customer, distance, amount)  # returns about (1.0, 1.732)
    ```
    """,
    hints=[
        "Copy every row of the table ten times. What happens to the standard error, and have you "
        "learnt anything new?",
        "Build `x` and `y` with one entry for each id in `np.unique(customer)`. The rest can stay.",
    ],
    explanation="""
    One customer's orders share that customer's habits, so they are not independent. The formula
    took each of them as new evidence about distance. With a row for each customer, $n$ is the
    number of customers. This simple remedy suits a feature that is constant within each group. When
    the feature varies within groups, keep the rows and use clustered standard errors.
    """,
)


@exercise.stub
def estimate_from_orders(customer: Array, distance: Array, amount: Array) -> Value:
    """Return the slope of amount on distance, and its standard error."""
    x, y = distance, amount
    x_centred, y_centred = x - x.mean(), y - y.mean()
    slope = np.sum(x_centred * y_centred) / np.sum(x_centred**2)
    noise_variance = np.sum((y_centred - slope * x_centred) ** 2) / (len(x) - 2)
    return slope, np.sqrt(noise_variance / np.sum(x_centred**2))


@exercise.solution
def estimate_distance_effect(customer: Array, distance: Array, amount: Array) -> Value:
    """Return the slope of amount on distance, and its standard error."""
    ids, first_rows = np.unique(customer, return_index=True)
    x = distance[first_rows]
    y = np.array([amount[customer == customer_id].mean() for customer_id in ids])
    x_centred, y_centred = x - x.mean(), y - y.mean()
    slope = np.sum(x_centred * y_centred) / np.sum(x_centred**2)
    noise_variance = np.sum((y_centred - slope * x_centred) ** 2) / (len(x) - 2)
    return slope, np.sqrt(noise_variance / np.sum(x_centred**2))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([7, 7, 2, 5, 5]), np.array([0, 0, 1, 2, 2]), np.array([9, 11, 14, 10, 14])
    yield np.array([3, 1, 2]), np.array([4, 4, 1]), np.array([5, 9, 20])
    for customer_count in range(4, 18):
        order_counts = rng.integers(1, 5, customer_count)
        indices = rng.permutation(np.repeat(np.arange(customer_count), order_counts))
        ids = rng.permutation(100)[:customer_count]
        distances = rng.permutation(customer_count) // 2 * 1.5
        amounts = rng.normal(50, 10, customer_count)[indices] + rng.normal(0, 3, len(indices))
        yield ids[indices], distances[indices], amounts.round(1)


@exercise.mistake
def keeps_first_order(customer: Array, distance: Array, amount: Array) -> Value:
    """You kept each customer's first order and discarded the rest. Use their mean amount."""
    rows = np.unique(customer, return_index=True)[1]
    return estimate_distance_effect(customer[rows], distance[rows], amount[rows])


@exercise.mistake
def sums_orders(customer: Array, distance: Array, amount: Array) -> Value:
    """You added up each customer's orders. The question is about their size, so take the mean."""
    order_counts = (customer[:, None] == customer).sum(axis=1)
    return estimate_distance_effect(customer, distance, amount * order_counts)


@exercise.mistake
def repeats_means(customer: Array, distance: Array, amount: Array) -> Value:
    """You replaced each amount with its customer's mean, but kept a row for each order. Keep one
    row for each customer."""
    means = np.array([amount[customer == customer_id].mean() for customer_id in customer])
    return estimate_distance_effect(np.arange(len(customer)), distance, means)
