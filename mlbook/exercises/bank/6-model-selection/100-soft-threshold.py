import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Soft thresholding",
    level="warm-up",
    points=1,
    minutes=6,
    lesson="regularisation",
    statement=r"""
    When standardised features are uncorrelated, the lasso treats each least-squares coefficient
    separately, by the lesson's rule for one feature.

    Write `apply_lasso(coefficients, l1)`. It takes a 1-D numpy array of least-squares coefficients
    and a strength of 0 or more. It returns the coefficients that minimise $\mathrm{MSE} + \lambda
    \sum_j \lvert w_j \rvert$, where $\lambda$ is `l1`.

    ```python
    apply_lasso(np.array([3, 0.4, -2]), 1)  # returns [2.5, 0, -1.5]
    ```
    """,
    hints=[
        "Work on the absolute values, and put the signs back with `np.sign`.",
        "`np.maximum(values, 0)` replaces each negative value by 0.",
    ],
    explanation=r"""
    Every coefficient moves $\lambda / 2$ towards zero, and stops if it gets there. So the lasso
    both selects features and shrinks those that it keeps. With correlated features the same step
    must be repeated, which is coordinate descent.
    """,
)


@exercise.solution
def apply_lasso(coefficients: Array, l1: float) -> Value:
    """Return the lasso coefficients for uncorrelated, standardised features."""
    return np.sign(coefficients) * np.maximum(np.abs(coefficients) - l1 / 2, 0)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([3, 0.4, -2]), 1
    yield np.array([2, -1, 0, 1, -4]), 3
    yield np.array([1, -1, 5]), 2
    yield np.array([0.5, -3.0]), 0
    for scale in (0.001, 1, 1000):
        for l1 in (0.3, 2.0, 5.0):
            yield scale * rng.normal(0, 2, 6).round(1), scale * l1


@exercise.mistake
def shifts_by_whole_strength(coefficients: Array, l1: float) -> Value:
    """You moved each coefficient by l1. With this cost, it moves by l1 / 2."""
    return apply_lasso(coefficients, 2 * l1)


@exercise.mistake
def crosses_zero(coefficients: Array, l1: float) -> Value:
    """Your small coefficients pass through zero and change sign. They should stop at zero."""
    return coefficients - np.sign(coefficients) * l1 / 2


@exercise.mistake
def applies_hard_threshold(coefficients: Array, l1: float) -> Value:
    """You set the small coefficients to zero, but the lasso also shrinks the others."""
    return np.where(np.abs(coefficients) > l1 / 2, coefficients, 0)
