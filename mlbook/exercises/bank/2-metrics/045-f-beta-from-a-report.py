from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="F-beta from an inspector's report",
    level="warm-up",
    points=1,
    minutes=5,
    lesson="precision-recall",
    statement=r"""
    A camera checks welds on a production line. Last week it flagged `n_flagged` welds, and
    `n_confirmed` of those proved to be faulty. A full inspection found `n_faulty` faulty welds in
    all, including the confirmed ones.

    A missed fault is worse than a needless check, so the factory judges the camera by $F_\beta$
    with $\beta = 2$. What is its score?
    """,
    decimals=3,
    hints=[
        "First recover TP, FP and FN. A flagged weld is either a true positive or a false alarm, "
        "and a faulty one is either a true positive or a miss.",
        r"$F_\beta = \mathrm{\dfrac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2\,FN + FP}}$.",
    ],
    explanation="""
    The report does not say how many welds there were, and you do not need to know: no F score uses
    the true negatives.

    This camera's recall is higher than its precision, so its $F_2$ is higher than its $F_1$. That
    is a quick way to check that you put the factor of 4 on the right kind of error.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    tp, fp, fn = (int(count) for count in rng.integers([40, 50, 8], [80, 120, 25]))
    return {"n_flagged": tp + fp, "n_confirmed": tp, "n_faulty": tp + fn}


@exercise.solution
def compute_answer(n_flagged: int, n_confirmed: int, n_faulty: int) -> float:
    tp = n_confirmed
    fp = n_flagged - tp
    fn = n_faulty - tp
    return 5 * tp / (5 * tp + 4 * fn + fp)


@exercise.mistake
def weights_precision(n_flagged: int, n_confirmed: int, n_faulty: int) -> float:
    """You counted each false alarm four times, which is beta = 0.5. With beta = 2 it is the misses
    that count four times."""
    return compute_answer(n_faulty, n_confirmed, n_flagged)


@exercise.mistake
def leaves_beta_unsquared(n_flagged: int, n_confirmed: int, n_faulty: int) -> float:
    """You used beta where the formula has beta squared. With beta = 2, a miss counts four times."""
    return 3 * n_confirmed / (2 * n_faulty + n_flagged)


@exercise.mistake
def computes_f1(n_flagged: int, n_confirmed: int, n_faulty: int) -> float:
    """This is F1, which counts a miss and a false alarm alike. The factory uses beta = 2."""
    return 2 * n_confirmed / (n_faulty + n_flagged)
