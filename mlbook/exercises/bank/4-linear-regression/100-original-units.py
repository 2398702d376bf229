import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Back to the original units",
    level="core",
    points=2,
    minutes=10,
    lesson="interpreting-coefficients",
    statement="""
    You fitted a model on standardised features, `(X - means) / deviations`. The people who will
    use it want a formula into which they can put their measurements as they are.

    Write `original_units(w, means, deviations)`. The numpy array `w` holds the intercept and then
    the $d$ coefficients of your model. The arrays `means` and `deviations` have $d$ entries each,
    and the deviations are positive, though they may be tiny. Any of the three may hold integers or
    floats. The target was not standardised.

    Return a new 1-D array, laid out like `w`, for the model that makes the same predictions from
    the original features. Leave the arguments unchanged.

    For example:

    ```python
    w = np.array([10, 6])
    means = np.array([4])
    deviations = np.array([2])
    original_units(w, means, deviations)  # returns [-2, 3]
    ```
    """,
    hints=[
        r"Write out the example, $\hat y = 10 + 6 (x - 4) / 2$, and multiply out the bracket.",
        "Each coefficient is divided by its deviation. Each feature also leaves a constant behind, "
        "and all those constants go into the intercept.",
    ],
    explanation=r"""
    With mean $\mu_j$ and standard deviation $s_j$, one term of the model is

    $$w_j \frac{x_j - \mu_j}{s_j} = \frac{w_j}{s_j} x_j - \frac{w_j}{s_j} \mu_j.$$

    The first part gives the new coefficient, and the second joins the intercept.

    The old intercept was the prediction for an example that is average in every feature. The new
    one is the prediction when every feature is zero, which may be far from any real example.
    """,
)


@exercise.solution
def original_units(w: Array, means: Array, deviations: Array) -> Value:
    """Return the intercept and the coefficients for features that are not standardised."""
    w, means, deviations = map(np.asarray, (w, means, deviations))
    coefficients = w[1:] / deviations
    intercept = w[0] - coefficients @ means
    return np.append(intercept, coefficients)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([10.0, 6.0]), np.array([4.0]), np.array([2.0])
    yield np.array([1.0, 2.0, -3.0]), np.zeros(2), np.ones(2)
    for d in (1, 2, 2, 3, 3, 4, 5, 8):
        w, means = rng.normal(0, 10, d + 1).round(1), rng.normal(5, 10, d).round(1)
        yield w, means, rng.uniform(0.2, 8, d).round(1)
    w, means, deviations = np.array([5, 3, 0, 3]), np.array([-7, 2, 0]), np.array([2, 5, 4])
    for scale in (1, 1e-9, 1e6):  # 1 keeps the integer dtype
        yield w, means * scale, deviations * scale
    yield np.array([0, -1]), np.array([3.5]), np.array([0.3])


@exercise.mistake
def keeps_intercept(w: Array, means: Array, deviations: Array) -> Value:
    """The coefficients are right, but the intercept has to change too. It must make up for the
    means that are no longer subtracted."""
    return np.append(w[0], w[1:] / deviations)


@exercise.mistake
def multiplies_by_deviations(w: Array, means: Array, deviations: Array) -> Value:
    """You multiplied by the deviations, which converts in the other direction. To go from "per
    standard deviation" to "per unit", divide."""
    return original_units(w, means, 1 / deviations)


@exercise.mistake
def uses_standardised_coefficients(w: Array, means: Array, deviations: Array) -> Value:
    """You corrected the intercept with the old coefficients. The means are in the original units,
    so multiply them by the new ones."""
    return np.append(w[0] - w[1:] @ means, w[1:] / deviations)


@exercise.mistake
def adds_means(w: Array, means: Array, deviations: Array) -> Value:
    """The coefficients are right, but you added their products with the means to the intercept. The
    model subtracts the means, so subtract those products."""
    return original_units(w, -means, deviations)
