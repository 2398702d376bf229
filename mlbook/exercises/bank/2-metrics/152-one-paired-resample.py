import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng, Value

exercise = NumberExercise(
    format=1,
    title="One paired resample by hand",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="comparing-models",
    statement="""
    Two models were run on the same six days. `old_daily_costs` and `new_daily_costs` hold the cost
    of each model's errors on each day, in pounds. A paired bootstrap has drawn one resample of the
    days, and `drawn_days` holds their indices, counted from 0.

    What is the saving on this resample: the old model's total cost minus the new model's?
    """,
    decimals=0,
    hints=[
        "Both models are judged on the same resample, so you can first subtract day by day.",
        "Add up the saving of each entry of `drawn_days`. A day that is drawn twice counts twice, "
        "and a day that is not drawn does not count.",
    ],
    explanation="""
    The same indices select the costs of both models, so an expensive day raises both totals, and
    only the difference on that day remains.

    This is one value of the difference. Repeat it for a few thousand resamples, and the middle 95%
    of the values is the paired interval. A real comparison would need many more than six days.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    old_daily_costs = rng.integers(20, 90, size=6) * 10
    return {
        "old_daily_costs": old_daily_costs,
        "new_daily_costs": old_daily_costs - rng.permutation([-2, 1, 3, 6, 11, 18]) * 10,
        "drawn_days": rng.permutation(rng.permutation(6)[[0, 0, 1, 1, 2, 3]]),
    }


@exercise.solution
def compute_saving(old_daily_costs: Array, new_daily_costs: Array, drawn_days: Array) -> Value:
    return old_daily_costs[drawn_days].sum() - new_daily_costs[drawn_days].sum()


@exercise.mistake
def ignores_repeats(old_daily_costs: Array, new_daily_costs: Array, drawn_days: Array) -> Value:
    """You counted each drawn day once. The days are drawn with replacement, so a day counts as many
    times as it is drawn."""
    return compute_saving(old_daily_costs, new_daily_costs, np.unique(drawn_days))


@exercise.mistake
def ignores_resample(old_daily_costs: Array, new_daily_costs: Array, drawn_days: Array) -> Value:
    """This is the saving on the original six days. Use the days in `drawn_days`."""
    return old_daily_costs.sum() - new_daily_costs.sum()


@exercise.mistake
def reverses_sign(old_daily_costs: Array, new_daily_costs: Array, drawn_days: Array) -> Value:
    """You subtracted the old model's cost from the new one's. The saving is old minus new."""
    return compute_saving(new_daily_costs, old_daily_costs, drawn_days)


@exercise.mistake
def ignores_pairing(old_daily_costs: Array, new_daily_costs: Array, drawn_days: Array) -> Value:
    """You resampled only the new model's costs. A paired bootstrap uses `drawn_days` for both
    models."""
    return old_daily_costs.sum() - new_daily_costs[drawn_days].sum()
