import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="Standardise a new value",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="gradient-descent-many-features",
    statement="""
    A model was trained on the standardised flipper lengths of five penguins. Their lengths in
    millimetres are in `training_lengths`, and the standard deviation was that of `np.std`, which
    divides by the number of values. A new penguin's flipper is `new_length` millimetres long. What
    standardised value should the model be given for it?
    """,
    decimals=2,
    hints=[
        "Find the mean of the five training lengths. Their standard deviation is the square root "
        "of their mean squared distance from it.",
        "Subtract that mean from `new_length`, and divide by that standard deviation.",
    ],
    explanation="""
    The result says how many standard deviations the new flipper lies above the training mean. It
    has no units, so it would be the same if every length were in centimetres.

    The mean and the standard deviation come from the training set alone. The coefficients were
    fitted on that scale, so every later example has to be converted with the same two numbers.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    offsets = rng.integers(3, 7) * rng.permutation([-3, -1, 0, 1, 3])
    return {
        "training_lengths": rng.integers(192, 201) + offsets,
        "new_length": rng.integers(213, 226),
    }


@exercise.solution
def standardise_length(training_lengths: Array, new_length: float) -> float:
    return float((new_length - np.mean(training_lengths)) / np.std(training_lengths))


@exercise.mistake
def omits_scaling(training_lengths: Array, new_length: float) -> float:
    """This is the distance from the mean in millimetres. Divide it by the standard deviation."""
    return float(new_length - np.mean(training_lengths))


@exercise.mistake
def omits_centring(training_lengths: Array, new_length: float) -> float:
    """Subtract the training mean before you divide by the standard deviation."""
    return float(new_length / np.std(training_lengths))


@exercise.mistake
def divides_by_variance(training_lengths: Array, new_length: float) -> float:
    """You divided by the mean squared distance from the mean, which is the variance. The standard
    deviation is its square root."""
    return float((new_length - np.mean(training_lengths)) / np.var(training_lengths))


@exercise.mistake
def uses_sample_deviation(training_lengths: Array, new_length: float) -> float:
    """Your standard deviation divides the sum of squares by 4. That of np.std divides it by the
    number of values, 5."""
    return float((new_length - np.mean(training_lengths)) / np.std(training_lengths, ddof=1))


@exercise.mistake
def includes_new_length(training_lengths: Array, new_length: float) -> float:
    """You included the new penguin in the mean and the standard deviation. Compute both from the
    training set alone."""
    return standardise_length(np.append(training_lengths, new_length), new_length)
