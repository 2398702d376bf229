"""Validation finds each fault that an author can put in an exercise file."""

from pathlib import Path

import numpy as np
import pytest

from mlbook.exercises import check_source, get
from mlbook.exercises.authoring import SolutionError
from mlbook.exercises.loading import (
    ExerciseError,
    from_source,
    list_exercise_files,
    load,
    parse_exercise_id,
)
from mlbook.exercises.validation import find_name_conflicts, find_problems

FORMAT_1_PATHS = {
    parse_exercise_id(path): path
    for path in list_exercise_files(Path(__file__).parents[1] / "classroom/data/own")
}


def load_edited(exercise_id, old, new):
    source = FORMAT_1_PATHS[exercise_id].read_text("utf-8")
    assert old in source
    return from_source(source.replace(old, new), exercise_id, "own", "<edited>")


@pytest.mark.parametrize("path", FORMAT_1_PATHS.values(), ids=FORMAT_1_PATHS)
def test_format_1_file_is_valid(path, tmp_path):
    assert find_problems(load(path)) == []
    windows_path = tmp_path / path.name
    windows_path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert load(windows_path).starter == load(path).starter


@pytest.mark.parametrize(
    ("exercise_id", "old", "new", "problem"),
    [
        ("mend-steps", "@exercise.solution", "", "marked with @exercise.solution"),
        ("mend-steps", '"""You use the first gradient twice."""', "", "docstring of its own"),
        ("mend-steps", "w - 0.2 * gradient(w)", "two_steps(gradient, w)", "mistake `stale`"),
        ("mend-steps", "w = w + 0.1", "w = w - 0.1", "should read 'Not attempted'"),
        ("mend-steps", "secret_halfway = w", "secret_halfway = bowl and w", "only `np` defined"),
        ("mend-steps", "range(1, 11)", "range(1, 3)", "at least 10 inputs"),
        ("mend-steps", "rng.normal(size=d).round", "np.random.rand(d).round", "from run to run"),
        ("mend-steps", "yield bowl(0.0), ", "yield None, ", "fails on input 1: TypeError"),
        ("mend-steps", '"core"', '"easy"', "level must be one of"),
        ("mend-steps", "SECRET-HINT", r"$\frac12$", "control character"),
        ("mean-delay", "rng.integers(1, 500, 5)", "np.arange(5)", "the same answer"),
        ("mean-delay", "rng.integers(1, 500, 5)", "exercise and np.ones(5)", "only `rng` and `np`"),
        ("mean-delay", '"delays":', '"waits":', "names of the data"),
        ("mean-delay", "np.sum(delays) / 4", "np.sum(delays) / 5", "mistake `one_short`"),
        ("mean-delay", "np.mean(delays)", "delays", "one finite number"),
        ("mend-steps", "range(1, 11)", "range(1, None)", "@exercise.inputs function of"),
        ("mend-steps", "minutes=5", "forbid='polyfit'", "`forbid` must be a list"),
        ("survey", 'wrong("Down', 'right("Down', "exactly one right option"),
    ],
)
def test_fault_is_reported(exercise_id, old, new, problem):
    assert problem in "\n".join(find_problems(load_edited(exercise_id, old, new)))


def test_data_code_omits_comments_and_docstring():
    commented_header = (
        'def f(rng):\n    """Take the\n    mean."""\n    # Add up\n    n = 5  # and divide.\n'
    )
    exercise = load_edited("mean-delay", "def data(rng):\n", commented_header)
    assert exercise.data_code == (
        'def make_data(rng):\n    n = 5\n    return {"delays": rng.integers(1, 500, 5)}'
    )
    assert find_problems(exercise) == []


def test_newer_format_is_refused_before_execution():
    with pytest.raises(ExerciseError, match=r"in format 2.*Upgrade mlbook"):
        load_edited("survey", "format=1", "format=2, colour=unheard_of")


def test_name_conflicts_are_reported():
    (conflict,) = find_name_conflicts([get("f1"), load_edited("mend-steps", "two_steps", "f1")])
    assert "both use `f1`" in conflict
    (conflict,) = find_name_conflicts([get("f1"), load_edited("mean-delay", "delays", "f1")])
    assert "would overwrite" in conflict


def test_stub_is_renamed_and_counts_as_not_attempted():
    exercise = load(FORMAT_1_PATHS["mend-steps"])
    assert exercise.starter.startswith("def two_steps(gradient, w):\n    for")
    assert check_source(exercise, exercise.starter).status == "not attempted"
    assert check_source(exercise, exercise.starter.replace("+", "-")).passed
    result = check_source(exercise, "def two_steps(gradient, w): return w")
    assert "gradient = a function: the gradient of a bowl" in result.detail


@pytest.mark.parametrize(
    "definition",
    [
        "def half(x): return x / 2",
        "def half(x: float): return x / 2",
        "def half(\n    x: float,\n) -> float:\n    # x / 2\n    y: float = x / 2\n    return y",
    ],
)
def test_starter_omits_annotations_and_body(definition):
    head = FORMAT_1_PATHS["mend-steps"].read_text("utf-8").partition("@exercise")[0]
    exercise = from_source(f"{head}@exercise.solution\n{definition}", "half", "", "<half>")
    assert exercise.starter == "def half(x):\n    raise NotImplementedError  # Your code here"
    assert "float" not in exercise.solution_code


@pytest.mark.parametrize("lesson", ["choosing", "line", "many-features", "probability", "trusting"])
def test_format_1_lesson_name_is_valid(lesson):
    assert (
        find_problems(load_edited("mend-steps", "format=1", f"format=1, lesson={lesson!r}")) == []
    )


def test_hints_mistakes_level_and_minutes_are_optional():
    source = """\
from mlbook.exercises.authoring import FunctionExercise
exercise = FunctionExercise(format=1, title="Half", points=2, statement="Write `halve(x)`.")
@exercise.solution
def halve(x):
    return x / 2
@exercise.inputs
def generate_inputs(rng):
    yield from range(10)
"""
    exercise = from_source(source, "halve", "", "<halve>")
    assert find_problems(exercise) == []
    assert check_source(exercise, "def halve(x): return x // 2").mistake_id == "wrong-value"


@pytest.mark.parametrize(
    ("exercise_id", "old", "new", "answer"),
    [
        ("mend-steps", "yield bowl(0.0), ", "yield None, ", "def two_steps(g, w): return g(w)"),
        ("mend-steps", "return secret_halfway -", "secret_halfway -", "def two_steps(g, w): pass"),
        ("mean-delay", "np.mean(delays)", "delays[9]", "answer_mean_delay = 1"),
        ("mean-delay", "np.mean(delays)", "np.nan", "answer_mean_delay = np.nan"),
        ("mean-delay", "rng.integers(1, 500, 5)", "1 / 0", "answer_mean_delay = 1"),
    ],
)
def test_failing_solution_raises_instead_of_scoring(exercise_id, old, new, answer):
    with pytest.raises(SolutionError, match=f"of '{exercise_id}'"):
        check_source(load_edited(exercise_id, old, new), answer)


@pytest.mark.parametrize(
    ("example", "problem"),
    [
        ("two_steps(abs, 3)  # returns 2.43", ""),
        ("w = np.array([3.0])\ntwo_steps(\n    abs, w\n)\n# returns about [2.4]", ""),
        ("two_steps(abs, 3)  # returns 2.4", "returns 2.43, and the statement says 2.4"),
        ("two_steps(abs, 3)  # returns about 2.44", "the statement says 2.44"),
        ("two_steps(abs, [3])  # returns [2.43]", "raises TypeError"),
        ("two_steps(abs, 3  # returns 2.43", "SyntaxError"),
        ("pseudo code, with no stated result", ""),
    ],
)
def test_example_must_run_as_printed(example, problem):
    block = f"\n\n```python\n{example}\n```"
    problems = find_problems(load_edited("mend-steps", 'Mend it."', f'Mend it." + {block!r}'))
    assert len(problems) == bool(problem)
    assert problem in "".join(problems)


def test_example_code_prints_actual_and_stated_results(capsys):
    exec(get("precision").example_code, {"np": np, "precision": lambda y_true, y_pred: 7})
    assert capsys.readouterr().out == "Returned: 7\nExpected: 0.5\n"
