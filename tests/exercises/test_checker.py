"""The checker's feedback on typical correct and incorrect answers."""

import json
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn import metrics as sk

from mlbook import metrics
from mlbook.exercises import check, check_source, get, given, hint, quiz, solution
from mlbook.exercises.loading import ExerciseError
from mlbook.exercises.running import MAX_OUTPUT_LENGTH, parse_outcome, run_cases
from mlbook.exercises.values import to_json_value, values_equal


def compute_precision_by_loop(y_true, y_pred):
    flagged = [int(t) for t, p in zip(y_true, y_pred, strict=True) if p]
    return sum(flagged) / len(flagged) if flagged else float("nan")


def compute_precision_from_matrix(y_true, y_pred):
    (_, fp), (_, tp) = metrics.confusion_matrix(y_true, y_pred)
    return tp / (tp + fp)


def compute_auc_by_trapezoids(y_true, scores):
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    fpr, tpr = ([np.mean(scores[y_true == c] >= t) for t in thresholds] for c in (0, 1))
    return np.trapezoid(tpr, fpr)


def estimate_gradient(w, X, y):
    steps = np.eye(len(w)) * 1e-3
    return [np.mean((X @ (w + h) - y) ** 2 - (X @ (w - h) - y) ** 2) / 2e-3 for h in steps]


@pytest.mark.parametrize(
    ("exercise_id", "answer"),
    [
        ("precision", compute_precision_by_loop),
        ("precision", compute_precision_from_matrix),
        ("precision", lambda t, p: pd.Series(t)[p == 1].mean()),
        ("f1", lambda t, p: 2 * (t @ p) / (t.sum() + p.sum())),
        ("roc-auc", compute_auc_by_trapezoids),
        ("mse-gradient", estimate_gradient),
        ("mse-gradient", lambda w, X, y: pd.Series(2 * np.mean(X.T * (X @ w - y), axis=1))),
        ("sigmoid", lambda z: 1 / (1 + np.exp(-z))),
        ("sigmoid", lambda z: ((1 + np.tanh(z / 2)) / 2).tolist()),
    ],
)
def test_correct_answer_passes_and_prints_check_number(exercise_id, answer, capsys):
    result = check(exercise_id, answer)
    assert result.passed, result
    assert capsys.readouterr() == (f"{result}\n", "")


@pytest.mark.parametrize(
    ("exercise_id", "oracle"),
    [
        ("precision", lambda t, p: sk.precision_score(t, p, zero_division=np.nan)),
        ("f1", lambda t, p: sk.f1_score(t, p, zero_division=np.nan)),
        ("roc-auc", lambda t, s: sk.roc_auc_score(t, s) if 0 < t.mean() < 1 else np.nan),
    ],
)
def test_expected_values_match_scikit_learn(exercise_id, oracle):
    exercise = get(exercise_id)
    for case, outcome in zip(exercise.cases, exercise.expected, strict=True):
        assert outcome.value == pytest.approx(oracle(*case), nan_ok=True)


def compute_sigmoid_in_place(z):
    z *= -1
    return 1 / (1 + np.exp(z))


def compute_half_f1(t, p):
    return 1 / (p.sum() / (t @ p) + t.sum() / (t @ p))


@pytest.mark.parametrize(
    ("exercise_id", "answer", "expected_message"),
    [
        ("precision", lambda t, p: (t @ p) / t.sum(), "This is recall"),
        ("precision", lambda t, p: int(t @ p) / int(t.sum()), "This is recall"),
        ("precision", lambda t, p: (t @ p) / max(t.sum(), 1), "This is recall"),
        ("precision", lambda t, p: (t @ p) / max(p.sum(), 1), "Return NaN"),
        ("precision", lambda t, p: 0.0, "returns a wrong value"),
        ("precision", lambda t, p: 100 * t[p == 1].mean(), "always 100 times"),
        ("precision", lambda t, p: int(t @ p) / int(p.sum()), "raises ZeroDivisionError"),
        ("precision", lambda t, p: sys.exit(), "tries to exit"),
        ("precision", lambda t, p: print(t[p == 1].mean()), "returns nothing"),
        ("precision", lambda t, p: str(t[p == 1].mean()), "returns text"),
        ("precision", lambda t: 0, "raises TypeError"),
        ("precision", 0.5, "needs the function `precision` itself"),
        ("f1", compute_half_f1, "half of F1"),
        ("mse-gradient", lambda w, X, y: 2 * X.T @ (X @ w - y), "n times too large"),
        ("sigmoid", lambda z: 1 / (1 + np.exp(-z[..., None])), "shape (1, 1), and should"),
        ("sigmoid", lambda z: (z, [[1, 2], 3]), "2 separate results, of shapes (1,) and (2,)"),
        ("sigmoid", compute_sigmoid_in_place, "changes its input `z`"),
        ("sigmoid", lambda z: np.zeros(10**6), "too large"),
        ("sigmoid", lambda z: (v for v in z), "returns generator"),
    ],
)
def test_failed_check_is_explained_and_does_not_leak_state(exercise_id, answer, expected_message):
    result = check(exercise_id, answer)
    assert result.status == "wrong"
    assert expected_message in result.message
    assert check(exercise_id, get(exercise_id).reference).passed


def test_detail_shows_smallest_failing_input_and_its_output():
    def fail_on_long_input(y_true, y_pred):
        print("rows:", len(y_true))
        return 7 if len(y_true) >= 9 else compute_precision_by_loop(y_true, y_pred)

    detail = check("precision", fail_on_long_input).detail
    y_true, y_pred = next(case for case in get("precision").cases if len(case[0]) == 9)
    assert f"y_true = np.array({y_true.tolist()})" in detail
    assert f"Expected: {compute_precision_by_loop(y_true, y_pred):.4}"[:-1] in detail
    assert detail.endswith("Returned: 7\nPrinted:  rows: 9")


def test_check_source_reports_top_level_errors():
    result = check_source("f1", "print('hello')\nx = 1 / 0")
    assert (result.status, result.printed) == ("wrong", "hello\n")
    assert result.detail == "ZeroDivisionError: division by zero\n    on line 2: x = 1 / 0"
    assert "on line 1: def f1(" in check_source("f1", "def f1(").detail
    assert check_source("f1", "x = 1").status == "not attempted"


@pytest.mark.parametrize("student", ["", "ann", "Борис"])
def test_number_is_scored_on_student_specific_data(student):
    tpr, fpr, prevalence = given("precision-when-rare", student).values()
    expected = 1 / (1 + fpr * (1 - prevalence) / (tpr * prevalence))

    def check_number(answer, student_id=student):
        return check("precision-when-rare", answer, student_id)

    for answer in (
        expected,
        round(expected, 3),
        np.float32(expected),
        [expected],
        f"{expected:.3f}",
    ):
        assert check_number(answer).passed
    assert check_number(expected, f" {student.upper()} ").passed
    assert not check_number(expected, "a neighbour").passed
    assert "supplier's test" in check_number(tpr / (tpr + fpr)).message
    assert "close" in check_number(expected + 0.001).message
    assert "one number" in check_number((0, 131)).message
    assert not check_number(np.nan).passed
    assert check_number(None).status == "not attempted"


def test_each_option_returns_its_explanation():
    for letter, option in get("more-negatives").options_by_letter.items():
        result = check("more-negatives", f"({letter.upper()})")
        assert (result.passed, result.message) == (option.correct, option.why)
    assert "one of" in check("more-negatives", 2).message


def test_hint_returns_only_requested_hint(capsys):
    first, second, _ = get("f1").hints
    assert first in hint("f1") and second not in hint("f1")
    assert second in hint("f1", 2)
    assert "no hint 4" in hint("f1", 4)
    assert "def f1(y_true, y_pred):" in solution("f1")
    assert first in capsys.readouterr().out


def test_unknown_id_suggests_closest_match():
    with pytest.raises(ExerciseError, match="Did you mean 'precision'"):
        check("presicion", None)
    with pytest.raises(ExerciseError, match="not a multiple-choice question"):
        quiz("f1")


def test_jupyter_displays_feedback_once_and_survives_exit():
    sources = [
        "from mlbook.exercises import check, quiz\ncheck('f1', lambda t, p: exit())",
        "quiz('more-negatives')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=120, coalesce_streams=True).execute()
    (feedback,), (question,) = (cell.outputs for cell in notebook.cells)
    assert "tries to exit" in feedback.text
    assert "text/markdown" not in question.data
    assert question.data["text/html"].count("<details>") == 4
    for option in get("more-negatives").options:
        assert option.why in question.data["text/html"]
        assert option.text in question.data["text/plain"]
        assert option.why not in question.data["text/plain"]


def test_comparison_ignores_container_and_numeric_types():
    assert values_equal(to_json_value((np.True_, np.uint8(3), np.eye(1))), [True, 3.0, [[1]]])
    assert not values_equal(to_json_value([1.0]), 1.0)
    assert not values_equal(to_json_value(np.inf), 1e308, rtol=1e-6)
    recursive_list = []
    recursive_list.append(recursive_list)
    assert (
        to_json_value(recursive_list)
        == to_json_value(10**400)
        == "<something too large to compare>"
    )


@pytest.mark.parametrize(
    ("answer", "passed"),
    [
        ("Precision falls and recall stays the same", True),
        ("(c) Precision falls and recall stays the same.", True),
        (["c"], True),
        ("(a) Precision falls and recall stays the same.", False),
        ("Precision", False),
        (["a", "c"], False),
    ],
)
def test_option_is_parsed_from_full_text(answer, passed):
    assert check("more-negatives", answer).passed is passed


def test_none_on_some_inputs_is_not_reported_as_missing_return():
    source = "def precision(t, p):\n    if p.any():\n        return t[p == 1].mean()"
    result = check_source("precision", source)
    none_count = sum(not y_pred.any() for _, y_pred in get("precision").cases)
    assert f"returns None on {none_count} of {len(get('precision').cases)}" in result.message
    assert result.mistake_id == "sometimes-returns-none"
    assert result.failing_input.endswith("y_pred = np.array([0, 0, 0, 0])")


@pytest.mark.parametrize(
    ("exercise_id", "source", "mistake_id"),
    [
        ("precision", "def precision(t, p): return t @ p / t.sum()", "computes_recall"),
        ("precision", "def precision(t, p): return t[99]", "raises-IndexError"),
        ("precision", "def precision(t, p): return 0.3", "wrong-value"),
        ("precision", "def precision(t, p): return t[p == 1].mean()", ""),
        ("more-negatives", "answer_more_negatives = 'A'", "option-a"),
        ("more-negatives", "answer_more_negatives = 'a or c'", "unreadable-answer"),
    ],
)
def test_result_has_mistake_id(exercise_id, source, mistake_id):
    assert check_source(exercise_id, source).mistake_id == mistake_id


def test_failing_input_is_printed_exactly():
    source = get("roc-auc").solution_code.replace("np.asarray(scores)", "scores.round(8)")
    source = source.replace("round(8)", "round(8) if scores.min() > 0.4 else scores")
    result = check_source("roc-auc", source)
    namespace = {"np": np}
    exec(result.failing_input, namespace)
    assert any(np.array_equal(namespace["scores"], scores) for _, scores in get("roc-auc").cases)


@pytest.mark.parametrize(
    ("source", "line_number"),
    [
        ("def f1(t, p):\n    n = len(t)\n    return t[n]", 3),
        ("def get(t):\n    return np.stack([t, t[1:]])\ndef f1(t, p):\n    return get(t)", 2),
        ("def f1(t, p):\n    return eval('1 +')", 2),
        ("x = 1\n\nx.size", 3),
        ("x = 1\ndef f1(t p): pass", 2),
        ("def f1(t): pass", None),
    ],
)
def test_error_has_line_number(source, line_number):
    result = check_source("f1", source)
    assert (result.status, result.line_number) == ("wrong", line_number)
    assert (f"on line {line_number}: " in result.detail) == (line_number is not None)


def test_output_of_passing_function_is_kept(capsys):
    source = "print('start')\ndef sigmoid(z):\n    print('call')\n    return 1 / (1 + np.exp(-z))"
    result = check_source("sigmoid", source)
    assert result.passed
    assert result.printed == "start\n" + "call\n" * len(get("sigmoid").cases)
    check("sigmoid", lambda z: print("call") or 1 / (1 + np.exp(-z)))
    assert capsys.readouterr().out.startswith("call\ncall\n")


def test_long_output_is_truncated_with_one_marker():
    chunks = []
    result = check_source("f1", "def f1(t, p): print('x' * 9000)", on_output=chunks.append)
    marker = "\n[Output cut here: the limit is 5,000 characters.]\n"
    assert "".join(chunks) == result.printed == "x" * MAX_OUTPUT_LENGTH + marker
    assert result.detail.endswith(marker.rstrip())


def test_output_is_streamed_before_function_returns():
    chunks = []
    source = "def f1(t, p):\n    print('entered')\n    raise KeyboardInterrupt"
    with pytest.raises(KeyboardInterrupt):
        check_source("f1", source, on_output=chunks.append)
    assert "".join(chunks) == "entered\n"


def test_numpy_error_settings_apply_to_answer_and_do_not_leak():
    source = (
        "np.seterr(all='raise')\ndef precision(t, p):\n    try:\n"
        "        return (t @ p) / p.sum() if p.any() else [np.float64(1) / 0, 0][1]\n"
        "    except FloatingPointError:\n        return np.nan"
    )
    settings = np.geterr()
    assert check_source("precision", source).passed
    assert np.geterr() == settings


def test_outcome_round_trips_through_json():
    (outcome,) = run_cases(lambda values: print(values.pop()) or 1 / 0, [([1, 2],)])
    fields = json.loads(json.dumps(vars(outcome)))
    assert (outcome.mutated_index, outcome.printed) == (0, "2\n")
    assert parse_outcome(fields, argument_count=1) == outcome
    with pytest.raises(ValueError, match="not in range"):
        parse_outcome(fields | {"mutated_index": 1}, argument_count=1)
