import numpy as np

from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="A coefficient from four counts",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="odds-ratios",
    statement="""
    In a made-up record of flights, `snow_late` were late and `snow_on_time` were on time when it
    snowed. In other weather, `clear_late` were late and `clear_on_time` were on time.

    You fit a logistic regression for being late, with no penalty. It has an intercept and one
    feature, which is 1 for snow and 0 otherwise. What is the coefficient of snow?
    """,
    decimals=2,
    hints=[
        "With two groups, the model reproduces each group's odds exactly.",
        "The odds are the late flights divided by those on time. The coefficient is a difference "
        "of log-odds.",
    ],
    explanation="""
    Divide the odds in snow by the odds in other weather, and take the natural logarithm of that
    odds ratio. If any of the four counts were zero, the logarithm would not be finite, which is
    quasi-complete separation.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "snow_late": rng.integers(30, 60),
        "snow_on_time": rng.integers(40, 70),
        "clear_late": rng.integers(60, 120),
        "clear_on_time": rng.integers(700, 900),
    }


@exercise.solution
def compute_coefficient(
    snow_late: int, snow_on_time: int, clear_late: int, clear_on_time: int
) -> float:
    return float(np.log((snow_late / snow_on_time) / (clear_late / clear_on_time)))


@exercise.mistake
def returns_odds_ratio(
    snow_late: int, snow_on_time: int, clear_late: int, clear_on_time: int
) -> float:
    """This is the odds ratio. The coefficient is its natural logarithm."""
    return (snow_late / snow_on_time) / (clear_late / clear_on_time)


@exercise.mistake
def uses_relative_risk(
    snow_late: int, snow_on_time: int, clear_late: int, clear_on_time: int
) -> float:
    """You compared probabilities. Odds divide the late flights by those on time, not by all."""
    return compute_coefficient(
        snow_late, snow_late + snow_on_time, clear_late, clear_late + clear_on_time
    )


@exercise.mistake
def omits_reference(
    snow_late: int, snow_on_time: int, clear_late: int, clear_on_time: int
) -> float:
    """These are the log-odds in snow. Subtract those in other weather, which are the intercept."""
    return float(np.log(snow_late / snow_on_time))
