"""The messages between the supervisor and a worker.

Requests are pickled. Events are lines of JSON, and are validated field by field on arrival,
because a student's code can write to the worker's channel. No request holds an expected value.

A *limitation* says what the sandbox denied to some code, such as memory or a package. It is ""
if nothing was denied.
"""

import json
from dataclasses import dataclass, fields
from typing import Any, get_args, get_origin

from mlbook.classroom.execution.limits import Limits


@dataclass(frozen=True)
class Initialize:
    function_names: list[str]
    value_names: list[str]
    files: dict[str, bytes]
    stopped_steps: dict[str, str]  # step id -> the reason for which it ended an earlier worker
    limits: Limits


@dataclass(frozen=True)
class RunCell:
    number: int  # 0 is the hand-out's set-up
    source: str


@dataclass(frozen=True)
class CallFunction:
    name: str
    step_id: str  # of the statement that defined the function
    pickled_cases: bytes
    forbid: tuple[str, ...]


@dataclass(frozen=True)
class StepStarted:
    step_id: str  # "7.2" is the statement at index 2 of code cell 7


@dataclass(frozen=True)
class StatementFailed:
    cell_number: int
    description: str  # completes the sentence "Code cell 7 ..."
    code: str  # all the code that the failure kept from running
    names: list[str]  # the names that this code would have bound; "*" stands for any name
    limitation: str


@dataclass(frozen=True)
class FunctionDefined:
    name: str
    cell_number: int
    step_id: str
    code: str
    is_own: bool  # false for a library's function


@dataclass(frozen=True)
class ValueAssigned:
    name: str
    cell_number: int
    code: str
    value: object
    limitation: str


@dataclass(frozen=True)
class FunctionCalled:
    outcomes: list[object]  # the fields of one `Outcome` for each case
    limitation: str


@dataclass(frozen=True)
class MemoryExhausted:
    pass


@dataclass(frozen=True)
class Ready:
    """The worker has started, or has finished a request."""


Request = Initialize | RunCell | CallFunction
Event = (
    StepStarted
    | StatementFailed
    | FunctionDefined
    | ValueAssigned
    | FunctionCalled
    | MemoryExhausted
    | Ready
)
EVENT_TYPES = {event_type.__name__: event_type for event_type in get_args(Event)}


def encode_event(event: Event) -> bytes:
    return json.dumps([type(event).__name__, vars(event)]).encode() + b"\n"


def decode_event(line: bytes) -> Event:
    """Parse a line from a worker. Raise `ValueError` unless it is a well-typed event.

    >>> decode_event(b'["StepStarted", {"step_id": "7.2"}]')
    StepStarted(step_id='7.2')
    """
    try:
        type_name, values = json.loads(line)
        event: Event = EVENT_TYPES[type_name](**values)
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError(f"{line[:100]!r} is not an event.") from error
    for field in fields(event):
        if not _has_type(getattr(event, field.name), field.type):
            raise ValueError(f"{type_name}.{field.name} is not of type {field.type}.")
    return event


def _has_type(value: object, annotation: Any) -> bool:
    if get_origin(annotation) is list:
        (item_type,) = get_args(annotation)
        return isinstance(value, list) and all(isinstance(item, item_type) for item in value)
    return isinstance(value, annotation)
