from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="The gap between two lines",
    level="warm-up",
    points=1,
    minutes=4,
    lesson="multiple-regression",
    statement="""
    A made-up model predicts a car's price in pounds. Its features are `age - 5`, with the age in
    years; a dummy variable that is 1 for an electric car and 0 for a petrol one; and the product of
    those two. Their coefficients are `age_coef`, `electric_coef` and `interaction_coef`.

    Two cars are both `car_age` years old. What is the predicted price of the electric one, minus
    that of the petrol one?
    """,
    decimals=0,
    hints=[
        "Write out the prediction for each car. The intercept and one other term cancel.",
        "The product is zero for the petrol car. For the electric one it is `car_age - 5`.",
    ],
    explanation="""
    The gap is `electric_coef + interaction_coef * (car_age - 5)`. The main effect is the gap only
    where the other feature is zero, here at five years. The age's own coefficient applies to both
    cars, and cancels.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "age_coef": -10 * rng.integers(90, 140),
        "electric_coef": 100 * rng.integers(20, 45),
        "interaction_coef": -10 * rng.integers(21, 60),
        "car_age": rng.integers(7, 13),
    }


@exercise.solution
def compute_gap(age_coef: int, electric_coef: int, interaction_coef: int, car_age: int) -> float:
    return electric_coef + interaction_coef * (car_age - 5)


@exercise.mistake
def omits_interaction(
    age_coef: int, electric_coef: int, interaction_coef: int, car_age: int
) -> float:
    """This is the gap at five years. The lines are not parallel, so add the interaction's term."""
    return electric_coef


@exercise.mistake
def omits_centring(age_coef: int, electric_coef: int, interaction_coef: int, car_age: int) -> float:
    """You multiplied the interaction's coefficient by the age. The feature is the age minus 5."""
    return electric_coef + interaction_coef * car_age


@exercise.mistake
def includes_shared_slope(
    age_coef: int, electric_coef: int, interaction_coef: int, car_age: int
) -> float:
    """You included age_coef. It applies to both cars, so it cancels in the difference."""
    return electric_coef + (age_coef + interaction_coef) * (car_age - 5)
