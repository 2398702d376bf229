from mlbook.exercises.authoring import WrittenExercise

exercise = WrittenExercise(
    format=1,
    title="Explain recall",
    points=3,
    statement=r"What does a recall of $\frac{9}{10}$ mean for a patient?",
    rubric=[(2, "Conditions on the **positives**."), (1, "Names the misses.")],
    explanation="SECRET-MODEL-ANSWER: nine in ten ill patients are found.",
)
