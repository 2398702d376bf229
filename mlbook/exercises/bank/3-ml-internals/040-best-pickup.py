import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A loss of your own",
    level="core",
    points=2,
    minutes=12,
    lesson="loss-and-cost",
    statement="""
    Your driver will reach the airport `b` minutes after a flight is due. If the flight's delay is
    longer than `b`, the driver waits, and you pay `driver_price` for each minute of the wait. If
    it is shorter, the passenger waits, and you pay `passenger_price` for each minute.

    Write `best_pickup(delays, driver_price, passenger_price)`. Try each value in `delays` as `b`,
    and return the one with the lowest mean payment over all the delays. If several tie, return the
    smallest. `delays` is a non-empty 1-D numpy array of whole numbers in no particular order, which
    may be negative or repeated, and you must leave it unchanged. The prices are positive whole
    numbers.

    For example:

    ```python
    delays = np.array([0, 5, 10, 15, 70])
    best_pickup(delays, 1, 1)  # returns 10
    best_pickup(delays, 1, 3)  # returns 5
    ```
    """,
    hints=[
        "Write the cost of one candidate first. With `r = delays - b`, who waits when `r` is "
        "positive?",
        "The loss is `driver_price * r` where `r` is positive, and `passenger_price * -r` "
        "elsewhere.",
        "`np.argmin` returns the first of several equal values, so sort the candidates with "
        "`np.sort`, which makes a copy.",
    ],
    explanation="""
    The loss is the absolute loss with a different steepness on each side. Its cost is made of
    straight pieces with corners at the delays, so one of the delays is always a best answer.

    Coming a minute later saves `driver_price` on every flight that is later than you, and adds
    `passenger_price` on every other. The two balance when a share
    `driver_price / (driver_price + passenger_price)` of the flights land before the driver comes.
    Equal prices give the median. If passengers' time is three times as dear, the driver should
    come when only a quarter of the flights have landed. This is known as the quantile loss.
    """,
    equivalent_mutants={
        "np.mean(losses) -> np.sum(losses)": (
            "The total and the mean are lowest at the same point."
        ),
        "r > 0 -> r >= 0": "Both pieces are 0 when r is 0.",
    },
)


@exercise.solution
def best_pickup(delays: Array, driver_price: int, passenger_price: int) -> Value:
    """Return the delay that, used as the pickup time, has the lowest mean payment."""
    candidates = np.sort(delays)
    costs = []
    for b in candidates:
        r = delays - b
        losses = np.where(r > 0, driver_price * r, passenger_price * -r)
        costs.append(np.mean(losses))
    return candidates[np.argmin(costs)]


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0, 5, 10, 15, 70]), 1, 1
    yield np.array([0, 5, 10, 15, 70]), 1, 3
    yield np.array([12]), 2, 5
    # Ties have 2 or 4 flights, so that every way of taking the mean is exact.
    yield np.array([20, 4]), 1, 1
    yield np.array([30, 8, -2, 16]), 1, 3
    for n in (3, 7, 11, 23):
        for driver_price, passenger_price in ((1, 4), (3, 1), (1, 1), (2, 3)):
            yield rng.integers(-15, 90, n), driver_price, passenger_price
    for delays in ([1, 0], [-3, -20, -8, -9], [0, 0, 40, -5], [9, 2, 9, 9], [7.0, 7.0, 1.0, 30.0]):
        for driver_price, passenger_price in ((3, 2), (1, 1), (1, 5)):
            yield np.array(delays), driver_price, passenger_price
    yield np.array([0, 5000]), 200_001, 200_000  # huge and nearly equal costs


@exercise.mistake
def swaps_prices(delays: Array, driver_price: int, passenger_price: int) -> Value:
    """The prices are on the wrong sides. When the delay is longer than b, it is the driver who
    waits."""
    return best_pickup(delays, passenger_price, driver_price)


@exercise.mistake
def returns_index(delays: Array, driver_price: int, passenger_price: int) -> Value:
    """This is the position of the best candidate in sorted order. Return the candidate itself."""
    return np.searchsorted(np.sort(delays), best_pickup(delays, driver_price, passenger_price))


@exercise.mistake
def ignores_prices(delays: Array, driver_price: int, passenger_price: int) -> Value:
    """This is the middle delay, which is best only when the two prices are equal. Weigh each
    side of the loss by its own price."""
    return best_pickup(delays, 1, 1)


@exercise.mistake
def breaks_tie_upwards(delays: Array, driver_price: int, passenger_price: int) -> Value:
    """Your answer has the lowest cost, but so does a smaller one. On a tie, return the
    smallest."""
    return -best_pickup(-delays, passenger_price, driver_price)
