import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Bias and variance from many fits",
    level="core",
    points=2,
    minutes=10,
    lesson="overfitting",
    statement="""
    A model was fitted to several training sets. `predictions` is a 2-D numpy array with a row for
    each input and a column for each fit. `truth` is a 1-D array of the true mean at each input.

    Write `decompose_error(predictions, truth)`. Return the squared bias and then the variance, each
    computed at every input and then averaged over the inputs. For the variance, divide by the
    number of fits.

    ```python
    predictions = np.array([[6, 8], [1, 5]])
    truth = np.array([8, 2])
    decompose_error(predictions, truth)  # returns (1, 2.5)
    ```
    """,
    hints=[
        "The mean prediction at each input is `predictions.mean(axis=1)`.",
        "Square each bias before you average, so that biases of opposite sign cannot cancel. "
        "The variance does not use `truth`.",
    ],
    explanation="""
    The two results add up to the mean squared distance of the predictions from the truth. Only the
    bias needs the truth, which is why it can be computed in a simulation and not on real data.
    """,
    atol=1e-14,
)


@exercise.solution
def decompose_error(predictions: Array, truth: Array) -> Value:
    """Return the mean squared bias and the mean variance."""
    biases = predictions.mean(axis=1) - truth
    return np.mean(biases**2), np.mean(predictions.var(axis=1))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([[6, 8], [1, 5]]), np.array([8, 2])
    yield np.array([[6, 7, 8]]), np.array([8])
    yield np.array([[1], [-2], [0]]), np.array([0, 0, 0])
    for shape in [(2, 3), (4, 4), (6, 10)]:
        for scale in (0.001, 1, 1000):
            yield (
                scale * rng.normal(1, 2, shape).round(1),
                scale * rng.normal(0, 2, shape[0]).round(1),
            )


@exercise.mistake
def averages_before_squaring(predictions: Array, truth: Array) -> Value:
    """You averaged the biases before squaring, so positive and negative ones cancelled."""
    return (predictions.mean() - truth.mean()) ** 2, decompose_error(predictions, truth)[1]


@exercise.mistake
def pools_all_predictions(predictions: Array, truth: Array) -> Value:
    """Your variance includes the differences between inputs. Compute it within each row."""
    return decompose_error(predictions, truth)[0], predictions.var()


@exercise.mistake
def squares_before_averaging_fits(predictions: Array, truth: Array) -> Value:
    """Your first result is the whole squared error. The bias compares the mean of the fits with the
    truth."""
    squared_bias, variance = decompose_error(predictions, truth)
    return squared_bias + variance, variance


@exercise.mistake
def uses_column_variances(predictions: Array, truth: Array) -> Value:
    """Your variance is across the inputs. The fits are the columns, so use `axis=1`."""
    return decompose_error(predictions, truth)[0], predictions.var(axis=0).mean()
