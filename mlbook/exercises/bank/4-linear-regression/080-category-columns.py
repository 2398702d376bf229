import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Columns for a category",
    level="core",
    points=2,
    minutes=8,
    lesson="multiple-regression",
    statement="""
    A model must get the same columns, in the same order, for new examples as it had in training.
    So the list of categories is fixed once, and passed in.

    Write `category_columns(values, categories)`. `values` is a non-empty 1-D numpy array of
    strings, and `categories` is a list of two or more different strings that includes all of them.
    A value belongs only to the category that it equals exactly. The first category in the list is
    the reference, and gets no column.

    Return a 2-D array of zeros and ones, with a row for each value and a column for each of the
    other categories, in the order of the list. A category gets its column even if no value has it.

    For example:

    ```python
    values = np.array(["bus", "walk"])
    categories = ["walk", "train", "bus"]
    category_columns(values, categories)
    # returns [[0, 1], [0, 0]]
    ```
    """,
    hints=[
        '`values == "bus"` is one column, as `True` and `False`.',
        "Make such a column for each name in `categories[1:]`, and join them with "
        "`np.column_stack`.",
    ],
    explanation="""
    The columns come from `categories` alone, and never from the values at hand. If they came from
    the values, a batch with no train journeys would have one column fewer, and the coefficient of
    the train could be applied to the bus.

    A row of zeros stands for the reference category. Its level is part of the intercept, and each
    coefficient is a difference from it.
    """,
    forbid=["one_hot", "OneHotEncoder"],
)


@exercise.solution
def category_columns(values: Array, categories: list[str]) -> Value:
    """Return a 0/1 column for every category but the first."""
    values = np.asarray(values)
    return np.column_stack([values == name for name in categories[1:]]).astype(int)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array(["bus", "walk"]), ["walk", "train", "bus"]
    yield np.array(["walk"]), ["walk", "bus"]
    for category_count in (2, 3, 4, 5):
        for n in (2, 5, 12):
            categories = rng.permutation(["bike", "bus", "car", "train", "walk"])[:category_count]
            yield rng.choice(categories, n), categories.tolist()
    # Names that contain one another, differ only in case, or look like numbers.
    for names in (["walk", "bus", "minibus", "bus lane"], ["car", "bus", "Bus"], ["2", "10", "1"]):
        yield rng.permutation(names * 2), names
    yield np.array(["bus", "bus"]), ["car", "bus lane", "bus"]  # longer than the array's strings


@exercise.mistake
def keeps_reference(values: Array, categories: list[str]) -> Value:
    """The reference category has a column too. The columns then add up to the intercept's column
    of ones, and the fit has no single solution. Leave out the first."""
    return category_columns(values, ["", *categories])


@exercise.mistake
def sorts_categories(values: Array, categories: list[str]) -> Value:
    """You sorted the categories. Keep the order of the list, whose first entry is the
    reference."""
    return category_columns(values, sorted(categories))


@exercise.mistake
def transposes_result(values: Array, categories: list[str]) -> Value:
    """You have a row for each category. Examples go in rows, so transpose the result."""
    return category_columns(values, categories).T


@exercise.mistake
def drops_last_category(values: Array, categories: list[str]) -> Value:
    """You left out the last category. The reference is the first."""
    return category_columns(values, [categories[-1], *categories[:-1]])
