import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="Which feature counts most?",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="interpreting-coefficients",
    statement="""
    A made-up least-squares model predicts a flat's monthly rent from its floor area in square
    metres, its number of bathrooms and its distance from the centre in kilometres. In that order,
    `rent_coefficients` holds the coefficients and `feature_deviations` the features' standard
    deviations. The model has an intercept and no penalty, and the features are not collinear.

    Suppose that you standardise the features, leave the rent as it is, and fit again. Take the
    feature that counts most to be the one whose new coefficient is furthest from zero. What is that
    coefficient, with its sign?
    """,
    decimals=1,
    hints=[
        "A standardised coefficient is the change in the prediction for one standard deviation of "
        "the feature. How many of the original units is that?",
        "Multiply each coefficient by its standard deviation, and compare the absolute values.",
    ],
    explanation="""
    One unit of a standardised feature is one standard deviation of the original, so each
    coefficient is multiplied by that deviation. No new fit is needed.

    Bathrooms have the largest coefficient as measured, but the flats differ little in their number
    of bathrooms. Distance moves the predictions most. Its minus sign gives the direction, and has
    no bearing on the size.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "rent_coefficients": rng.integers([6, 120, -70], [10, 200, -50]),
        "feature_deviations": rng.integers([150, 4, 45], [220, 7, 70]) / 10,
    }


@exercise.solution
def compute_answer(rent_coefficients: Array, feature_deviations: Array) -> float:
    standardised = rent_coefficients * feature_deviations
    return float(standardised[np.abs(standardised).argmax()])


@exercise.mistake
def takes_signed_maximum(rent_coefficients: Array, feature_deviations: Array) -> float:
    """This is the largest positive coefficient. Compare absolute values: a negative one can move
    the prediction further."""
    return float(np.max(rent_coefficients * feature_deviations))


@exercise.mistake
def divides_by_deviations(rent_coefficients: Array, feature_deviations: Array) -> float:
    """You divided by the standard deviations. The feature is divided by its deviation, so the
    coefficient must be multiplied by it to give the same prediction."""
    return float(np.max(rent_coefficients / feature_deviations))


@exercise.mistake
def drops_sign(rent_coefficients: Array, feature_deviations: Array) -> float:
    """That is the right feature and the right size. Now give the coefficient its sign."""
    return abs(compute_answer(rent_coefficients, feature_deviations))


@exercise.mistake
def selects_before_standardising(rent_coefficients: Array, feature_deviations: Array) -> float:
    """You chose the feature with the largest coefficient in its original units. Standardise all
    three coefficients before you compare them."""
    return float((rent_coefficients * feature_deviations)[np.abs(rent_coefficients).argmax()])
