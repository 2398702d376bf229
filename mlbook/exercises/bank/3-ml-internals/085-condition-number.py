import numpy as np

from mlbook.exercises.authoring import Array, NumberExercise, Rng, Value

exercise = NumberExercise(
    format=1,
    title="How ill-conditioned is it?",
    level="core",
    points=2,
    minutes=6,
    lesson="gradient-descent-many-features",
    statement="""
    A model predicts rent from two features of eight flats: `floor_area`, in square metres, and
    `room_count`. You will standardise both, dividing by `np.std`, and minimise the MSE by gradient
    descent. The two features are positively correlated. What is the condition number of the cost?
    You do not need the rents. Do not round the correlation: the answer is very sensitive to it.
    """,
    decimals=1,
    hints=[
        "The correlation is the mean of the product of the two standardised features.",
        r"The largest curvature is $2(1 + \rho)$, and the smallest is $2(1 - \rho)$.",
    ],
    explanation=r"""
    Standardise both features, and take the mean of their product to get $\rho$. The condition
    number is $(1 + \rho) / (1 - \rho)$. An intercept does not change it, since its curvature of 2
    lies between the other two. The units have gone, and what remains comes from the correlation.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> dict[str, Value]:
    room_count = rng.permutation([1, 2, 2, 3, 3, 4, 4, 5])
    offsets = rng.permutation([-12, -9, -5, -2, 2, 5, 9, 12])
    return {
        "floor_area": 20 + rng.integers(14, 22) * room_count + offsets,
        "room_count": room_count,
    }


@exercise.solution
def compute_condition_number(floor_area: Array, room_count: Array) -> Value:
    correlation = np.corrcoef(floor_area, room_count)[0, 1]
    return (1 + correlation) / (1 - correlation)


@exercise.mistake
def assumes_circular_contours(floor_area: Array, room_count: Array) -> Value:
    """Standardised features give a condition number of 1 only when they are uncorrelated."""
    return 1.0


@exercise.mistake
def skips_standardising(floor_area: Array, room_count: Array) -> Value:
    """This is the condition number in the original units. Standardise both features first."""
    X = np.column_stack([floor_area, room_count])
    return np.linalg.cond(X.T @ X)


@exercise.mistake
def takes_square_root(floor_area: Array, room_count: Array) -> Value:
    """This is the condition number of the feature matrix. That of the cost, the ratio of its
    curvatures, is the square of it."""
    return np.sqrt(compute_condition_number(floor_area, room_count))
