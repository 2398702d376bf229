import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Fix the analysis: the threshold",
    level="core",
    points=2,
    minutes=10,
    lesson="imbalanced-classes",
    statement="""
    A fraud model has scored a validation set and a test set. A false alarm costs 1 and a miss costs
    5. A colleague's `tune_and_evaluate(y_validation, p_validation, y_test, p_test)` returns a
    threshold, and the mean cost for each transaction that the bank should expect from it.

    Month after month, the real cost is higher than her reports. Fix the analysis, so that the
    estimate is honest.

    All four arguments are 1-D numpy arrays, and the labels are 0 and 1. Keep her search: the
    candidates are the distinct scores of the set that is searched, a score at or above the
    threshold raises an alarm, and the lowest threshold wins a tie.

    ```python
    y_validation, p_validation = np.array([0, 1, 1]), np.array([0.1, 0.4, 0.8])
    y_test, p_test = np.array([0, 1]), np.array([0.2, 0.3])
    tune_and_evaluate(y_validation, p_validation, y_test, p_test)
    # returns (0.4, 2.5)
    ```
    """,
    hints=[
        "Which rows choose the threshold, and which rows measure its cost?",
        "The candidates, as well as their costs, must come from the rows that choose.",
    ],
    explanation="""
    A threshold is fitted to data, like a coefficient. The lowest of many costs on one set includes
    good luck, above all when positives are few. Choose on the validation set, and then measure that
    one threshold on the test set.
    """,
)


@exercise.stub
def tune_on_test_set(
    y_validation: Array, p_validation: Array, y_test: Array, p_test: Array
) -> Value:
    """Return the chosen threshold, and the mean cost to expect from it."""

    def compute_cost(y: Array, p: Array, threshold: float) -> Value:
        return np.mean(np.where(y == 1, 5 * (p < threshold), p >= threshold))

    thresholds = np.unique(p_test)
    costs = [compute_cost(y_test, p_test, t) for t in thresholds]
    threshold = thresholds[np.argmin(costs)]
    return threshold, min(costs)


@exercise.solution
def tune_and_evaluate(
    y_validation: Array, p_validation: Array, y_test: Array, p_test: Array
) -> Value:
    """Return the chosen threshold, and the mean cost to expect from it."""

    def compute_cost(y: Array, p: Array, threshold: float) -> Value:
        return np.mean(np.where(y == 1, 5 * (p < threshold), p >= threshold))

    thresholds = np.unique(p_validation)
    costs = [compute_cost(y_validation, p_validation, t) for t in thresholds]
    threshold = thresholds[np.argmin(costs)]
    return threshold, compute_cost(y_test, p_test, threshold)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0, 1, 1]), np.array([0.1, 0.4, 0.8]), np.array([0, 1]), np.array([0.2, 0.3])
    tied_labels, tied_scores = np.array([1, 0, 0, 0, 0, 0, 1]), np.array([0.2] * 6 + [0.9])
    yield tied_labels, tied_scores, np.array([1, 0, 0]), np.array([0.2, 0.2, 0.1])
    for row_count in (6, 10, 20, 40) * 3:
        y = (rng.random(2 * row_count + 1) < 0.3).astype(int)
        p = (0.25 * y + rng.uniform(0, 0.7, len(y))).round(2)
        yield y[:row_count], p[:row_count], y[row_count:], p[row_count:]


@exercise.mistake
def reports_validation_cost(
    y_validation: Array, p_validation: Array, y_test: Array, p_test: Array
) -> Value:
    """The threshold is right, but its cost comes from the rows that chose it, so it is still
    optimistic. Measure it on the test set."""
    return tune_and_evaluate(y_validation, p_validation, y_validation, p_validation)


@exercise.mistake
def swaps_sets(y_validation: Array, p_validation: Array, y_test: Array, p_test: Array) -> Value:
    """You chose on the test set and measured on the validation set. Give each set its own job."""
    return tune_and_evaluate(y_test, p_test, y_validation, p_validation)


@exercise.mistake
def searches_test_scores(
    y_validation: Array, p_validation: Array, y_test: Array, p_test: Array
) -> Value:
    """Your candidate thresholds are still the test scores. Take them from the validation set."""

    def compute_cost(y: Array, p: Array, threshold: float) -> Value:
        return np.mean(np.where(y == 1, 5 * (p < threshold), p >= threshold))

    threshold = min(np.unique(p_test), key=lambda t: compute_cost(y_validation, p_validation, t))
    return threshold, compute_cost(y_test, p_test, threshold)
