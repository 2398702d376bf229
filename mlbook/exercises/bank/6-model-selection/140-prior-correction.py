import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Undo the resampling",
    level="core",
    points=2,
    minutes=10,
    lesson="imbalanced-classes",
    statement="""
    A model was trained on resampled data, in which a share `train_prevalence` of the examples were
    positive. In real use the share is `true_prevalence`. Both are strictly between 0 and 1, and the
    resampled data need not be balanced.

    Write `correct_probabilities(q, train_prevalence, true_prevalence)`, which returns the corrected
    probabilities. `q` is a 1-D numpy array of the model's probabilities, and may hold 0 and 1.

    ```python
    correct_probabilities(np.array([0.75, 0.5, 1]), 0.5, 0.1)
    # returns [0.25, 0.1, 1]
    ```
    """,
    hints=[
        "Resampling multiplied the odds by $c$: the odds of a positive in training, divided by "
        "the odds in real use.",
        "The form $q / (q + c(1 - q))$ needs no special case for 0 or 1.",
    ],
    explanation="""
    A useful check is that a prediction equal to the training prevalence must become the true
    prevalence. The correction keeps the order of the examples, so it changes calibration and leaves
    the AUC alone. It assumes that rows were kept or copied at random within each class.
    """,
)


@exercise.solution
def correct_probabilities(q: Array, train_prevalence: float, true_prevalence: float) -> Value:
    """Return the probabilities at the true prevalence."""
    train_odds = train_prevalence / (1 - train_prevalence)
    true_odds = true_prevalence / (1 - true_prevalence)
    return q / (q + train_odds / true_odds * (1 - q))


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([0.75, 0.5]), 0.5, 0.1
    yield np.array([0, 1]), 0.5, 0.2
    for train_prevalence in (0.2, 0.5, 0.7):
        for true_prevalence in (0.0001, 0.05, 0.4):
            yield rng.uniform(size=5).round(2), train_prevalence, true_prevalence


@exercise.mistake
def scales_probabilities(q: Array, train_prevalence: float, true_prevalence: float) -> Value:
    """You scaled the probabilities by the ratio of the prevalences. Scale the odds, by the ratio of
    the odds."""
    return q * true_prevalence / train_prevalence


@exercise.mistake
def inverts_correction(q: Array, train_prevalence: float, true_prevalence: float) -> Value:
    """You applied the resampling a second time. Divide the odds by c."""
    return correct_probabilities(q, true_prevalence, train_prevalence)


@exercise.mistake
def assumes_balanced_training(q: Array, train_prevalence: float, true_prevalence: float) -> Value:
    """This is right only when the training data were balanced. Use train_prevalence too."""
    return correct_probabilities(q, 0.5, true_prevalence)
