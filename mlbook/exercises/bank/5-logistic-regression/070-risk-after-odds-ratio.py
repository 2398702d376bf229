from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="From an odds ratio to a probability",
    level="core",
    points=2,
    minutes=5,
    lesson="odds-ratios",
    statement="""
    In a made-up logistic regression for late flights, each extra hour of the day multiplies the
    odds of being late by `ratio_per_hour`. A certain flight has the probability `p_now` of being
    late. A customer asks about a flight that leaves `hours_later` hours later, and is the same in
    every other feature.

    What probability does the model give that flight? Give a number between 0 and 1.
    """,
    decimals=3,
    hints=[
        "An odds ratio acts on odds. Convert the probability, apply the ratio, and convert back.",
        "Each hour multiplies the odds again, so several hours raise the ratio to a power.",
    ],
    explanation="""
    Hours add on the scale of log-odds, so they multiply on the scale of odds. The probability grows
    by a smaller factor than the odds do, and the gap widens as the probability gets larger. That is
    how it stays below 1 however many hours you add.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "ratio_per_hour": rng.integers(112, 121) / 100,
        "p_now": rng.integers(12, 26) / 100,
        "hours_later": int(rng.integers(4, 8)),
    }


@exercise.solution
def compute_answer(ratio_per_hour: float, p_now: float, hours_later: int) -> float:
    odds = p_now / (1 - p_now) * ratio_per_hour**hours_later
    return odds / (1 + odds)


@exercise.mistake
def multiplies_probability(ratio_per_hour: float, p_now: float, hours_later: int) -> float:
    """You multiplied the probability. An odds ratio multiplies the odds, p / (1 - p)."""
    return p_now * ratio_per_hour**hours_later


@exercise.mistake
def returns_odds(ratio_per_hour: float, p_now: float, hours_later: int) -> float:
    """These are the new odds. Divide them by one plus the odds to get a probability."""
    return p_now / (1 - p_now) * ratio_per_hour**hours_later


@exercise.mistake
def multiplies_ratio_by_hours(ratio_per_hour: float, p_now: float, hours_later: int) -> float:
    """You multiplied the ratio by the number of hours. Each hour multiplies the odds again, so
    raise the ratio to that power."""
    return compute_answer(ratio_per_hour * hours_later, p_now, 1)
