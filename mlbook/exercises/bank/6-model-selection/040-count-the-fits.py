from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="How many fits?",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="cross-validation",
    statement="""
    A grid search tries every combination of `degree_count` degrees and `strength_count` penalty
    strengths. It scores each by cross-validation with `inner_count` folds, and then refits the
    winner once.

    To estimate the error of that whole procedure, you run it inside an outer cross-validation with
    `outer_count` folds. How many models are fitted in all?
    """,
    hints=[
        "First count the fits in one search, including the refit.",
        "Each outer fold runs a whole search of its own.",
    ],
    explanation="""
    One search makes `degree_count * strength_count * inner_count + 1` fits, and each outer fold
    repeats it. The outer validation fold takes no part in its search, which is why the estimate is
    free of selection bias.
    """,
    decimals=0,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "degree_count": int(rng.integers(3, 7)),
        "strength_count": int(rng.integers(5, 13)),
        "inner_count": int(rng.integers(3, 6)),
        "outer_count": int(rng.integers(4, 11)),
    }


@exercise.solution
def count_fits(degree_count: int, strength_count: int, inner_count: int, outer_count: int) -> float:
    return outer_count * (degree_count * strength_count * inner_count + 1)


@exercise.mistake
def omits_refits(
    degree_count: int, strength_count: int, inner_count: int, outer_count: int
) -> float:
    """You left out the refit of the winner, which happens in every outer fold."""
    return outer_count * degree_count * strength_count * inner_count


@exercise.mistake
def refits_once(
    degree_count: int, strength_count: int, inner_count: int, outer_count: int
) -> float:
    """You counted one refit in all. Each outer fold refits its own winner."""
    return outer_count * degree_count * strength_count * inner_count + 1


@exercise.mistake
def adds_grid_sizes(
    degree_count: int, strength_count: int, inner_count: int, outer_count: int
) -> float:
    """The search tries every combination, so multiply the two numbers of settings."""
    return count_fits(degree_count + strength_count, 1, inner_count, outer_count)
