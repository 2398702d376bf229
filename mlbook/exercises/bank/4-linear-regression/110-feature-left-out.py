from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="The feature that was left out",
    level="challenge",
    points=3,
    minutes=10,
    lesson="interpreting-coefficients",
    statement="""
    In a made-up school, a least-squares model predicts a pupil's exam mark from two features. The
    coefficient of hours of tutoring is `tutoring_coef`, and that of last year's mark is
    `last_year_coef`.

    Weaker pupils get more tutoring. Among the same pupils, the least-squares line that predicts
    last year's mark from hours of tutoring has the slope `last_year_slope`.

    A journalist has no access to last year's marks, and fits a line that predicts the exam mark
    from hours of tutoring alone. All three fits have an intercept. What slope does the journalist
    find?
    """,
    decimals=2,
    hints=[
        "Compare pupils who differ by one hour of tutoring. In the journalist's data, last year's "
        "mark is not held fixed. By how much does it differ, on average?",
        "The hour changes the prediction in two ways: through its own coefficient, and through the "
        "difference in last year's mark that comes with it.",
    ],
    explanation="""
    An extra hour adds `tutoring_coef` to the prediction. It also comes with a change of
    `last_year_slope` in last year's mark, and each of those marks adds `last_year_coef`. The
    journalist's slope is the sum of the two parts. This is exact, because the residuals of both of
    the school's fits are uncorrelated with the hours, and so add nothing to the slope.

    The result is negative: tutored pupils do worse. Among pupils with the same mark last year,
    they do better. A feature that is left out shifts another's coefficient whenever it is
    correlated with that feature and has a coefficient of its own.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "tutoring_coef": rng.integers(3, 9) / 10,
        "last_year_coef": rng.integers(6, 10) / 10,
        "last_year_slope": rng.integers(-28, -15) / 10,
    }


@exercise.solution
def compute_answer(tutoring_coef: float, last_year_coef: float, last_year_slope: float) -> float:
    return tutoring_coef + last_year_coef * last_year_slope


@exercise.mistake
def keeps_coefficient(tutoring_coef: float, last_year_coef: float, last_year_slope: float) -> float:
    """This is the coefficient with last year's mark held fixed. It would stay the same only if the
    two features were uncorrelated."""
    return tutoring_coef


@exercise.mistake
def omits_direct_effect(
    tutoring_coef: float, last_year_coef: float, last_year_slope: float
) -> float:
    """This is the part that comes through last year's mark. Add the tutoring's own coefficient."""
    return last_year_coef * last_year_slope


@exercise.mistake
def subtracts_indirect_effect(
    tutoring_coef: float, last_year_coef: float, last_year_slope: float
) -> float:
    """You subtracted the part that comes through last year's mark. It is already negative, so add
    it."""
    return tutoring_coef - last_year_coef * last_year_slope
