import numpy as np

from mlbook.exercises.authoring import FunctionExercise

exercise = FunctionExercise(
    format=1,
    title="Count the large loans",
    points=1,
    statement="""
    Return how many rows of `loans.csv` have an `amount` above `limit`.

    ```python
    count_loans(200)  # returns 2
    ```
    """,
    files=["loans.csv"],
)


@exercise.solution
def count_loans(limit):
    return int(np.sum(np.loadtxt("loans.csv", delimiter=",", skiprows=1)[:, 0] > limit))


@exercise.inputs
def generate_inputs(rng):
    yield from range(0, 600, 50)
