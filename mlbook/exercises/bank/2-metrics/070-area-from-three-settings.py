import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng, Value

exercise = NumberExercise(
    format=1,
    title="The area from three settings",
    level="warm-up",
    points=1,
    minutes=6,
    lesson="roc-auc",
    statement="""
    A scanner grades each bag as clear, low, medium or high risk, so it has three useful
    thresholds. Its data sheet lists the `sensitivities` (true positive rates) and the
    `specificities` of the three, from the strictest threshold to the loosest.

    Draw the whole ROC curve, with straight lines between its points. What is the scanner's AUC?
    """,
    decimals=3,
    hints=[
        "The horizontal axis is the false positive rate, which is 1 minus the specificity.",
        "Every ROC curve starts at (0, 0) and ends at (1, 1), so this one has five points.",
        "Add up four strips. Each has an area of its width times the mean of its two heights.",
    ],
    explanation="""
    The data sheet leaves out two thresholds that any scanner has: stop no bag, and stop every bag.
    They supply the ends of the curve.

    The straight lines are exact. All the bags with one grade are tied, so they cross the threshold
    together, in one diagonal step.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "sensitivities": rng.integers([30, 60, 82], [50, 76, 96]) / 100,
        "specificities": rng.integers([90, 72, 40], [98, 86, 62]) / 100,
    }


@exercise.solution
def compute_answer(sensitivities: Array, specificities: Array) -> Value:
    fpr = np.array([0, *(1 - specificities), 1])
    tpr = np.array([0, *sensitivities, 1])
    return np.sum(np.diff(fpr) * (tpr[1:] + tpr[:-1]) / 2)


@exercise.mistake
def omits_endpoints(sensitivities: Array, specificities: Array) -> Value:
    """This is the area between the three listed points only. Extend the curve to (0, 0) and to (1,
    1)."""
    return np.sum(-np.diff(specificities) * (sensitivities[1:] + sensitivities[:-1]) / 2)


@exercise.mistake
def uses_left_rectangles(sensitivities: Array, specificities: Array) -> Value:
    """You gave each strip the height of its left edge, which counts every tie as a loss. Use the
    mean of its two heights."""
    return np.diff([*(1 - specificities), 1]) @ sensitivities


@exercise.mistake
def uses_right_rectangles(sensitivities: Array, specificities: Array) -> Value:
    """You gave each strip the height of its right edge, which counts every tie as a win. Use the
    mean of its two heights."""
    return np.diff([0, *(1 - specificities), 1]) @ np.append(sensitivities, 1)


@exercise.mistake
def measures_area_above(sensitivities: Array, specificities: Array) -> Value:
    """This is the area above the curve. Put the false positive rate across and the true positive
    rate up."""
    return 1 - compute_answer(sensitivities, specificities)


@exercise.mistake
def omits_last_trapezoid(sensitivities: Array, specificities: Array) -> Value:
    """Your curve stops at the loosest setting. It goes on to (1, 1), where every bag is stopped."""
    return (
        compute_answer(sensitivities, specificities)
        - specificities[-1] * (sensitivities[-1] + 1) / 2
    )
