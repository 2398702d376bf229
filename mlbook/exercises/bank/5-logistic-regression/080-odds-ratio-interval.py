import numpy as np

from mlbook.exercises.authoring import Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="An odds ratio with its interval",
    level="core",
    points=2,
    minutes=8,
    lesson="odds-ratios",
    statement="""
    A report should give the odds ratio for a change that its readers care about, such as ten
    degrees colder, and say how uncertain it is.

    Write `odds_ratio_interval(w, std_error, change)`. `w` is a coefficient of a logistic
    regression, and `std_error` is its standard error, 0 or more. The feature changes by `change`,
    which may be negative or 0. Return `(ratio, low, high)`: the odds ratio for that change, and the
    ends of its 95% interval, with `low <= high`. Take the interval for the coefficient to reach
    exactly 1.96 standard errors to each side.

    For example, with `w = -0.2`, `std_error = 0.1` and `change = -10`:

    ```python
    odds_ratio_interval(-0.2, 0.1, -10)
    # returns about (7.389, 1.041, 52.457)
    ```
    """,
    hints=[
        "The change in the log-odds is `w * change`. Find an interval for that before you take "
        "any exponential.",
        "A negative change swaps the two ends. Sort them, or use `abs(change)` for the width.",
    ],
    explanation="""
    The interval is symmetric in log-odds, so it is asymmetric as a ratio: the estimate is as many
    times above `low` as it is below `high`. It can never include a negative ratio, as an interval
    made by adding and subtracting could.

    An odds ratio of 1 means no association. The interval includes 1 exactly when the coefficient's
    interval includes 0, whatever the size of the change, as long as there is one.
    """,
)


@exercise.solution
def odds_ratio_interval(w: float, std_error: float, change: float) -> Value:
    """Return the odds ratio for the change, and the low and high ends of its 95% interval."""
    shift = w * change
    margin = 1.96 * std_error * abs(change)
    return np.exp(shift), np.exp(shift - margin), np.exp(shift + margin)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield 0.5, 0.2, 1.0
    yield 0.5, 0.2, 2.0
    yield -0.2, 0.1, -10.0
    yield 0.0, 0.3, -1.0
    for change in [-5.0, -2.0, -0.5, 0.1, 3.0, 10.0] * 3:
        yield int(rng.integers(-60, 60)) / 100, int(rng.integers(2, 30)) / 100, change
    yield 0.5, 0.2, 0.0
    yield -0.5, 0.0, 2.0
    yield 2, 1, -3
    yield 3e-7, 1e-7, 5e6
    yield -4e6, 3e6, 1e-6


@exercise.mistake
def leaves_ends_unsorted(w: float, std_error: float, change: float) -> Value:
    """With a negative change your ends come out in the wrong order. Return the lower one first."""
    return np.exp(change * (w + 1.96 * std_error * np.array([0, -1, 1])))


@exercise.mistake
def leaves_margin_unscaled(w: float, std_error: float, change: float) -> Value:
    """You multiplied the coefficient by the change, but not its standard error. A larger change
    magnifies the uncertainty too."""
    return odds_ratio_interval(w * change, std_error, 1)


@exercise.mistake
def returns_log_odds(w: float, std_error: float, change: float) -> Value:
    """These are changes in the log-odds. Take the exponential of each to get odds ratios."""
    return np.log(odds_ratio_interval(w, std_error, change))


@exercise.mistake
def uses_one_standard_error(w: float, std_error: float, change: float) -> Value:
    """Your interval reaches one standard error to each side. A 95% interval reaches 1.96."""
    return odds_ratio_interval(w, std_error / 1.96, change)


@exercise.mistake
def uses_two_standard_errors(w: float, std_error: float, change: float) -> Value:
    """Your interval reaches 2 standard errors to each side. That is a fair rule of thumb, but use
    1.96 here."""
    return odds_ratio_interval(w, std_error * 2 / 1.96, change)
