import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="When the slope is not yours to choose",
    level="warm-up",
    points=1,
    minutes=5,
    lesson="simple-linear-regression",
    statement=r"""
    A taxi firm estimates fares from the line $\hat y = kx + b$, where $x$ is the distance. The
    city fixes the slope at `rate` for each kilometre. The intercept has to cover everything else,
    such as time spent in traffic.

    The arrays `kilometres` and `fares` record five journeys. With the slope held at `rate`, which
    intercept gives the lowest mean squared error?
    """,
    decimals=2,
    hints=[
        "Of the two conditions for the best line, which one comes from the derivative by $b$?",
        "The residuals must sum to zero. Take `rate * kilometres` from each fare, and ask which "
        "constant best predicts what is left.",
    ],
    explanation="""
    Only the intercept can move, so only its condition applies: the residuals must sum to zero.
    That makes the intercept the mean of what the distance leaves unexplained.

    These residuals may still have a trend with distance. That would be a reason to change the
    slope, if the firm were allowed to.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    kilometres = np.sort(rng.choice(np.arange(2, 16), 5, replace=False))
    rate = rng.integers(12, 20) / 10
    extras = 3 + 0.3 * kilometres + np.append(rng.permutation([0, 0.2, 0.4, 0.8]), 8)
    return {"rate": rate, "kilometres": kilometres, "fares": (rate * kilometres + extras).round(1)}


@exercise.solution
def compute_answer(rate: float, kilometres: Array, fares: Array) -> float:
    return float(np.mean(fares - rate * kilometres))


@exercise.mistake
def refits_slope(rate: float, kilometres: Array, fares: Array) -> float:
    """This is the intercept when the slope is fitted too. With another slope, the best intercept
    changes."""
    return float(np.polyfit(kilometres, fares, 1)[1])


@exercise.mistake
def takes_median(rate: float, kilometres: Array, fares: Array) -> float:
    """This is the median of what is left, which minimises the absolute error. The squared error is
    lowest at the mean."""
    return float(np.median(fares - rate * kilometres))


@exercise.mistake
def returns_mean_fare(rate: float, kilometres: Array, fares: Array) -> float:
    """This is the mean fare. First take away the part that the distance accounts for."""
    return float(fares.mean())
