import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="Two smudged residuals",
    level="core",
    points=2,
    minutes=8,
    lesson="simple-linear-regression",
    statement="""
    A colleague fitted a least-squares line, with an intercept, to five points whose x values are
    in `positions`. On the printout you can read only the first three residuals, which are in
    `legible`. The targets and the line are lost.

    What was the residual of the fifth point?
    """,
    decimals=2,
    hints=[
        "The residuals of the best line meet two conditions, and you have two unknowns.",
        r"Write out $\sum r_i = 0$ and $\sum x_i r_i = 0$. Use the first to replace $r_4$ in the "
        "second.",
        r"Subtracting $x_4$ times the first condition from the second gives "
        r"$\sum (x_i - x_4)\, r_i = 0$, in which $r_4$ no longer appears.",
    ],
    explanation=r"""
    The residuals satisfy $\sum r_i = 0$ and $\sum x_i r_i = 0$. Together these give
    $\sum (x_i - x_4)\, r_i = 0$. The fourth term is zero and the first three are known, which
    leaves one equation for $r_5$.

    Fitting two numbers has tied down two of the residuals, so only $n - 2$ of them are free to
    vary. This is one way to see why training errors flatter a model. With two points, both
    residuals would be zero whatever the data.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "positions": np.cumsum(rng.integers([1, 1, 1, 1, 2], [4, 3, 3, 3, 6])),
        "legible": rng.integers([10, -9, 3], [20, -1, 12]) / 10,
    }


@exercise.solution
def compute_answer(positions: Array, legible: Array) -> float:
    offsets = positions - positions[3]
    return float(-np.sum(offsets[:3] * legible) / offsets[4])


@exercise.mistake
def returns_fourth_residual(positions: Array, legible: Array) -> float:
    """This is the residual of the fourth point. You are one step away: all five sum to zero."""
    return float(-legible.sum() - compute_answer(positions, legible))


@exercise.mistake
def sums_missing_residuals(positions: Array, legible: Array) -> float:
    """This is the sum of the two missing residuals. To divide it between them, use the second
    condition: the residuals are uncorrelated with x."""
    return float(-legible.sum())


@exercise.mistake
def reverses_sign(positions: Array, legible: Array) -> float:
    """The size is right and the sign is wrong. The known terms change sign when you move them to
    the other side of the equation."""
    return -compute_answer(positions, legible)


@exercise.mistake
def splits_sum_equally(positions: Array, legible: Array) -> float:
    """You gave the two missing residuals equal shares. They sum to zero with the others, but they
    must also leave the residuals uncorrelated with x."""
    return float(-legible.sum() / 2)
