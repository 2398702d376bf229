from mlbook.exercises.authoring import Criterion, WrittenExercise

exercise = WrittenExercise(
    format=1,
    title="Reply to a vendor's claim",
    level="core",
    points=4,
    minutes=15,
    lesson="confusion-matrix",
    statement="""
    A vendor says that its detector of faulty parts is "97% accurate". The evidence is this
    confusion matrix, counted on the 2,000 parts from which the detector learned.

    | | Predicted sound | Predicted faulty |
    |---|--:|--:|
    | **Sound** | 1,910 | 40 |
    | **Faulty** | 20 | 30 |

    At your factory a needless inspection costs £5, and a faulty part that is shipped costs £200.
    Right answers cost nothing. Write a note of at most 150 words to your manager. Say what the 97%
    is worth, whether the detector could pay, and what you would ask for before buying it.
    """,
    hints=["Work out the accuracy and the total cost of a rule that calls every part sound."],
    explanation="""
    The 97% tells us little. Only 50 of the 2,000 parts are faulty, so calling every part sound
    would be 97.5% accurate.

    The detector could still pay. It catches 30 of the 50 faulty parts and raises 40 false alarms.
    Its errors cost 40 × £5 + 20 × £200 = £4,200, against £10,000 with no detector. Since a miss
    costs 40 times as much as a false alarm, a lower threshold might save more.

    But these counts come from the parts that it learned from, so they may be far too good. Before
    buying, I would ask for its scores on parts from our own line that it has not seen. We would
    choose the threshold on some of them, and count the errors on the rest.
    """,
    rubric=[
        Criterion(1, "Compares the accuracy with the baseline of 97.5%."),
        Criterion(1, "Separates the 20 misses from the 40 false alarms."),
        Criterion(
            1, "Compares total costs, £4,200 against £10,000, and concludes that it could pay."
        ),
        Criterion(
            1, "Notices that the counts are from the training set, and asks for held-out parts."
        ),
    ],
)
