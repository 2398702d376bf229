import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Fix the analysis: a forecast",
    level="challenge",
    points=3,
    minutes=12,
    lesson="cross-validation",
    statement="""
    A colleague forecasts each day's sales by the mean of `window` other days.
    `backtest_forecast(days, sales, window)` should return the MSE that this method would have had
    in real use, where the forecast for a day is the mean of the `window` days just before it. Days
    with fewer earlier days than that are not scored.

    Her function reports a far smaller error than the shop sees. It has two faults, and each lets a
    forecast use sales that were not yet known. Fix both.

    `days` and `sales` are 1-D numpy arrays, as exported from the shop's database. `days` holds
    consecutive day numbers, once each, in any order. `window` is at least 1 and less than the
    number of days.

    ```python
    days, sales = np.array([3, 1, 2, 4]), np.array([30, 10, 20, 60])
    backtest_forecast(days, sales, 2)  # returns 725
    ```
    """,
    hints=[
        "Write out which values go into the forecast for one row. Is its own value among them?",
        "An earlier row is not always an earlier day. `np.argsort(days)` gives the order of time.",
    ],
    explanation="""
    The window included the day that was being forecast, so the target leaked into its own
    prediction. And the rows were never sorted, so earlier rows could be later days. In the example,
    the forecasts for days 3 and 4 are 15 and 25, and the squared errors are 225 and 1,225.
    """,
)


@exercise.stub
def backtest_with_leaks(days: Array, sales: Array, window: int) -> Value:
    """Return the MSE of a moving-average forecast."""
    errors = [sales[i] - sales[i - window + 1 : i + 1].mean() for i in range(window, len(days))]
    return np.mean(np.square(errors))


@exercise.solution
def backtest_forecast(days: Array, sales: Array, window: int) -> Value:
    """Return the MSE of a moving-average forecast."""
    sales = sales[np.argsort(days)]
    errors = [sales[i] - sales[i - window : i].mean() for i in range(window, len(days))]
    return np.mean(np.square(errors))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([3, 1, 2, 4]), np.array([30, 10, 20, 60]), 2
    yield np.array([0, 1, 2]), np.array([0, 4, 4]), 1
    for day_count in (5, 8, 20):
        for window in (1, 2, 4):
            yield 100 + rng.permutation(day_count), rng.uniform(0, 500, day_count).round(1), window


@exercise.mistake
def leaves_rows_unsorted(days: Array, sales: Array, window: int) -> Value:
    """One fault is left: the rows are not in order of time, so an earlier row may be a later
    day."""
    return backtest_forecast(np.sort(days), sales, window)


@exercise.mistake
def includes_target_day(days: Array, sales: Array, window: int) -> Value:
    """One fault is left: the window includes the day that is being forecast."""
    return backtest_with_leaks(days, sales[np.argsort(days)], window)
