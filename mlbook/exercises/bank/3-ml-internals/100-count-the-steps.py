import numpy as np

from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="Steps and epochs",
    level="warm-up",
    points=1,
    minutes=3,
    lesson="sgd",
    statement="""
    You train on `examples` rows by mini-batch descent, with batches of `batch_size`, for `epochs`
    epochs. Every epoch uses every row once, so its last batch may be smaller than the others.
    How many times are the coefficients updated?
    """,
    decimals=0,
    hints=[
        "There is one update for each batch. How many batches does one epoch need?",
        "The rows that are left over make one more batch, in every epoch.",
    ],
    explanation="""
    An epoch has `examples / batch_size` batches, rounded up, and each batch gives one step.

    For the same reading of the data, batch descent would update the coefficients once an epoch,
    and SGD once for every row. So a number of epochs says little about how far a descent has got
    unless you also know the batch size.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    batch_size = rng.choice([32, 64, 128])
    sizes = [n for n in range(2050, 9000, 100) if n % batch_size < batch_size / 2]
    return {
        "examples": rng.choice(sizes),
        "batch_size": batch_size,
        "epochs": rng.integers(5, 13),
    }


@exercise.solution
def compute_answer(examples: int, batch_size: int, epochs: int) -> int:
    return int(np.ceil(examples / batch_size)) * epochs


@exercise.mistake
def drops_last_batch(examples: int, batch_size: int, epochs: int) -> int:
    """You left out the short batch at the end of each epoch. It gives a step too."""
    return examples // batch_size * epochs


@exercise.mistake
def counts_one_epoch(examples: int, batch_size: int, epochs: int) -> int:
    """This is the number of steps in one epoch. Multiply by the number of epochs."""
    return compute_answer(examples, batch_size, 1)


@exercise.mistake
def counts_rows(examples: int, batch_size: int, epochs: int) -> int:
    """This is the number of examples seen. The coefficients are updated once for each batch."""
    return examples * epochs


@exercise.mistake
def concatenates_epochs(examples: int, batch_size: int, epochs: int) -> int:
    """You let the rows left over from one epoch join the next. Round up to a whole number of
    batches first, and then multiply by the epochs."""
    return compute_answer(examples * epochs, batch_size, 1)
