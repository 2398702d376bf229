from mlbook.exercises.authoring import Data, NumberExercise, Rng

exercise = NumberExercise(
    format=1,
    title="When a right answer is not free",
    level="challenge",
    points=3,
    minutes=8,
    lesson="thresholds-and-calibration",
    statement="""
    A model gives each pump in a waterworks a calibrated probability of failing this month. Sending
    an engineer costs `visit_price` pounds, whether or not the pump was about to fail. A failure
    costs `failure_price` pounds.

    A visit does not always help. Of the pumps that were about to fail, it saves a share
    `share_saved`, and the others fail anyway, at the full price.

    At what probability of failure does a visit begin to pay, on average? Give a number between 0
    and 1.
    """,
    decimals=3,
    hints=[
        "The lesson's formula assumes that right answers are free, so go back to the argument "
        "behind it. For a pump with probability $p$, what do you pay on average if you stay "
        "away?",
        "If you visit, you pay for the visit for certain, and for a failure with probability $p$ "
        "times the share that is not saved.",
        "Set the two averages equal, and solve for $p$.",
    ],
    explanation="""
    Write $v$ for the price of a visit, $f$ for that of a failure and $q$ for the share saved.
    Staying away costs $pf$ on average, and visiting costs $v + p(1 - q)f$. They are equal at
    $p = v / (qf)$.

    The lesson's formula gives the same answer if each price is what the wrong decision costs *over
    and above* the right one. A false alarm wastes $v$. A miss forgoes a saving of $qf$ but spares
    you the visit, so its price is $qf - v$.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    return {
        "visit_price": int(rng.integers(20, 41)) * 10,
        "failure_price": int(rng.integers(15, 31)) * 100,
        "share_saved": int(rng.integers(11, 17)) / 20,
    }


@exercise.solution
def compute_answer(visit_price: int, failure_price: int, share_saved: float) -> float:
    return visit_price / (share_saved * failure_price)


@exercise.mistake
def uses_standard_threshold(visit_price: int, failure_price: int, share_saved: float) -> float:
    """This is the lesson's formula, which takes a true positive to be free. Here you pay for the
    visit even when it was needed, and sometimes for the failure too."""
    return visit_price / (visit_price + failure_price)


@exercise.mistake
def ignores_share_saved(visit_price: int, failure_price: int, share_saved: float) -> float:
    """You assumed that a visit always prevents the failure. It saves only a share of the pumps."""
    return visit_price / failure_price


@exercise.mistake
def omits_true_positive_cost(visit_price: int, failure_price: int, share_saved: float) -> float:
    """You charged for the visit only when the pump was sound. The engineer is paid either way."""
    return visit_price / (visit_price + share_saved * failure_price)
