import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng, Value

exercise = NumberExercise(
    format=1,
    title="The cheapest point on a supplier's curve",
    level="core",
    points=2,
    minutes=8,
    lesson="thresholds-and-calibration",
    statement="""
    A detector of faulty parts has four settings. Their false positive rates are `fprs` and their
    true positive rates are `tprs`, in the same order.

    Your factory makes 10,000 parts a week, and `n_faulty` of them are faulty. A false alarm costs
    £5, a miss costs `miss_price` pounds, and right answers cost nothing. What is the expected
    weekly cost of the errors, in pounds, at the cheapest of the four settings?
    """,
    decimals=0,
    hints=[
        "Turn the rates into counts. The false alarms are a share of the good parts, and the "
        "misses are a share of the faulty ones.",
        "The share of the faulty parts that is missed is 1 minus the true positive rate.",
        "Work out the total for all four settings, and take the smallest.",
    ],
    explanation="""
    A ROC curve cannot choose its own best point. That takes two facts that it leaves out: how
    common the positives are, and what the errors cost. Another factory with the same detector may
    be right to use another setting.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "fprs": rng.integers([1, 5, 15, 35], [3, 9, 22, 50]) / 100,
        "tprs": rng.integers([35, 65, 85, 96], [46, 74, 91, 100]) / 100,
        "n_faulty": int(rng.integers(1, 3)) * 100,
        "miss_price": int(rng.integers(6, 11)) * 10,
    }


@exercise.solution
def compute_answer(fprs: Array, tprs: Array, n_faulty: int, miss_price: int) -> Value:
    false_alarms = fprs * (10_000 - n_faulty)
    misses = (1 - tprs) * n_faulty
    return np.min(5 * false_alarms + miss_price * misses)


@exercise.mistake
def applies_fpr_to_total(fprs: Array, tprs: Array, n_faulty: int, miss_price: int) -> Value:
    """You applied the false positive rate to all 10,000 parts. Only a good part can be a false
    alarm."""
    return np.min(5 * fprs * 10_000 + miss_price * (1 - tprs) * n_faulty)


@exercise.mistake
def charges_true_positives(fprs: Array, tprs: Array, n_faulty: int, miss_price: int) -> Value:
    """You charged for the faults that are caught. The misses are a share 1 - TPR of the faulty
    parts."""
    return compute_answer(fprs, 1 - tprs, n_faulty, miss_price)


@exercise.mistake
def maximises_tpr_minus_fpr(fprs: Array, tprs: Array, n_faulty: int, miss_price: int) -> Value:
    """This is the cost at the setting that is furthest above the diagonal. That point ignores the
    prevalence and the costs, and another is cheaper."""
    best = [np.argmax(tprs - fprs)]
    return compute_answer(fprs[best], tprs[best], n_faulty, miss_price)
