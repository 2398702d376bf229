import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The points of a calibration curve",
    level="core",
    points=2,
    minutes=10,
    lesson="thresholds-and-calibration",
    statement="""
    A travel app wants to show customers a message such as "20% chance of a long delay". First it
    must check that the model's probabilities mean what they say.

    Write `calibration_points(y_true, p, n_groups)`. `y_true` is a non-empty numpy array of the
    integers 0 and 1, and `p` holds each example's probability of being 1, in no special order and
    with no ties, though two may be very close. The number of examples is a multiple of `n_groups`.

    Sort the examples by probability, from low to high, and cut them into `n_groups` groups of
    equal size. Return two arrays, `(predicted, observed)`, with an entry for each group in that
    order: its mean probability, and its share of positives.

    For example, with two groups:

    ```python
    y_true = np.array([1, 0, 0, 1])
    p = np.array([0.9, 0.1, 0.5, 0.3])
    calibration_points(y_true, p, 2)
    # returns ([0.2, 0.7], [0.5, 0.5])
    ```
    """,
    hints=[
        "`order = np.argsort(p)` gives the row indices from the lowest probability up. Use it on "
        "both arrays, so that each label stays with its probability.",
        "`values.reshape(n_groups, -1)` puts each group in a row, and `.mean(axis=1)` averages "
        "each row.",
    ],
    explanation="""
    The model is calibrated when the two arrays are close. They will never be equal, since each
    observed share comes from a limited number of examples. More groups show more detail and more
    noise.

    Groups of equal size suit rare positives. With bins of equal width, nearly every flight would
    fall in the first one or two, and the other points would rest on a handful of flights each.
    """,
    forbid=["calibration_curve"],
    equivalent_mutants={
        "-1 -> -2": "numpy infers the length of an axis from any negative number.",
    },
)


@exercise.solution
def calibration_points(y_true: Array, p: Array, n_groups: int) -> Value:
    """Return each group's mean probability and its share of positives, lowest group first."""
    y_true, p = np.asarray(y_true), np.asarray(p)
    groups = np.argsort(p).reshape(n_groups, -1)  # each row holds the row indices of one group
    return p[groups].mean(axis=1), y_true[groups].mean(axis=1)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    for n_groups in (2, 1, 4):
        yield np.array([1, 0, 0, 1]), np.array([0.9, 0.1, 0.5, 0.3]), n_groups
    for n_groups in range(2, 6):
        for size in range(2, 8):
            p = rng.permutation(101)[: n_groups * size] / 100
            yield (rng.random(len(p)) < p).astype(int), p, n_groups
    yield np.array([0, 0, 0, 0]), np.array([1.0, 0.25, 0.0, 0.5]), 2
    yield np.array([1, 1, 0, 1]), np.array([1.0, 0.25, 0.0, 0.5]), 4
    for scale, offset in [(1e-12, 0), (1e-9, 0.5)]:  # tiny, then nearly tied
        yield rng.permutation(np.arange(12) % 2), rng.permutation(12) * scale + offset, 3


@exercise.mistake
def sorts_probabilities_only(y_true: Array, p: Array, n_groups: int) -> Value:
    """You sorted the probabilities and left the labels where they were. Put both in the same
    order."""
    return calibration_points(y_true, np.sort(p), n_groups)


@exercise.mistake
def skips_sorting(y_true: Array, p: Array, n_groups: int) -> Value:
    """You grouped the examples in the order given. Sort them by probability first."""
    return p.reshape(n_groups, -1).mean(axis=1), y_true.reshape(n_groups, -1).mean(axis=1)


@exercise.mistake
def interleaves_groups(y_true: Array, p: Array, n_groups: int) -> Value:
    """You dealt the sorted examples out in turn, so each group has both low and high probabilities.
    A group should be a run of neighbours: reshape to (n_groups, -1) and average each row."""
    groups = np.argsort(p).reshape(-1, n_groups)
    return p[groups].mean(axis=0), y_true[groups].mean(axis=0)


@exercise.mistake
def swaps_arrays(y_true: Array, p: Array, n_groups: int) -> Value:
    """The two arrays are right but in the wrong order. The mean probabilities come first."""
    return calibration_points(y_true, p, n_groups)[::-1]


@exercise.mistake
def sorts_descending(y_true: Array, p: Array, n_groups: int) -> Value:
    """Your groups run from the highest probabilities down. The lowest group comes first."""
    return np.flip(calibration_points(y_true, p, n_groups), axis=1)


@exercise.mistake
def uses_count_as_group_size(y_true: Array, p: Array, n_groups: int) -> Value:
    """You made groups of n_groups examples each. n_groups is the number of groups."""
    return calibration_points(y_true, p, len(p) // n_groups)
