import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="The one-standard-error rule",
    level="core",
    points=2,
    minutes=12,
    lesson="regularisation",
    statement=r"""
    `errors` is a 2-D numpy array of validation errors, with a row for each penalty strength in the
    1-D array `strengths`, and a column for each of $k \ge 2$ folds. The strengths are distinct, and
    in any order.

    Write `select_strength(strengths, errors)`. Find the row with the lowest mean error, which is
    unique. Its standard error is `np.std(row, ddof=1)` divided by $\sqrt k$. The argument `ddof=1`
    makes numpy divide the squared deviations by the $k - 1$ degrees of freedom, in place of $k$.
    Return the largest strength whose mean error is at most that lowest mean plus that standard
    error.

    ```python
    strengths = np.array([0.1, 1, 10])
    errors = np.array([[3, 5], [4, 5], [7, 8]])
    select_strength(strengths, errors)  # returns 1
    ```
    """,
    hints=[
        "Compute the mean of each row, and find the best row with `np.argmin`.",
        "Only the standard error of the best row is needed. Select the strengths under the "
        "limit with a mask, and take their maximum.",
    ],
    explanation="""
    The position of the minimum is partly luck. Among the candidates that the folds can hardly tell
    from the best, the rule takes the most strongly penalised. The standard error is rough, because
    the training sets of the folds overlap, so this is a rule of thumb and not a test.
    """,
)


@exercise.solution
def select_strength(strengths: Array, errors: Array) -> Value:
    """Return the strength that the one-standard-error rule selects."""
    means = errors.mean(axis=1)
    best_errors = errors[np.argmin(means)]
    standard_error = best_errors.std(ddof=1) / np.sqrt(len(best_errors))
    return strengths[means <= means.min() + standard_error].max()


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0.1, 1, 10]), np.array([[3, 5], [4, 5], [7, 8]])
    yield np.array([5, 0, 2]), np.array([[4, 6], [3, 3], [2, 2]])
    yield np.array([1, 2, 3]), np.array([[3, 5], [4.8, 5], [5, 5.2]])
    for fold_count in (2, 3, 5, 10) * 4:
        order = rng.permutation(12)
        errors = 10 + 0.15 * np.abs(order[:, np.newaxis] - 2) + rng.normal(0, 0.2, (12, fold_count))
        yield 2.0 ** (order - 6), (errors + rng.normal(0, 1, fold_count)).round(3)


@exercise.mistake
def returns_best_strength(strengths: Array, errors: Array) -> Value:
    """This is the strength with the lowest mean error. Look for a larger one within the limit."""
    return strengths[np.argmin(errors.mean(axis=1))]


@exercise.mistake
def uses_standard_deviation(strengths: Array, errors: Array) -> Value:
    """Your limit is too wide. Divide the standard deviation by the square root of the number of
    folds."""
    means = errors.mean(axis=1)
    return strengths[means <= means.min() + errors[np.argmin(means)].std(ddof=1)].max()


@exercise.mistake
def assumes_sorted_strengths(strengths: Array, errors: Array) -> Value:
    """You took the last row within the limit. The strengths may be in any order."""
    return strengths[select_strength(np.arange(len(strengths)), errors)]


@exercise.mistake
def omits_ddof(strengths: Array, errors: Array) -> Value:
    """Your limit is too narrow. By default `np.std` divides by k, so pass `ddof=1`."""
    means = errors.mean(axis=1)
    standard_error = errors[np.argmin(means)].std() / np.sqrt(errors.shape[1])
    return strengths[means <= means.min() + standard_error].max()
