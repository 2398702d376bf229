import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The baseline to beat",
    level="core",
    points=2,
    minutes=8,
    lesson="confusion-matrix",
    statement="""
    Always saying "no" is one case of a general baseline: always predict the commonest class. Like
    any model, it must learn from the training set and be judged on the test set.

    Write `baseline_accuracy(y_train, y_test)`. Both are non-empty numpy arrays of classes, written
    as integers from 0 up. There may be more than two classes, and gaps between their numbers. Find
    the commonest class in `y_train`, taking the lowest-numbered one if there is a tie. Return the
    accuracy, between 0 and 1, of predicting that class for every example in `y_test`.

    For example:

    ```python
    y_train = np.array([2, 0, 2])
    y_test = np.array([0, 0, 1, 2])
    baseline_accuracy(y_train, y_test)  # returns 0.25
    ```
    """,
    hints=[
        "`np.bincount(y_train)` counts the 0s, the 1s, the 2s and so on.",
        "`np.argmax` gives the index of the largest value, and the first such index if "
        "there is a tie.",
    ],
    explanation="""
    It is tempting to report the share of the commonest class in the test set. But a rule that knows
    which class that is has already seen the test labels. When the mix of classes changes between
    training and testing, as it may from summer to winter, the honest baseline suffers along with
    the model.
    """,
)


@exercise.solution
def baseline_accuracy(y_train: Array, y_test: Array) -> Value:
    """Return the test accuracy of always predicting the commonest training class."""
    majority_class = np.argmax(np.bincount(y_train))
    return np.mean(y_test == majority_class)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([2, 0, 2]), np.array([0, 0, 1, 2])
    yield np.array([1, 0, 0, 1]), np.array([0, 1, 1])
    yield np.array([2, 1, 2, 1, 0]), np.array([1, 2, 2, 2])
    yield np.array([3, 3]), np.array([0, 1])
    for n in range(5, 25):
        yield rng.integers(0, 2 + n % 3, n), rng.integers(0, 2 + n % 3, n - 2)
    yield np.array([5]), np.array([5, 5])
    yield np.array([40, 8, 300, 40, 8]), np.array([8, 40, 40, 300])
    yield np.array([10, 2, 10, 2]), np.array([2, 10, 10])
    yield np.array([0, 120, 1, 120]), np.array([120, 0, 0, 0, 500])


@exercise.mistake
def learns_from_test_set(y_train: Array, y_test: Array) -> Value:
    """You chose the commonest class of the test set. The baseline may learn only from the training
    set."""
    return baseline_accuracy(y_test, y_test)


@exercise.mistake
def scores_training_set(y_train: Array, y_test: Array) -> Value:
    """This is the accuracy on the training set. Judge the baseline on the test set."""
    return baseline_accuracy(y_train, y_train)


@exercise.mistake
def predicts_class_zero(y_train: Array, y_test: Array) -> Value:
    """You always predict class 0, which need not be the commonest."""
    return np.mean(y_test == 0)


@exercise.mistake
def breaks_tie_by_order(y_train: Array, y_test: Array) -> Value:
    """When classes tie you take the one that comes first in y_train. Take the lowest-numbered
    one."""
    return np.mean(y_test == max(y_train, key=list(y_train).count))


@exercise.mistake
def predicts_index(y_train: Array, y_test: Array) -> Value:
    """You predict the index of the commonest class in the list from np.unique. When a class is
    absent, that is not the class itself."""
    return np.mean(y_test == np.argmax(np.unique(y_train, return_counts=True)[1]))


@exercise.mistake
def predicts_count(y_train: Array, y_test: Array) -> Value:
    """You predict how often the commonest class occurs. np.argmax gives the class, and np.max only
    its count."""
    return np.mean(y_test == np.max(np.bincount(y_train)))
