from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="Ridge and the lasso by hand",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="regularisation",
    statement=r"""
    A model has one standardised feature, whose least-squares coefficient is `ols_coefficient`. You
    fit it twice more, with the lesson's costs: once by ridge and once by the lasso, both with
    $\lambda$ equal to `strength`.

    What is the ridge coefficient minus the lasso coefficient?
    """,
    hints=[
        "Ridge divides the coefficient. The lasso moves it towards zero by a fixed amount.",
        r"The divisor is $1 + \lambda$, and the amount is $\lambda / 2$. Mind the sign.",
    ],
    explanation=r"""
    Ridge gives $a / (1 + \lambda)$. Here $a$ is negative and larger in size than $\lambda / 2$, so
    the lasso gives $a + \lambda / 2$. With one feature, ridge takes a fixed share and the lasso
    a fixed amount, so ridge shrinks a large coefficient further.
    """,
    decimals=2,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "ols_coefficient": -int(rng.integers(30, 90)) / 10,
        "strength": int(rng.integers(4, 20)) / 10,
    }


@exercise.solution
def compute_difference(ols_coefficient: float, strength: float) -> float:
    return ols_coefficient / (1 + strength) - (ols_coefficient + strength / 2)


@exercise.mistake
def shifts_by_whole_strength(ols_coefficient: float, strength: float) -> float:
    """The lasso moves the coefficient by half the strength, because the derivative of the MSE has a
    factor of 2."""
    return ols_coefficient / (1 + strength) - (ols_coefficient + strength)


@exercise.mistake
def shifts_away_from_zero(ols_coefficient: float, strength: float) -> float:
    """The coefficient is negative, so subtracting from it moves it away from zero. Shrink its size,
    and keep its sign."""
    return ols_coefficient / (1 + strength) - (ols_coefficient - strength / 2)
