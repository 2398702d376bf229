from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="A threshold from two costs",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="thresholds-and-calibration",
    statement="""
    A model gives each parcel a calibrated probability of being damaged, and a depot opens the
    parcels that reach a threshold. Opening a sound parcel costs `needless_check_cost` pounds, and
    delivering a damaged one unopened costs `missed_damage_cost` pounds. Right decisions cost
    nothing.

    Which threshold gives the lowest expected cost? Give a probability between 0 and 1.
    """,
    decimals=3,
    hints=[
        "Damaged is the positive class. Which cost belongs to a false alarm, and which to a miss?",
        "For a parcel with probability $p$, opening it costs $1 - p$ times the cost of a false "
        "alarm on average. Leaving it closed costs $p$ times the cost of a miss.",
        "Set the two expected costs equal, and solve for $p$.",
    ],
    explanation=r"""
    A needless check is a false alarm, and missed damage is a miss. The expected costs
    $(1 - p) \, c_\mathrm{FP}$ and $p \, c_\mathrm{FN}$ are equal at

    $$p = \frac{c_\mathrm{FP}}{c_\mathrm{FP} + c_\mathrm{FN}}.$$

    A miss costs more than a false alarm here, so the threshold must be below 0.5. That is a quick
    check that the right cost is in the numerator.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "needless_check_cost": int(rng.integers(4, 13)),
        "missed_damage_cost": int(rng.integers(25, 71)),
    }


@exercise.solution
def compute_threshold(needless_check_cost: int, missed_damage_cost: int) -> float:
    return needless_check_cost / (needless_check_cost + missed_damage_cost)


@exercise.mistake
def swaps_costs(needless_check_cost: int, missed_damage_cost: int) -> float:
    """You put the cost of a miss in the numerator. An expensive miss must lower the threshold, so
    the numerator is the cost of a false alarm."""
    return compute_threshold(missed_damage_cost, needless_check_cost)


@exercise.mistake
def returns_cost_ratio(needless_check_cost: int, missed_damage_cost: int) -> float:
    """This is the ratio of the two costs, which charges for every parcel that is opened. Only a
    sound parcel is a false alarm, so divide by the sum of the costs."""
    return needless_check_cost / missed_damage_cost


@exercise.mistake
def uses_default_threshold(needless_check_cost: int, missed_damage_cost: int) -> float:
    """A threshold of 0.5 has the lowest expected cost only when a miss and a false alarm cost the
    same."""
    return 0.5
