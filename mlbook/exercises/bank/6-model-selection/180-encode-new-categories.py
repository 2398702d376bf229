import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="An encoder for new categories",
    level="core",
    points=2,
    minutes=12,
    lesson="real-tables",
    statement="""
    Write `encode_categories(train_values, new_values, min_count)`. The first two arguments are 1-D
    numpy arrays of strings. A category is common if it occurs at least `min_count` times in
    `train_values`.

    Return a 0/1 array with a row for each new value. It has a column for each common category, in
    alphabetical order, and always one last column for every other value, whether rare or never
    seen. There may be no common categories.

    ```python
    train_values = np.array(["rent", "own", "rent", "boat", "own"])
    new_values = np.array(["rent", "boat", "tent"])
    encode_categories(train_values, new_values, 2)
    # returns [[0, 1, 0], [0, 0, 1], [0, 0, 1]]
    ```
    """,
    hints=[
        "`np.unique(train_values, return_counts=True)` gives the sorted categories and their "
        "counts.",
        "`new_values[:, np.newaxis] == common` compares every value with every category. The "
        "last column is 1 where nothing matched.",
    ],
    explanation="""
    The columns are learned from the training rows, so they mean the same for every later batch.
    Encoding each batch by its own categories would shift the columns under the coefficients, often
    with no error. Pooling the rare categories also gives the model examples from which to learn a
    coefficient for unfamiliar values.
    """,
    forbid=["OneHotEncoder"],
)


@exercise.solution
def encode_categories(train_values: Array, new_values: Array, min_count: int) -> Value:
    """Return a column for each common training category, then one for all other values."""
    categories, counts = np.unique(train_values, return_counts=True)
    matches = new_values[:, np.newaxis] == categories[counts >= min_count]
    return np.column_stack([matches, ~matches.any(axis=1)]).astype(int)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array(["rent", "own", "rent", "boat", "own"]), np.array(["rent", "boat", "tent"]), 2
    yield np.array(["own"]), np.array(["own", "rent"]), 2
    categories = np.array(["rent", "own", "parents", "boat", "owner"])
    for min_count in (1, 2, 3):
        for row_count in (4, 8, 12):
            yield rng.choice(categories[:4], row_count), rng.choice(categories, 5), min_count


@exercise.mistake
def learns_from_new_values(train_values: Array, new_values: Array, min_count: int) -> Value:
    """You took the categories from the new values. Learn them from train_values."""
    return encode_categories(new_values, new_values, min_count)


@exercise.mistake
def excludes_boundary_count(train_values: Array, new_values: Array, min_count: int) -> Value:
    """A category that occurs exactly min_count times is common too."""
    return encode_categories(train_values, new_values, min_count + 1)


@exercise.mistake
def omits_other_column(train_values: Array, new_values: Array, min_count: int) -> Value:
    """The last column, for rare and unseen values, is missing."""
    return encode_categories(train_values, new_values, min_count)[:, :-1]
