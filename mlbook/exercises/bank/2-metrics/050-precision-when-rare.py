from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="Precision when positives are rare",
    level="core",
    points=2,
    minutes=6,
    lesson="precision-recall",
    statement="""
    A supplier tested its fraud detector on a set in which half of the payments were fraudulent.
    It caught a share `tpr` of the frauds, and raised a false alarm on a share `fpr` of the honest
    payments.

    At your bank only a share `prevalence` of the payments are fraudulent. If the two rates stay
    the same, what precision will the detector have there? Give a share between 0 and 1.
    """,
    decimals=3,
    hints=[
        "Imagine 100,000 payments at your bank. How many are frauds, and how many are honest?",
        "Apply `tpr` to the frauds to get TP, and `fpr` to the honest payments to get FP.",
    ],
    explanation="""
    Each rate applies to its own class, so first split the payments into frauds and honest ones.
    The number of payments cancels, which lets us work in shares.

    The honest payments so outnumber the frauds that a small share of them is more than all the
    frauds caught. Recall carries over from the supplier's test to your bank. Precision does not.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "tpr": rng.integers(80, 98) / 100,
        "fpr": rng.integers(4, 10) / 100,
        "prevalence": rng.integers(10, 31) / 1000,
    }


@exercise.solution
def compute_answer(tpr: float, fpr: float, prevalence: float) -> float:
    tp = tpr * prevalence
    fp = fpr * (1 - prevalence)
    return tp / (tp + fp)


@exercise.mistake
def assumes_balanced_classes(tpr: float, fpr: float, prevalence: float) -> float:
    """This is the precision on the supplier's test, where the classes were equally common. Weigh
    each rate by the size of its class at your bank."""
    return compute_answer(tpr, fpr, 0.5)


@exercise.mistake
def divides_by_total(tpr: float, fpr: float, prevalence: float) -> float:
    """This is the share of all payments that are frauds and get caught. Precision is a share of
    the alarms."""
    return tpr * prevalence


@exercise.mistake
def returns_odds(tpr: float, fpr: float, prevalence: float) -> float:
    """This is TP / FP. Precision divides by all the alarms, TP + FP."""
    return tpr * prevalence / (fpr * (1 - prevalence))


@exercise.mistake
def applies_fpr_to_total(tpr: float, fpr: float, prevalence: float) -> float:
    """You applied the false positive rate to all the payments. Only the honest ones, a share 1 -
    prevalence, can be false alarms."""
    return tpr * prevalence / (tpr * prevalence + fpr)
