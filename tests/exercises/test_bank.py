"""The book's exercises: each is valid, and the bank covers every level and lesson."""

import json
import math
import pkgutil
import re
from collections import Counter
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

from mlbook.exercises import all_exercises, check_source, get, loading, mutation, validation
from mlbook_site.contents import list_pages
from mlbook_site.exercise_notebooks import CHAPTERS, get_notebook_path, is_notebook_current

EXERCISE_IDS = [
    loading.parse_exercise_id(path) for path in loading.list_exercise_files(loading.BANK_DIRECTORY)
]
RELEASED_ANSWERS_PATH = Path(__file__).parent / "data" / "number-answers.json"


def list_exercises(*kinds, chapter=""):
    return [exercise for exercise in all_exercises(chapter) if exercise.kind in kinds]


@pytest.mark.parametrize("exercise_id", EXERCISE_IDS)
def test_exercise_is_valid(exercise_id):
    assert validation.find_problems(get(exercise_id)) == []


@pytest.mark.parametrize("exercise", list_exercises("function", "number"), ids=attrgetter("id"))
def test_exercise_has_hints_explanation_and_two_mistakes(exercise):
    assert exercise.hints and exercise.explanation
    assert len(exercise.mistakes) >= 2


@pytest.mark.parametrize("exercise", list_exercises("function"), ids=attrgetter("id"))
def test_every_mutant_fails_or_is_listed_as_equivalent(exercise):
    assert mutation.describe_survivors(exercise) == []


@pytest.mark.parametrize("exercise", list_exercises("function"), ids=attrgetter("id"))
def test_statement_has_runnable_example(exercise):
    assert exercise.examples


def test_ids_and_names_do_not_conflict():
    assert len(set(EXERCISE_IDS)) == len(EXERCISE_IDS)
    assert validation.find_name_conflicts(all_exercises()) == []


def test_bank_has_minimum_size():
    assert len(list_exercises("function", "number")) >= 50
    assert len(list_exercises("function")) >= 30
    assert len(list_exercises("choice")) >= 30


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_chapter_covers_every_level_and_lesson(chapter):
    exercises = list_exercises("function", "number", chapter=chapter)
    assert len(exercises) >= 8
    assert {exercise.level for exercise in exercises} == {"warm-up", "core", "challenge"}
    lessons = {Path(name).stem for name in list_pages() if Path(name).parent.name == chapter}
    assert {exercise.lesson for exercise in all_exercises(chapter)} == lessons - {"exercises"}
    questions = Counter(question.lesson for question in list_exercises("choice", chapter=chapter))
    assert all(questions[lesson] >= 2 for lesson in lessons - {"exercises"})


def test_correct_options_vary_in_position_and_length():
    questions = list_exercises("choice")
    letters = Counter(question.letter for question in questions)
    assert max(letters.values()) <= 0.4 * len(questions)
    is_longest_correct = [
        max(q.options, key=lambda option: len(option.text)).correct for q in questions
    ]
    assert sum(is_longest_correct) <= len(questions) / 2


def test_number_answer_is_finite_for_300_student_ids():
    for exercise in list_exercises("number"):
        for student in range(300):
            answer = exercise.reference(**exercise.given(student))
            assert math.isfinite(answer), (exercise.id, student)


def test_forbidden_names_exist():
    """A misspelt entry of `forbid` would match no call."""
    from sklearn.utils import all_estimators, discovery, extmath

    package = "".join(
        path.read_text("utf-8")
        for path in loading.BANK_DIRECTORY.parents[1].rglob("*.py")
        if "exercises" not in path.relative_to(loading.BANK_DIRECTORY.parents[1]).parts
    )
    known = {name for name, _ in [*all_estimators(), *discovery.all_functions()]} | {*dir(extmath)}
    known |= {*dir(np)}
    for exercise in list_exercises("function"):
        for name in set(exercise.forbid) - known:
            if "." in name:
                assert callable(pkgutil.resolve_name(name)), (exercise.id, name)
            else:
                assert re.search(rf"(def|class) {name}\b", package), (exercise.id, name)


@pytest.mark.parametrize("exercise", list_exercises("function", "number"), ids=attrgetter("id"))
def test_worked_solution_passes_when_pasted(exercise):
    code = re.search(r"```python\n(.*?)```", exercise.worked_solution, re.DOTALL)[1]
    assert check_source(exercise, code).passed


def test_number_exercises_keep_released_data():
    """Answers saved in a browser were computed from these data."""
    released_answers = json.loads(RELEASED_ANSWERS_PATH.read_text("utf-8"))
    for exercise_id, answers in released_answers.items():
        for student_id, answer in answers.items():
            assert get(exercise_id).compute_answer(student_id) == pytest.approx(answer, rel=1e-9)


@pytest.mark.parametrize(
    ("exercise_id", "header"),
    [
        ("precision", "def precision(y_true, y_pred):"),
        ("f1", "def f1(y_true, y_pred):"),
        ("roc-auc", "def roc_auc(y_true, scores):"),
        ("mse-gradient", "def mse_gradient(w, X, y):"),
        ("sigmoid", "def sigmoid(z):"),
    ],
)
def test_documented_exercise_keeps_signature(exercise_id, header):
    assert get(exercise_id).starter.startswith(header)
    assert check_source(exercise_id, get(exercise_id).solution_code).passed


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_chapter_notebook_is_current_and_has_no_solution(chapter):
    assert is_notebook_current(chapter), "Run `make refresh`."
    text = get_notebook_path(chapter).read_text("utf-8")
    assert text.count("Not attempted.") == len(
        list_exercises("function", "number", chapter=chapter)
    )
    assert "The answer is" not in text
