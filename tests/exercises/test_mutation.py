"""Mutation testing reports weak inputs, and stops mutants that do not terminate."""

import pytest

from mlbook.exercises import get
from mlbook.exercises.loading import from_source
from mlbook.exercises.mutation import describe_survivors, find_surviving_mutants, generate_mutants


def make_exercise(solution, inputs, equivalent_mutants=None):
    source = f"""
import numpy as np
from mlbook.exercises.authoring import FunctionExercise
exercise = FunctionExercise(
    format=1, title="T", points=1, statement="S", equivalent_mutants={equivalent_mutants or {}}
)
exercise.inputs(lambda rng: {inputs})
@exercise.solution
{solution}
"""
    return from_source(source, "x", "", "<x>")


@pytest.mark.parametrize(
    ("body", "description"),
    [
        ("return x >= y", "x >= y -> x > y"),
        ("return x + 2", "x + 2 -> x + 3"),
        ("return x * y", "x * y -> x / y"),
        ("return x.sum(axis=0)", "axis=0 -> axis=1"),
        ("return x.sum(axis=0)", "x.sum(axis=0) -> x.sum()"),
        ("return np.abs(x)", "np.abs(x) -> x"),
        ("return x and y", "x and y -> x"),
        ("if y == 0: return x", "if y == 0 -> if False"),
        ("return x if y else np.nan", "x if y else np.nan -> x"),
        ("return -x, -x", "-x -> x (occurrence 2)"),
    ],
)
def test_mutation_operator_is_applied(body, description):
    mutants = generate_mutants(f"def f(x, y):\n    {body}")
    assert description in [mutant.description for mutant in mutants]
    assert len({mutant.source for mutant in mutants}) == len(mutants)


def test_survivor_is_reported_until_input_detects_it():
    solution = "def f(x, limit): return x >= limit"
    (advice,) = describe_survivors(make_exercise(solution, "[(1, 2), (3, 2)]"))
    assert '"x >= limit -> x > limit"' in advice
    assert describe_survivors(make_exercise(solution, "[(1, 2), (3, 2), (2, 2)]")) == []


def test_equivalent_mutant_needs_reason_and_must_survive():
    solution, key = "def f(x): return x if x >= 0 else -x", "x >= 0 -> x > 0"
    inputs = "[-2, 0, 0.5, 2]"
    assert describe_survivors(make_exercise(solution, inputs, {key: "-0 is 0."})) == []
    assert len(describe_survivors(make_exercise(solution, inputs, {key: ""}))) == 1
    listed = {key: "-0 is 0.", "-x -> x": "Wrong."}
    (advice,) = describe_survivors(make_exercise(solution, inputs, listed))
    assert "not a surviving mutant" in advice


@pytest.mark.parametrize(
    "solution",
    [
        "def f(n):\n    i = 0\n    while i != n:\n        i += 1\n    return i",
        "def f(n): return 0 if n == 0 else f(n - 1) + 1",
        "def f(n):\n    from itertools import count\n    return next(i for i in count() if i == n)",
    ],
)
def test_non_terminating_mutant_counts_as_detected(solution):
    assert find_surviving_mutants(make_exercise(solution, "[0, 1, 2, 5]")) == []


def test_other_exercise_kinds_get_no_advice():
    assert describe_survivors(get("more-negatives")) == []
