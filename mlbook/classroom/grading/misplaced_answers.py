"""Find an answer that running the notebook does not define under the exercise's name."""

import difflib
import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from mlbook.classroom.grading.records import NotebookCell
from mlbook.exercises.authoring import Exercise, FunctionExercise

MIN_NAME_SIMILARITY = 0.8
FUNCTION_PATTERN = re.compile(r"\bdef[ \t]+(?P<name>\w+)[ \t]*\((?P<parameters>[^()]*)")
VARIABLE_PATTERN = re.compile(r"^(?P<name>\w+)[ \t]*=(?!=)", re.MULTILINE)
CELL_LABELS = {"markdown": "a Markdown cell", "raw": "a raw cell"}


class MisplacedAnswer(NamedTuple):
    cause: str  # completes the sentence "Your answer ..."
    source: str


def find_misplaced_answer(
    exercise: Exercise,
    cells: Sequence[NotebookCell],
    defining_cell_numbers: Collection[int],
    reserved_names: Collection[str],
) -> MisplacedAnswer | None:
    """Search `cells` for the answer to an exercise that seems not to have been attempted.

    `defining_cell_numbers` are the code cells that did bind the exercise's name, and
    `reserved_names` are those that the hand-out uses.
    """
    code_cells = [cell.source for cell in cells if cell.kind == "code"]
    findings = itertools.chain(
        _search_text_cells(exercise, cells),
        _search_similar_names(exercise, code_cells, bool(defining_cell_numbers), reserved_names),
        _search_unreached_code(exercise, code_cells, defining_cell_numbers),
    )
    return next(findings, None)


def _search_text_cells(
    exercise: Exercise, cells: Sequence[NotebookCell]
) -> Iterator[MisplacedAnswer]:
    name = re.escape(exercise.name)
    is_function = isinstance(exercise, FunctionExercise)
    pattern = rf"\bdef\s+{name}\s*\(" if is_function else rf"""\b{name}\s*=(?! None| "")"""
    task, starter = exercise.task, exercise.starter
    is_in_section = False
    for cell in cells:
        if cell.kind == "code":
            continue
        text = cell.source.replace("\r\n", "\n")
        if is_heading := text.startswith("## "):
            is_in_section = text.partition("\n")[0].endswith(exercise.title)
        text = text.replace(task, "").replace(starter, "")
        # Any text added under a question may state its number or letter.
        is_added_text = is_in_section and not is_heading and not is_function and text.strip()
        if is_added_text or re.search(pattern, text):
            yield MisplacedAnswer(f"is in {CELL_LABELS[cell.kind]}, which is not run", cell.source)


def _search_similar_names(
    exercise: Exercise, sources: list[str], is_bound: bool, reserved_names: Collection[str]
) -> Iterator[MisplacedAnswer]:
    pattern = FUNCTION_PATTERN if isinstance(exercise, FunctionExercise) else VARIABLE_PATTERN
    matches = [
        match
        for source in sources
        for match in pattern.finditer(source)
        if match["name"] not in reserved_names
    ]
    candidates = [match for match in matches if is_similar(match["name"], exercise.name)]
    if isinstance(exercise, FunctionExercise) and not is_bound:
        # With the stub gone, a function with the stub's parameters is the stub renamed.
        candidates += [
            match
            for match in matches
            if re.findall(r"\w+", match["parameters"]) == exercise.parameters
        ]
    for match in candidates:
        cause = f"may be under the name {match['name']}, not {exercise.name}"
        yield MisplacedAnswer(cause, match.string)


def is_similar(name: str, expected_name: str) -> bool:
    """Return whether `name` is `expected_name` misspelt, or with words added or left out.

    >>> [is_similar(name, "f1") for name in ("F1", "f_1", "my_f1_score", "counts")]
    [True, True, True, False]
    """
    words, expected_words = (text.casefold().split("_") for text in (name, expected_name))
    similarity = difflib.SequenceMatcher(None, "".join(words), "".join(expected_words)).ratio()
    is_shortened = words == expected_words[: len(words)] and words[0] == "answer"
    return (
        similarity >= MIN_NAME_SIMILARITY
        or set(expected_words) - {"answer"} <= set(words)
        or (is_shortened and len(words) > 1)
    )


def _search_unreached_code(
    exercise: Exercise, sources: list[str], defining_cell_numbers: Collection[int]
) -> Iterator[MisplacedAnswer]:
    name = re.escape(exercise.name)
    is_function = isinstance(exercise, FunctionExercise)
    pattern = rf"^[ \t]*def\s+{name}\s*\(" if is_function else rf"^[ \t]+{name}\s*=(?!=)"
    for number, source in enumerate(sources, start=1):
        if number not in defining_cell_numbers and re.search(pattern, source, re.MULTILINE):
            yield MisplacedAnswer(f"is in code cell {number}, which does not define it", source)
