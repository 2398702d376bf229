from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="The error that remains",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="overfitting",
    statement="""
    In a simulation, a model is fitted to many training sets. At one input, the true mean of the
    target is `true_mean`. The model's predictions there have a mean of `prediction_mean` and a
    standard deviation of `prediction_sd`. The noise in a new target has a standard deviation of
    `noise_sd`.

    What is the expected squared error on a new example at this input?
    """,
    hints=[
        "The error has three parts, all in squared units.",
        "The bias is the mean prediction minus the true mean. A variance is a squared standard "
        "deviation.",
    ],
    explanation="""
    Add the squared bias, the variance of the predictions and the variance of the noise. More
    training data would shrink the second term. A more flexible model could shrink the first.
    Neither changes the third.
    """,
    decimals=0,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    true_mean = int(rng.integers(40, 90))
    return {
        "true_mean": true_mean,
        "prediction_mean": true_mean - int(rng.integers(2, 10)),
        "prediction_sd": int(rng.integers(2, 10)),
        "noise_sd": int(rng.integers(3, 12)),
    }


@exercise.solution
def compute_error(true_mean: int, prediction_mean: int, prediction_sd: int, noise_sd: int) -> float:
    return (prediction_mean - true_mean) ** 2 + prediction_sd**2 + noise_sd**2


@exercise.mistake
def omits_noise(true_mean: int, prediction_mean: int, prediction_sd: int, noise_sd: int) -> float:
    """This is the error against the true mean. A new target also has noise."""
    return compute_error(true_mean, prediction_mean, prediction_sd, 0)


@exercise.mistake
def squares_the_sum(
    true_mean: int, prediction_mean: int, prediction_sd: int, noise_sd: int
) -> float:
    """You added the three parts and then squared. Square each one first."""
    return (true_mean - prediction_mean + prediction_sd + noise_sd) ** 2
