from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="The count that the report left out",
    level="core",
    points=2,
    minutes=7,
    lesson="confusion-matrix",
    statement="""
    A supplier tested its model on `n_flights` flights, of which `n_late` were late. Its report says
    that the model sent `n_warnings` warnings, and that `n_right` of all its predictions were right.

    The report does not say how many late flights the model missed. Work it out.
    """,
    decimals=0,
    hints=[
        "Draw the empty table. Write the late flights, the warnings and the wrong predictions "
        "each as a sum of two cells.",
        "The errors give you FN + FP. The late flights minus the warnings give you FN − FP, "
        "because TP cancels.",
    ],
    explanation="""
    The late flights are TP + FN, and the warnings are TP + FP, so their difference is FN − FP. The
    wrong predictions are FN + FP. Add the two and you have twice FN.

    The table has four cells, so four independent facts fix it. A report that gives only the number
    of examples and the accuracy gives you two.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    n_flights, n_late = int(rng.integers(1800, 2800)), int(rng.integers(190, 280))
    n_warnings = int(rng.integers(90, 150))
    n_right = n_flights - n_late + n_warnings - 2 * int(rng.integers(20, 60))
    return {"n_flights": n_flights, "n_late": n_late, "n_warnings": n_warnings, "n_right": n_right}


@exercise.solution
def compute_answer(n_flights: int, n_late: int, n_warnings: int, n_right: int) -> int:
    fn_plus_fp = n_flights - n_right
    fn_minus_fp = n_late - n_warnings
    return (fn_plus_fp + fn_minus_fp) // 2


@exercise.mistake
def counts_all_errors(n_flights: int, n_late: int, n_warnings: int, n_right: int) -> int:
    """This is all the errors. Some of them are false alarms."""
    return n_flights - n_right


@exercise.mistake
def ignores_false_positives(n_flights: int, n_late: int, n_warnings: int, n_right: int) -> int:
    """This supposes that every warning went to a late flight. Some went to flights that were on
    time."""
    return n_late - n_warnings


@exercise.mistake
def counts_false_positives(n_flights: int, n_late: int, n_warnings: int, n_right: int) -> int:
    """This is the number of false alarms. A miss is a late flight that got no warning."""
    return compute_answer(n_flights, n_warnings, n_late, n_right)
