import numpy as np

from mlbook.exercises.authoring import Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="A table for any classes",
    level="core",
    points=2,
    minutes=10,
    lesson="confusion-matrix",
    statement="""
    A field guide lists its species in an order of its own, and some may not turn up in a given day.

    Write `class_matrix(y_true, y_pred, classes)`. `y_true` and `y_pred` are non-empty lists of
    strings, of the same length. `classes` lists each possible class once, and includes every string
    in the other two. Two strings are the same class only if they are exactly equal. Return the
    square table of counts, as an array or a list of lists, with the truth in the rows. Rows and
    columns follow the order of `classes`, and a class that never occurs still has its row and its
    column.

    For example:

    ```python
    y_true = ["gull", "tern"]
    y_pred = ["gull", "gull"]
    classes = ["tern", "gull", "skua"]
    class_matrix(y_true, y_pred, classes)
    # returns [[0, 1, 0], [0, 1, 0], [0, 0, 0]]
    ```
    """,
    hints=[
        "Start with a table of zeros that has `len(classes)` rows and columns.",
        "`classes.index(name)` gives the row or the column of a class. Go through the examples "
        "and add 1 to each one's cell.",
    ],
    explanation="""
    Once each class has a position, this is the same loop as for two classes.

    Taking the classes from the data, with `np.unique`, goes wrong on the day when one is absent:
    the table shrinks, and its second row no longer means what it meant yesterday. That is why
    `confusion_matrix` has a `labels` argument.
    """,
    forbid=["confusion_matrix", "count_label_pairs"],
)


@exercise.solution
def class_matrix(y_true: list[str], y_pred: list[str], classes: list[str]) -> Value:
    """Return the confusion matrix, with rows and columns in the order of classes."""
    matrix = np.zeros((len(classes), len(classes)), dtype=int)
    for label, prediction in zip(y_true, y_pred, strict=True):
        matrix[classes.index(label), classes.index(prediction)] += 1
    return matrix


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield ["gull", "tern"], ["gull", "gull"], ["tern", "gull", "skua"]
    yield ["gull", "gull", "gull"], ["tern", "tern", "gull"], ["gull", "tern"]
    for n in range(3, 21):
        classes = rng.permutation(["gull", "petrel", "skua", "tern"])[: 2 + n % 3].tolist()
        yield rng.choice(classes, n).tolist(), rng.choice(classes, n).tolist(), classes
    yield ["gull", "gull", "gull"], ["gull", "gull", "gull"], ["gull"]
    # Names that contain one another, differ only in case, or look like numbers.
    for classes in (["little gull", "gull", "gullet"], ["tern", "Tern", "skua"], ["10", "2", "1"]):
        yield rng.choice(classes, 12).tolist(), rng.choice(classes, 12).tolist(), classes


@exercise.mistake
def transposes_matrix(y_true: list[str], y_pred: list[str], classes: list[str]) -> Value:
    """You have the truth in the columns. The label picks the row, and the prediction the column."""
    return class_matrix(y_pred, y_true, classes)


@exercise.mistake
def sorts_classes(y_true: list[str], y_pred: list[str], classes: list[str]) -> Value:
    """Your rows and columns are in alphabetical order. Follow the order of `classes`."""
    return class_matrix(y_true, y_pred, sorted(classes))


@exercise.mistake
def infers_classes_from_data(y_true: list[str], y_pred: list[str], classes: list[str]) -> Value:
    """You took the classes from the data. Take them from `classes`, which fixes their order and
    includes those that never occur."""
    return class_matrix(y_true, y_pred, sorted({*y_true, *y_pred}))
