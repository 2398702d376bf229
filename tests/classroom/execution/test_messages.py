"""Events from a worker are validated, and test inputs reach it as source text."""

import contextlib
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbook.classroom import ClassroomError
from mlbook.classroom.execution import messages
from mlbook.classroom.execution.cases import serialize_cases
from mlbook.exercises.loading import from_source

EXERCISE_SOURCE = """
import numpy as np
from mlbook.exercises.authoring import FunctionExercise

exercise = FunctionExercise(format=1, title="Apply", points=1, statement="Apply.")
OFFSET = 10

@exercise.solution
def apply(function):
    return function(3) + 424242

def factorial(n: int) -> int:
    return n * factorial(n - 1) if n else 1

class Scaler:
    def __call__(self, x):
        return x * OFFSET

@exercise.inputs
def inputs(rng):
    scale = 2
    def add(x, step=scale, *, sign=-1):
        return sum(sign * step * index + scale for index in range(x))
    yield from [lambda x: x + OFFSET, lambda x: x * scale, (lambda y: lambda x: x - y)(5)]
    yield from [lambda x: 7, lambda x: 8, factorial, add, Scaler(), np.sqrt]
"""


def test_event_survives_a_round_trip():
    event = messages.StatementFailed(3, "raised", "x = 1 / 0", ["x"], "")
    assert messages.decode_event(messages.encode_event(event)) == event


@pytest.mark.parametrize(
    "line",
    [
        b"not JSON",
        b"[" * 10**5,
        b'["Initialize", {}]',
        b'["Ready", {"passed": true}]',
        b'["StepStarted", {"step_id": 7}]',
        b'["FunctionCalled", {"outcomes": {}, "limitation": ""}]',
    ],
    ids=range(6),
)
def test_malformed_event_is_refused(line):
    with pytest.raises(ValueError):
        messages.decode_event(line)


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(list(messages.EVENT_TYPES)),
    st.recursive(
        st.none() | st.integers() | st.text(max_size=3),
        lambda values: (
            st.lists(values, max_size=2)
            | st.dictionaries(st.sampled_from(["step_id", "outcomes", "limitation"]), values)
        ),
        max_leaves=4,
    ),
)
def test_any_json_gives_its_event_or_a_value_error(type_name, values):
    with contextlib.suppress(ValueError):
        event = messages.decode_event(json.dumps([type_name, values]).encode())
        assert (type(event).__name__, vars(event)) == (type_name, values)


def test_function_inputs_behave_alike_after_serialization():
    exercise = from_source(EXERCISE_SOURCE, "apply", "", "<apply>")
    pickled_cases = serialize_cases(exercise)
    expected = [function(3) for (function,) in exercise.cases]
    assert [function(3) for (function,) in pickle.loads(pickled_cases)] == expected
    assert b"424242" not in pickled_cases
    assert exercise.cases[0][0].__code__.co_code not in pickled_cases


def test_input_that_refers_to_the_solution_is_refused():
    source = EXERCISE_SOURCE.replace("lambda x: 7", "lambda x: apply")
    with pytest.raises(ClassroomError, match="uses the solution"):
        serialize_cases(from_source(source, "apply", "", "<apply>"))
