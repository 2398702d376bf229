import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Name each outcome",
    level="warm-up",
    points=1,
    minutes=5,
    lesson="confusion-matrix",
    statement="""
    The help desk wants to go through yesterday's flights one by one, and see what became of each.

    Write `name_outcomes(y_true, y_pred)`. Both arguments are non-empty numpy arrays of the integers
    0 and 1, of the same length, and 1 is the positive class. Return a list with one string for each
    example, in the same order: `"TP"`, `"TN"`, `"FP"` or `"FN"`.

    For example:

    ```python
    y_true = np.array([1, 0, 1])
    y_pred = np.array([1, 1, 0])
    name_outcomes(y_true, y_pred)  # returns ["TP", "FP", "FN"]
    ```
    """,
    hints=[
        "`for label, prediction in zip(y_true, y_pred)` goes through the two arrays together.",
        "Build each name from two letters. One says what the model predicted, and the other says "
        "whether it was right.",
    ],
    explanation="""
    The second letter is what the model said, and the first is whether that was true. Neither letter
    is the label itself, which is why the names take some getting used to: a false *negative* is a
    *positive* example, and the positives are TP + FN.
    """,
)


@exercise.solution
def name_outcomes(y_true: Array, y_pred: Array) -> Value:
    """Return "TP", "TN", "FP" or "FN" for each example."""
    names = []
    for label, prediction in zip(y_true, y_pred, strict=True):
        correctness = "T" if prediction == label else "F"
        predicted = "P" if prediction == 1 else "N"
        names.append(correctness + predicted)
    return names


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    for label, prediction in [(1, 1), (0, 0), (0, 1), (1, 0)]:
        yield np.array([label]), np.array([prediction])
    for n in range(3, 18):
        yield rng.integers(0, 2, n), rng.integers(0, 2, n)
    yield np.array([1, 1, 1]), np.array([0, 0, 0])
    yield np.array([0, 0, 0]), np.array([0, 0, 0])


@exercise.mistake
def takes_second_letter_from_label(y_true: Array, y_pred: Array) -> Value:
    """FP and FN have changed places. The second letter is what the model said, so a positive
    example that was predicted negative is an FN."""
    return name_outcomes(y_pred, y_true)


@exercise.mistake
def takes_first_letter_from_label(y_true: Array, y_pred: Array) -> Value:
    """Your T means that the label is 1. It should mean that the prediction is right, so a 0 that is
    predicted as 0 is a TN."""
    return ["FT"[label] + "NP"[predicted] for label, predicted in zip(y_true, y_pred, strict=True)]


@exercise.mistake
def treats_zero_as_positive(y_true: Array, y_pred: Array) -> Value:
    """You treat 0 as the positive class. A prediction of 1 gives the letter P."""
    return name_outcomes(1 - y_true, 1 - y_pred)
