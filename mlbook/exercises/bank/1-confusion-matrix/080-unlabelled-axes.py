import numpy as np

from mlbook.exercises.authoring import Array, Data, NumberExercise, Rng, Value

exercise = NumberExercise(
    format=1,
    title="A matrix with no labels on its axes",
    level="core",
    points=2,
    minutes=6,
    lesson="confusion-matrix",
    statement="""
    A slide shows the confusion matrix `slide` for three species of penguin, in the order Adelie,
    Chinstrap, Gentoo on both axes. It does not say which axis is the truth. You do know how many
    birds of each species were in the test set: `true_counts`, in the same order.

    Treat Chinstrap as the positive class, and the other two species together as the negative class.
    How many false positives were there?
    """,
    decimals=0,
    hints=[
        "Add up each row, and then each column. Which sums match `true_counts`?",
        "A false positive is a bird that was predicted to be a Chinstrap and is not one. Two "
        "cells hold such birds.",
    ],
    explanation="""
    The sums along the true classes must equal `true_counts`. Here the columns do, so this slide
    swaps the axes of the lesson's matrices, and its rows are the predictions.

    The birds that were called Chinstrap are therefore in the middle row. Take away the ones on the
    diagonal, which really are Chinstraps, and the false positives are left.
    """,
)


@exercise.data
def generate_data(rng: Rng) -> Data:
    slide = rng.integers(1, 8, (3, 3)) + np.diag(rng.integers(40, 90, 3))
    slide[1, 0] += rng.integers(14, 34)
    return {"slide": slide, "true_counts": slide.sum(axis=0)}


@exercise.solution
def compute_answer(slide: Array, true_counts: Array) -> Value:
    truth_in_rows = np.array_equal(slide.sum(axis=1), true_counts)
    matrix = slide if truth_in_rows else slide.T
    return matrix[:, 1].sum() - matrix[1, 1]


@exercise.mistake
def assumes_truth_in_rows(slide: Array, true_counts: Array) -> Value:
    """These are the Chinstraps that were missed. Check which axis adds up to `true_counts` before
    you read the matrix."""
    return slide[:, 1].sum() - slide[1, 1]


@exercise.mistake
def counts_all_predicted(slide: Array, true_counts: Array) -> Value:
    """This is every bird that was called a Chinstrap. Those on the diagonal are true positives."""
    return slide[1].sum()


@exercise.mistake
def counts_all_errors(slide: Array, true_counts: Array) -> Value:
    """This is every error in the matrix. Count only the birds that were wrongly called
    Chinstrap."""
    return slide.sum() - np.trace(slide)
