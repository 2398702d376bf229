from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="How many birds in all?",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="standard-errors",
    statement="""
    A pilot study of `pilot_count` birds gave a slope with the standard error `pilot_std_error`. The
    full study will sample birds in the same way, and its 95% confidence interval should reach
    `target_margin` to each side of the estimate.

    How many birds does the full study need? Take the interval to reach exactly 2 standard errors to
    each side.
    """,
    decimals=0,
    hints=[
        "First find the standard error that the full study needs.",
        "The standard error is proportional to one over the square root of the number of birds.",
    ],
    explanation="""
    The full study needs a standard error of `target_margin / 2`. To divide a standard error by some
    factor, multiply the number of examples by the square of that factor. The result is a planning
    figure, since the pilot's standard error is itself an estimate.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "pilot_count": 4 * rng.integers(7, 20),
        "pilot_std_error": rng.integers(5, 10),
        "target_margin": rng.choice([2, 4]),
    }


@exercise.solution
def compute_sample_size(pilot_count: int, pilot_std_error: int, target_margin: int) -> float:
    return pilot_count * (2 * pilot_std_error / target_margin) ** 2


@exercise.mistake
def omits_square(pilot_count: int, pilot_std_error: int, target_margin: int) -> float:
    """Twice the data does not halve a standard error: that takes four times. Square the factor."""
    return pilot_count * 2 * pilot_std_error / target_margin


@exercise.mistake
def omits_multiplier(pilot_count: int, pilot_std_error: int, target_margin: int) -> float:
    """This makes the standard error equal to target_margin. The interval reaches twice as far."""
    return pilot_count * (pilot_std_error / target_margin) ** 2
