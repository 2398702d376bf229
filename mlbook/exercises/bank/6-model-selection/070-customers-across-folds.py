import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Fix the analysis: repeated customers",
    level="core",
    points=2,
    minutes=12,
    lesson="cross-validation",
    statement="""
    A shop has several orders from each customer, and wants to predict order values for *new*
    customers. A colleague's `predict_out_of_fold(customer_ids, x, y, k)` predicts each order by the
    most similar order in the other folds. Its error in cross-validation is tiny, and in use it is
    large.

    Fix the folds, and leave the prediction rule alone. So that there is one right answer, assign
    whatever must stay together in ascending order of its id: the smallest to fold 0, the next to
    fold 1, and so on, returning to fold 0 after fold `k - 1`.

    The first three arguments are 1-D numpy arrays with an entry for each order: its customer's id,
    its one feature and its value. Ids are integers, in any order and with gaps. `k` is the number
    of folds, from 2 to the number of customers.

    ```python
    customer_ids = np.array([7, 7, 3, 3])
    x, y = np.array([1, 2, 8, 9]), np.array([10, 11, 50, 52])
    predict_out_of_fold(customer_ids, x, y, 2)  # returns [50, 50, 11, 11]
    ```
    """,
    hints=[
        "In the example, whose order is used to predict the first one?",
        "`np.unique(customer_ids, return_inverse=True)[1]` numbers the customers 0, 1, 2 and so "
        "on, and gives that number for each row.",
    ],
    explanation="""
    The folds were assigned by row, so the most similar training order was usually another one from
    the same customer. A new customer has no such order. Assigning whole customers to folds makes
    validation resemble use, and the error that it reports is larger and honest.
    """,
)


@exercise.stub
def predict_with_row_folds(customer_ids: Array, x: Array, y: Array, k: int) -> Value:
    """Return an out-of-fold prediction for every order."""
    fold_ids = np.arange(len(customer_ids)) % k
    predictions = []
    for value, fold_id in zip(x, fold_ids, strict=True):
        is_train = fold_ids != fold_id
        predictions.append(y[is_train][np.argmin(np.abs(x[is_train] - value))])
    return np.array(predictions)


@exercise.solution
def predict_out_of_fold(customer_ids: Array, x: Array, y: Array, k: int) -> Value:
    """Return an out-of-fold prediction for every order."""
    fold_ids = np.unique(customer_ids, return_inverse=True)[1] % k
    predictions = []
    for value, fold_id in zip(x, fold_ids, strict=True):
        is_train = fold_ids != fold_id
        predictions.append(y[is_train][np.argmin(np.abs(x[is_train] - value))])
    return np.array(predictions)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    yield np.array([7, 7, 3, 3]), np.array([1, 2, 8, 9]), np.array([10, 11, 50, 52]), 2
    for customer_count, k in [(3, 2), (4, 3), (5, 2), (6, 3), (8, 4)] * 2:
        ids = rng.choice(50, customer_count, replace=False)
        customers = rng.permutation(
            np.repeat(np.arange(customer_count), rng.integers(1, 4, customer_count))
        )
        x = rng.normal(0, 10, customer_count)[customers] + rng.normal(size=len(customers))
        yield ids[customers], x.round(2), rng.integers(10, 200, len(x)), k


@exercise.mistake
def uses_id_remainder(customer_ids: Array, x: Array, y: Array, k: int) -> Value:
    """The customers stay together, but you took the remainder of the id itself. Ids have gaps, so
    number the customers 0, 1, 2 and so on first."""
    return predict_out_of_fold(customer_ids % k, x, y, k)


@exercise.mistake
def holds_out_single_customers(customer_ids: Array, x: Array, y: Array, k: int) -> Value:
    """You made a fold for each customer. That does not leak, but the task asks for k folds."""
    return predict_out_of_fold(customer_ids, x, y, len(y))
