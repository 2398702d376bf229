from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="A main effect beside an interaction",
    level="core",
    points=1,
    minutes=2,
    lesson="multiple-regression",
    statement="""
    A model of monthly rent is `300 + 10 * area + 100 * central + 5 * area * central`. The area is
    in square metres, and `central` is 1 for a flat in the city centre and 0 otherwise. For flats of
    60 square metres, how much more does it predict in the centre?
    """,
    options=[
        wrong(
            "100",
            "That is the main effect, which is the gap only where the area is zero. The "
            "interaction widens the gap by 5 for each square metre.",
        ),
        right(
            "400",
            "The gap is 100 + 5 × 60. With an interaction the two lines are not parallel, so the "
            "gap depends on the area.",
        ),
        wrong(
            "105",
            "The coefficient of the interaction multiplies the area too, so it adds 5 × 60.",
        ),
        wrong(
            "1,000",
            "This is 100 + 15 × 60, which uses the whole slope for the centre. The other flats "
            "also gain 10 for each square metre.",
        ),
    ],
)
