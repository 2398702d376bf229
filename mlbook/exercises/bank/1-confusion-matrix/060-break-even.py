import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng, Value

exercise = NumberExercise(
    format=1,
    title="When is the lower threshold worth it?",
    level="core",
    points=2,
    minutes=6,
    lesson="confusion-matrix",
    statement="""
    A help desk is thinking of lowering its threshold. On the same flights, the present threshold
    gives the confusion matrix `present` and the lower one gives `proposed`. Both are laid out as
    `[[TN, FP], [FN, TP]]`.

    Each false alarm costs the desk £1, and a right prediction costs nothing. At what
    cost of a miss, in pounds, would the two thresholds be equally expensive?
    """,
    decimals=2,
    hints=[
        "Only the differences matter. How many false alarms does the change add, and how many "
        "misses does it remove?",
        "Call the cost of a miss c. Each threshold comes to FP + c × FN pounds. Set the two equal.",
    ],
    explanation="""
    The change buys fewer misses with more false alarms, and the answer is the break-even cost. If
    a miss is worth more than this, lower the threshold.

    This is often an easier question to put to the people who bear the errors. They may be unable to
    name the cost of a miss, yet be sure that it is above or below a given figure.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    fp, tp = int(rng.integers(40, 80)), int(rng.integers(50, 80))
    extra_fp, extra_tp = int(rng.integers(300, 500)), int(rng.integers(55, 95))
    return {
        "present": np.array([[3600 - fp, fp], [400 - tp, tp]]),
        "proposed": np.array(
            [[3600 - fp - extra_fp, fp + extra_fp], [400 - tp - extra_tp, tp + extra_tp]]
        ),
    }


@exercise.solution
def compute_answer(present: Array, proposed: Array) -> Value:
    extra_false_alarms = proposed[0, 1] - present[0, 1]
    misses_avoided = present[1, 0] - proposed[1, 0]
    return extra_false_alarms / misses_avoided


@exercise.mistake
def inverts_ratio(present: Array, proposed: Array) -> Value:
    """This is the misses avoided for each extra false alarm. The cost of a miss is the other way
    up."""
    return 1 / compute_answer(present, proposed)


@exercise.mistake
def ignores_present_model(present: Array, proposed: Array) -> Value:
    """This compares the proposed threshold with sending no warnings at all. Compare it with the
    present threshold."""
    return proposed[0, 1] / proposed[1, 1]
