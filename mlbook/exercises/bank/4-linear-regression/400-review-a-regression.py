from mlbook.exercises.authoring import WrittenExercise

exercise = WrittenExercise(
    format=1,
    title="Review a regression report",
    level="core",
    points=4,
    minutes=15,
    lesson="standard-errors",
    statement="""
    A chain of gyms regresses monthly visits on three features. Its made-up table has 12 monthly
    rows for each of 200 members, and the standard errors are the usual ones. Members choose for
    themselves whether to hire a trainer.

    | Feature | Standard deviation | Coefficient | 95% interval | p-value |
    |---|--:|--:|--:|--:|
    | Has a trainer (0 or 1) | 0.4 | 3.0 | 2.4 to 3.6 | below 0.001 |
    | Distance from home (m) | 2,000 | −0.001 | −0.0012 to −0.0008 | below 0.001 |
    | Has a student card (0 or 1) | 0.1 | 1.0 | −1.0 to 3.0 | 0.33 |

    The report says: "Giving every member a trainer would add three visits a month. Distance hardly
    matters, as its coefficient is tiny. Students come exactly as often as anyone else."

    In about 150 words, say what is wrong with each of the three sentences, and with the intervals.
    """,
    rubric=[
        (1, "Calls the trainer's coefficient an association, and names a likely confounder."),
        (1, "Rescales distance: one visit for each kilometre, or two for each standard deviation."),
        (1, "Says that a large p-value does not show a zero difference, and cites the interval."),
        (1, "Notes that a member's rows are dependent, and asks for errors clustered by member."),
    ],
    explanation="""
    Members choose a trainer, and keen members probably both hire one and come more often.
    Motivation is a confounder, so the three visits are an association. Offering trainers to a
    random group would measure the effect.

    The coefficient of distance is small because a metre is small. One standard deviation goes with
    two fewer visits a month, more than the trainer's 1.2 on the same scale.

    The students' interval runs from one visit fewer to three more. The data are compatible with no
    difference, and also with a large one.

    Finally, the 2,400 rows come from 200 people, whose habits persist from month to month. The
    intervals are probably much too narrow, and should be clustered by member.
    """,
)
