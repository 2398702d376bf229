"""Written exercises, and exercises that read data files."""

from pathlib import Path

import pytest

from mlbook.exercises import check_source, loading
from mlbook.exercises.authoring import ExerciseError
from mlbook.exercises.mutation import describe_survivors
from mlbook.exercises.validation import find_name_conflicts, find_problems

WRITTEN_SOURCE = """
from mlbook.exercises.authoring import WrittenExercise
exercise = WrittenExercise(
    format=1, title="Why?", points=3, statement="Explain.", explanation="Because.",
    rubric=[(2, "Gives the cause."), (1, "Gives an example.")],
)
"""
DATA_FILE_SOURCE = """
import numpy as np
from mlbook.exercises.authoring import FunctionExercise
ROW_COUNT = len(np.loadtxt("delays.csv"))
exercise = FunctionExercise(format=1, title="T", points=1, statement="S", files=["delays.csv"])
@exercise.solution
def count_late(limit):
    return np.sum(np.loadtxt("delays.csv") > limit)
@exercise.inputs
def generate_inputs(rng):
    yield from np.loadtxt("delays.csv")[:ROW_COUNT]
"""


def load_written(old="", new=""):
    return loading.from_source(WRITTEN_SOURCE.replace(old, new), "why", "", "<why>")


@pytest.fixture
def exercise_path(tmp_path):
    (tmp_path / "delays.csv").write_text("\n".join(map(str, range(12))))
    (tmp_path / "count-late.py").write_text(DATA_FILE_SOURCE)
    return tmp_path / "count-late.py"


def test_written_answer_needs_review_unless_blank():
    exercise = load_written()
    assert find_problems(exercise) == []
    assert check_source(exercise, f" {exercise.starter}\n").status == "not attempted"
    assert check_source(exercise, f"{exercise.starter} I think").status == "needs review"
    assert not check_source(exercise, "I think").passed


def test_rubric_appears_only_in_worked_solution():
    exercise = load_written()
    assert "- **2 points.** Gives the cause." in exercise.worked_solution
    assert "cause" not in exercise.task + exercise.starter


def test_invalid_rubric_is_reported():
    assert find_problems(load_written("points=3", "points=4")) == [
        "The rubric's points add up to 3, but points=4."
    ]
    with pytest.raises(ExerciseError, match=r"must be \(points, description\); got 'Example'"):
        load_written('(1, "Gives an example.")', '"Example"')


def test_data_file_is_readable_without_original_directory(exercise_path):
    file_contents = loading.load(exercise_path).file_contents
    exercise_path.with_name("delays.csv").unlink()
    working_directory = Path.cwd()
    exercise = loading.from_source(DATA_FILE_SOURCE, "count-late", "", "<key>", file_contents)
    assert find_problems(exercise) == describe_survivors(exercise) == []
    answer = "delays = np.loadtxt('delays.csv')\ndef count_late(limit): return sum(delays > limit)"
    assert check_source(exercise, answer).passed
    assert Path.cwd() == working_directory
    with pytest.raises(ExerciseError, match=r"'delays\.csv' is missing"):
        loading.from_source(DATA_FILE_SOURCE, "count-late", "", "<key>")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ('["absent.csv"]', "lists 'absent.csv', but there is no"),
        ('["../delays.csv"]', "got \\['../delays.csv'\\]"),
        ('"delays.csv"', "must be a literal list"),
    ],
)
def test_invalid_files_field_is_refused(exercise_path, files, message):
    exercise_path.write_text(DATA_FILE_SOURCE.replace('["delays.csv"]', files))
    with pytest.raises(ExerciseError, match=message):
        loading.load(exercise_path)


def test_oversized_data_file_is_refused(exercise_path, monkeypatch):
    monkeypatch.setattr(loading, "MAX_DATA_FILE_BYTES", 10)
    with pytest.raises(ExerciseError, match="has 25 bytes"):
        loading.load(exercise_path)


def test_different_data_files_with_one_name_conflict(exercise_path):
    source = DATA_FILE_SOURCE.replace("count_late", "count_other")
    other = loading.from_source(source, "other", "", "<other>", {"delays.csv": b"1\n2"})
    (conflict,) = find_name_conflicts([loading.load(exercise_path), other])
    assert "different data files named 'delays.csv'" in conflict
