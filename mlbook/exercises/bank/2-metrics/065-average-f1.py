import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Macro and weighted F1",
    level="core",
    points=2,
    minutes=10,
    lesson="precision-recall",
    statement="""
    A supplier sends you only the confusion matrix of its classifier. Work out the last two rows of
    the classification report.

    Write `compute_average_f1(matrix)`. `matrix` is a square numpy array of counts for two or more
    classes, with the truth in its rows. Every class has at least one example, but a class may
    never be predicted. Return the pair `(macro, weighted)`: the two averages of the classes' F1
    scores.

    ```python
    matrix = np.array([[7, 1], [1, 1]])  # The F1 scores are 0.875 and 0.5.
    compute_average_f1(matrix)  # returns (0.6875, 0.8)
    ```
    """,
    hints=[
        "For one class, TP is on the diagonal. Its row adds up to TP + FN, and its column to "
        "TP + FP.",
        "The form 2TP / (2TP + FP + FN) is defined even for a class that is never predicted.",
        "The support of a class is the sum of its row.",
    ],
    explanation="""
    The denominator of F1, 2TP + FP + FN, is the row sum plus the column sum, so one line gives the
    F1 of every class. Average those scores. Averaging precision and recall first, and then taking
    their harmonic mean, gives a different number.
    """,
    forbid=["f1_score", "fbeta_score", "classification_report"],
)


@exercise.solution
def compute_average_f1(matrix: Array) -> Value:
    """Return the macro average and the weighted average of the classes' F1 scores."""
    support = matrix.sum(axis=1)
    f1 = 2 * np.diag(matrix) / (support + matrix.sum(axis=0))
    return f1.mean(), np.average(f1, weights=support)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield (np.array([[7, 1], [1, 1]]),)
    yield (np.array([[6, 0], [2, 0]]),)  # Class 1 is never predicted.
    yield (np.array([[0, 1], [3, 0]]),)  # No true positives.
    for class_count in [2, 3, 3, 3, 4, 4, 5, 6, 8, 12]:
        diagonal = np.diag(rng.integers(1, 40, class_count))
        yield (rng.integers(0, 9, (class_count, class_count)) + diagonal,)


@exercise.mistake
def weights_by_predictions(matrix: Array) -> Value:
    """You weighted by the column sums, which count predictions. The support is the row sum."""
    return compute_average_f1(matrix.T)


@exercise.mistake
def averages_recall(matrix: Array) -> Value:
    """You averaged the recalls. F1 also counts the false alarms in each class's column."""
    recall = np.diag(matrix) / matrix.sum(axis=1)
    return recall.mean(), np.average(recall, weights=matrix.sum(axis=1))


@exercise.mistake
def swaps_averages(matrix: Array) -> Value:
    """You returned the weighted average first. The macro average is the plain mean."""
    return compute_average_f1(matrix)[::-1]


@exercise.mistake
def omits_factor_of_two(matrix: Array) -> Value:
    """You computed half of F1. Its numerator is 2TP."""
    return np.divide(compute_average_f1(matrix), 2)
