import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="The RMSE to beat",
    level="warm-up",
    points=1,
    minutes=5,
    lesson="loss-and-cost",
    statement="""
    Before you judge a model of flight delays, you want a baseline. Train the model that always
    predicts one number on `training_delays`, with the squared loss. What is its RMSE on
    `test_delays`, in minutes?
    """,
    decimals=2,
    hints=[
        "Which single number has the lowest squared loss on the training delays?",
        "Predict that same number for every test flight. The test delays play no part in "
        "choosing it.",
    ],
    explanation="""
    Training with the squared loss gives the mean of the training delays. The RMSE then measures
    how far the test delays lie from that number.

    The result is larger than the standard deviation of the test delays, which measures their
    distance from their own mean. A real model could not have known that mean in advance.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "training_delays": np.append(rng.integers(0, 15, 5), rng.integers(50, 80)),
        "test_delays": rng.integers(25, 60, 4),
    }


@exercise.solution
def compute_answer(training_delays: Array, test_delays: Array) -> float:
    prediction = np.mean(training_delays)
    return float(np.sqrt(np.mean((test_delays - prediction) ** 2)))


@exercise.mistake
def uses_test_mean(training_delays: Array, test_delays: Array) -> float:
    """This is the standard deviation of the test delays, so you predicted their own mean. The
    model must be trained on the training delays alone."""
    return float(np.std(test_delays))


@exercise.mistake
def omits_square_root(training_delays: Array, test_delays: Array) -> float:
    """This is the MSE, in minutes squared. Take its square root."""
    return compute_answer(training_delays, test_delays) ** 2


@exercise.mistake
def predicts_median(training_delays: Array, test_delays: Array) -> float:
    """You predicted the median, which minimises the absolute loss. The squared loss is minimised
    by the mean."""
    return compute_answer(np.median(training_delays, keepdims=True), test_delays)


@exercise.mistake
def scores_training_set(training_delays: Array, test_delays: Array) -> float:
    """This is the RMSE on the training delays. Judge the prediction on the test delays."""
    return float(np.std(training_delays))
