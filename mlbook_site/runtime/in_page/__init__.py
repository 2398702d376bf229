"""The Python side of the page's worker. The browser imports this package as `in_page`."""

import dataclasses
import json
from collections.abc import Callable
from typing import Any

import numpy as np

from mlbook.exercises import check_source, get
from mlbook.exercises.number_parsing import normalize_number_answer

from .cells import EventCallback, LessonSession, create_output_callback, run_cell
from .isolation import isolate_interpreter

lesson_session = LessonSession()


def get_runnable_source(exercise_id: str, source: str) -> str:
    """Return an answer as Python. A number may have been typed as `67.6%` or with no name."""
    exercise = get(exercise_id)
    if exercise.kind != "number":
        return source
    return normalize_number_answer(source, exercise.name, accept_bare=True)


def check_answer(emit: EventCallback, exercise_id: str, source: str) -> dict[str, Any]:
    with isolate_interpreter():
        result = check_source(exercise_id, source, on_output=create_output_callback(emit))
    runnable_source = get_runnable_source(exercise_id, source)
    repair = {"notebook_source": runnable_source} if runnable_source != source else {}
    return dataclasses.asdict(result) | repair


def run_answer(emit: EventCallback, exercise_id: str, source: str) -> dict[str, Any]:
    """Run an answer as a cell, without checking it. A number exercise shows its answer."""
    exercise = get(exercise_id)
    namespace = {"__name__": "__main__", "np": np}
    if exercise.kind == "number":
        source = normalize_number_answer(source, exercise.name)
    with isolate_interpreter():
        outcome = run_cell(source, "<your code>", namespace, create_output_callback(emit))
    if exercise.kind == "number" and outcome.status == "ok" and not outcome.value:
        outcome.value = f"{exercise.name} = {namespace.get(exercise.name)}"
    return dataclasses.asdict(outcome)


def handle_request(request_json: str, post_message: Callable[[str], object]) -> None:
    """Handle one request from python.js. Post its events, and then its result, as JSON."""

    def emit(event: dict[str, Any]) -> None:
        post_message(json.dumps(event))

    handlers: dict[str, Callable[..., dict[str, Any]]] = {
        "check": check_answer,
        "run": run_answer,
        "run_lesson": lesson_session.run_cells,
    }
    request = json.loads(request_json)
    emit({"result": handlers[request.pop("action")](emit, **request)})
