import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Find the faults in a report by class",
    level="core",
    points=2,
    minutes=10,
    lesson="softmax",
    statement="""
    A model sorts support tickets by urgency. Its log loss is excellent, but a colleague's report
    says that it finds almost none of the urgent tickets.

    Find the two faults in `compute_class_recalls(y_true, probabilities, classes, report_order)`,
    and fix them. It should predict the most probable class for each example, and return the recall
    of each class, in the order of `report_order`.

    All four arguments are numpy arrays. `y_true` holds the true labels, `probabilities` is the
    model's `predict_proba`, and `classes` is its `classes_`. `report_order` holds the same labels
    in the order that the reader wants. Every class occurs in `y_true`, and no row has a tie for the
    highest probability.

    ```python
    y_true = np.array(["low", "low", "high"])
    probabilities = np.array([[0.1, 0.9], [0.6, 0.4], [0.8, 0.2]])
    classes = np.array(["high", "low"])
    report_order = np.array(["low", "high"])
    compute_class_recalls(y_true, probabilities, classes, report_order)
    # returns [0.5, 1.0]
    ```
    """,
    hints=[
        "`argmax` gives the index of a column. Which array says what the columns stand for?",
        "Recall is a share of the examples that truly belong to the class.",
    ],
    explanation="""
    The columns of `predict_proba` follow `classes_`, which is sorted, so an index must be looked up
    there. With that fixed, the function still divided by the predictions of each class, which gives
    precision. Neither fault raises an error, and the first is invisible whenever the report happens
    to be in alphabetical order.
    """,
)


@exercise.stub
def compute_faulty_recalls(
    y_true: Array, probabilities: Array, classes: Array, report_order: Array
) -> Value:
    """Return the recall of each class, in the order of report_order."""
    y_pred = report_order[probabilities.argmax(axis=1)]
    return [np.mean(y_true[y_pred == label] == label) for label in report_order]


@exercise.solution
def compute_class_recalls(
    y_true: Array, probabilities: Array, classes: Array, report_order: Array
) -> Value:
    """Return the recall of each class, in the order of report_order."""
    y_pred = classes[probabilities.argmax(axis=1)]
    return [np.mean(y_pred[y_true == label] == label) for label in report_order]


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield (
        np.array(["low", "low", "high"]),
        np.array([[0.1, 0.9], [0.6, 0.4], [0.8, 0.2]]),
        np.array(["high", "low"]),
        np.array(["low", "high"]),
    )
    for row_count in range(6, 22):
        labels = np.array(["low", "medium", "high", "critical"] if row_count % 3 else [30, 5, 10])
        report_order = labels[: 3 + row_count % 2]
        classes, class_count = np.sort(report_order), len(report_order)
        indices = rng.permutation(row_count) % class_count
        weights = np.array([rng.permutation(class_count) + 1.0 for _ in indices])
        weights[np.arange(row_count), indices] += 1.5
        yield classes[indices], weights / weights.sum(axis=1, keepdims=True), classes, report_order


@exercise.mistake
def misreads_columns(
    y_true: Array, probabilities: Array, classes: Array, report_order: Array
) -> Value:
    """One fault is left: you look the column index up in report_order. The columns follow
    classes."""
    return compute_class_recalls(y_true, probabilities, report_order, report_order)


@exercise.mistake
def computes_precision(
    y_true: Array, probabilities: Array, classes: Array, report_order: Array
) -> Value:
    """One fault is left: this is precision. Select the examples by their true label."""
    y_pred = classes[probabilities.argmax(axis=1)]
    return [np.mean(y_true[y_pred == label] == label) for label in report_order]


@exercise.mistake
def reports_sorted_order(
    y_true: Array, probabilities: Array, classes: Array, report_order: Array
) -> Value:
    """These are the right recalls, in the order of classes. Return them in that of report_order."""
    return compute_class_recalls(y_true, probabilities, classes, classes)
