import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Find the fault in a threshold report",
    level="core",
    points=2,
    minutes=10,
    lesson="thresholds-and-calibration",
    statement="""
    A colleague's function chooses a threshold and reports what its errors will cost. The service
    keeps costing more than the report promised. Find the fault in the analysis, and fix it.

    `report_threshold(y_validation, validation_scores, y_test, test_scores, fn_cost)` takes the
    labels (0 or 1) and the finite scores of two non-empty sets, as numpy arrays. A false alarm
    costs 1 and a miss costs `fn_cost`, a positive whole number. An example is flagged when its
    score is at or above the threshold.

    The candidates are infinity and the distinct scores of the set on which the threshold is chosen.
    Of equally cheap candidates, take the highest. Return the pair `(threshold, cost)`, where `cost`
    is the total on the test set, and is a fair estimate for new examples.

    ```python
    y_validation, validation_scores = np.array([0, 1]), np.array([0.1, 0.6])
    y_test, test_scores = np.array([0, 1, 0]), np.array([0.2, 0.4, 0.3])
    report_threshold(y_validation, validation_scores, y_test, test_scores, 5)
    # returns (0.6, 5)
    ```
    """,
    hints=[
        "The arithmetic is right. Which labels does each line look at?",
        "Choosing a threshold is a kind of fitting. Both the candidates and their costs must come "
        "from the validation set.",
    ],
    explanation="""
    The function searched the test set and reported the lowest cost that it found there. No
    threshold chosen elsewhere can beat that number on the test set, so it is too low on average.
    Choose on the validation set, and use the test set for one measurement.
    """,
)


@exercise.stub
def tunes_on_test_set(
    y_validation: Array, validation_scores: Array, y_test: Array, test_scores: Array, fn_cost: int
) -> Value:
    """Return the chosen threshold and the total cost of its errors on the test set."""

    def compute_cost(y_true: Array, scores: Array, threshold: float) -> Value:
        is_flagged = scores >= threshold
        return np.sum(is_flagged & (y_true == 0)) + fn_cost * np.sum(~is_flagged & (y_true == 1))

    candidates = np.append(np.inf, np.unique(test_scores)[::-1])
    threshold = candidates[np.argmin([compute_cost(y_test, test_scores, t) for t in candidates])]
    return threshold, compute_cost(y_test, test_scores, threshold)


@exercise.solution
def report_threshold(
    y_validation: Array, validation_scores: Array, y_test: Array, test_scores: Array, fn_cost: int
) -> Value:
    """Return the chosen threshold and the total cost of its errors on the test set."""

    def compute_cost(y_true: Array, scores: Array, threshold: float) -> Value:
        is_flagged = scores >= threshold
        return np.sum(is_flagged & (y_true == 0)) + fn_cost * np.sum(~is_flagged & (y_true == 1))

    candidates = np.append(np.inf, np.unique(validation_scores)[::-1])
    costs = [compute_cost(y_validation, validation_scores, t) for t in candidates]
    threshold = candidates[np.argmin(costs)]
    return threshold, compute_cost(y_test, test_scores, threshold)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    y_test, test_scores = np.array([0, 1, 0]), np.array([0.2, 0.4, 0.3])
    yield np.array([0, 1]), np.array([0.1, 0.6]), y_test, test_scores, 5
    yield np.array([0, 0]), np.array([0.1, 0.6]), y_test, test_scores, 5  # Infinity is cheapest.
    yield np.array([1, 0, 1]), np.array([0.2, 0.3, 0.4]), y_test, test_scores, 1  # Tied costs.
    yield np.array([1]), np.array([-2.0]), np.array([0]), np.array([3.0]), 2
    for row_count in range(4, 24):
        first, second = rng.random(row_count).round(1), rng.random(row_count + 3).round(1)
        yield (
            rng.binomial(1, first),
            first,
            rng.binomial(1, second),
            second,
            int(rng.integers(1, 6)),
        )


@exercise.mistake
def reports_validation_cost(
    y_validation: Array, validation_scores: Array, y_test: Array, test_scores: Array, fn_cost: int
) -> Value:
    """The threshold is right, but you reported its cost on the validation set that chose it.
    Measure the cost on the test set."""
    validation = y_validation, validation_scores
    return report_threshold(*validation, *validation, fn_cost)


@exercise.mistake
def tunes_on_both_sets(
    y_validation: Array, validation_scores: Array, y_test: Array, test_scores: Array, fn_cost: int
) -> Value:
    """You chose the threshold on both sets together, so the test labels still helped to choose
    it. Use the validation set alone."""
    y_true, scores = np.append(y_validation, y_test), np.append(validation_scores, test_scores)
    return report_threshold(y_true, scores, y_test, test_scores, fn_cost)
