import numpy as np

from mlbook.exercises.authoring import Array, Cases, FunctionExercise, Rng, Value

exercise = FunctionExercise(
    format=1,
    title="Precision at k, over many searches",
    level="core",
    points=2,
    minutes=8,
    lesson="thresholds-and-calibration",
    statement="""
    A library's search page shows `k` books for each query. You have a set of trial queries, and
    know which books are relevant to each.

    Write `mean_precision_at_k(relevant, scores, k)`. Both arrays have a row for each query and a
    column for each book. `relevant` holds the integers 0 and 1, and `scores` holds the search
    engine's scores, with no ties within a row. They may be integers or floats, of any sign and
    size. `k` is from 1 to the number of books.

    For each query, take the `k` books with the highest scores and find the share of them that are
    relevant. Return the mean of these shares over all the queries, including any to which no book
    is relevant.

    In this example, with `k = 2`, the shares are 1 and 1/2:

    ```python
    relevant = np.array([[1, 0, 1], [0, 1, 0]])
    scores = np.array([[9, 5, 7], [3, 2, 1]])
    mean_precision_at_k(relevant, scores, 2)  # returns 0.75
    ```
    """,
    hints=[
        "Solve it for one query first. `np.argsort(-row)[:k]` gives the columns of the `k` "
        "highest scores in a row.",
        "`zip(relevant, scores)` goes through the two arrays a row at a time.",
    ],
    explanation="""
    Each query is ranked on its own, because each gets its own page. Scores need not be comparable
    from one query to the next: in the example, all the scores of the second are below those of the
    first, and it makes no difference.

    A query with fewer than `k` relevant books cannot score 1, however good the engine is. So use
    this metric to compare engines on the same queries, and do not read it as a mark out of 100.
    """,
)


@exercise.solution
def mean_precision_at_k(relevant: Array, scores: Array, k: int) -> Value:
    """Return the share of relevant books in each query's top k, averaged over the queries."""
    relevant, scores = np.asarray(relevant), np.asarray(scores)
    precisions = []
    for labels, row in zip(relevant, scores, strict=True):
        top_indices = np.argsort(-row)[:k]
        precisions.append(np.mean(labels[top_indices]))
    return np.mean(precisions)


@exercise.inputs
def generate_inputs(rng: Rng) -> Cases:
    scores = np.array([[9.0, 5, 7], [3, 2, 1]])
    for k in (2, 1, 3):
        yield np.array([[1, 0, 1], [0, 1, 0]]), scores, k
    yield np.array([[1, 0, 1], [0, 0, 0]]), scores, 2  # nothing is relevant to one query
    for _ in range(24):
        query_count, book_count = rng.integers([1, 4], [5, 9])
        scores = np.array([rng.permutation(40)[:book_count] / 10 for _ in range(query_count)])
        yield (
            rng.integers(0, 2, (query_count, book_count)),
            scores,
            int(rng.integers(1, book_count)),
        )
    # Integers around zero, then negative, tiny, huge and nearly tied values.
    for scale, offset in [(1, -3), (0.5, -9), (1e-12, 0), (1e9, 0), (1e-9, 0.5)]:
        ranks = np.array([rng.permutation(7) for _ in range(3)])
        for k in (2, 4, 6):
            yield rng.integers(0, 2, (3, 7)), ranks * scale + offset, k
    yield np.array([[0, 1, 1, 0, 1]]), np.array([[-4e9, -1e9, -5e9, -2e9, -3e9]]), 3


def count_relevant_in_top_k(relevant: Array, scores: Array, k: int) -> Value:
    return np.take_along_axis(relevant, np.argsort(-scores)[:, :k], axis=1).sum(axis=1)


@exercise.mistake
def takes_lowest_scores(relevant: Array, scores: Array, k: int) -> Value:
    """You took the k lowest scores. np.argsort sorts upwards, so sort by minus the score."""
    return mean_precision_at_k(relevant, -scores, k)


@exercise.mistake
def skips_ranking(relevant: Array, scores: Array, k: int) -> Value:
    """You took the first k columns. The books are in no special order, so rank them by score."""
    return np.mean(relevant[:, :k])


@exercise.mistake
def computes_recall_at_k(relevant: Array, scores: Array, k: int) -> Value:
    """This is recall at k: you divided by the number of relevant books. Divide by k, the number
    shown."""
    return np.mean(
        count_relevant_in_top_k(relevant, scores, k) / np.maximum(relevant.sum(axis=1), 1)
    )


@exercise.mistake
def skips_queries_without_positives(relevant: Array, scores: Array, k: int) -> Value:
    """You left out the queries to which no book is relevant. They count, with a precision of 0."""
    return np.mean(count_relevant_in_top_k(relevant, scores, k)[relevant.any(axis=1)]) / k


@exercise.mistake
def returns_count(relevant: Array, scores: Array, k: int) -> Value:
    """This is the mean number of relevant books on a page. Divide by k to get a share."""
    return np.mean(count_relevant_in_top_k(relevant, scores, k))
