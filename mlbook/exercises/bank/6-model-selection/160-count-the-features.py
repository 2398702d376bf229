from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="Columns in, features out",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="real-tables",
    statement="""
    A table has `numeric_count` numeric columns, and `incomplete_count` of them have missing values
    in the training rows. It also has one column of towns, with none missing. In the training rows,
    `common_count` towns occur at least 20 times, and `rare_count` others occur less often.

    The lesson's pipeline imputes with missing indicators, and one-hot encodes with the rare
    categories pooled. How many features does the model receive?
    """,
    hints=[
        "An indicator is added beside the imputed column, and only for a column that has missing "
        "values in training.",
        "The pipeline keeps every common category, with no reference category.",
    ],
    explanation="""
    Each numeric column stays, and each incomplete one adds an indicator. Each common town has a
    column, and all the rare towns share one more. A town that first appears in the test set goes to
    that shared column, so the number of features never changes after `fit`.
    """,
    decimals=0,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "numeric_count": int(rng.integers(8, 25)),
        "incomplete_count": int(rng.integers(2, 7)),
        "common_count": int(rng.integers(5, 30)),
        "rare_count": int(rng.integers(10, 60)),
    }


@exercise.solution
def count_features(
    numeric_count: int, incomplete_count: int, common_count: int, rare_count: int
) -> float:
    return numeric_count + incomplete_count + common_count + min(rare_count, 1)


@exercise.mistake
def keeps_rare_categories(
    numeric_count: int, incomplete_count: int, common_count: int, rare_count: int
) -> float:
    """You gave each rare town a column. They share one."""
    return numeric_count + incomplete_count + common_count + rare_count


@exercise.mistake
def omits_one_category(
    numeric_count: int, incomplete_count: int, common_count: int, rare_count: int
) -> float:
    """You are one short. The rare towns share a column, and there is no reference category."""
    return numeric_count + incomplete_count + common_count


@exercise.mistake
def omits_indicators(
    numeric_count: int, incomplete_count: int, common_count: int, rare_count: int
) -> float:
    """You left out the missing indicators."""
    return count_features(numeric_count, 0, common_count, rare_count)
