"""Numbers are parsed as people type them, and near misses get a specific message."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbook.exercises import check_source
from mlbook.exercises.checking import evaluate
from mlbook.exercises.loading import from_source
from mlbook.exercises.number_parsing import NumberFormatError, normalize_number_answer, parse_number


def make_exercise(expected, decimals, statement="Find it."):
    source = f"""
from mlbook.exercises.authoring import NumberExercise
exercise = NumberExercise(
    format=1, title="T", points=1, statement={statement!r}, decimals={decimals}
)
exercise.data(lambda rng: {{}})
exercise.solution(lambda: {expected})
"""
    return from_source(source, "x", "", "<x>")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.676", 0.676),
        ("67.6%", 0.676),
        ("67,6 %", 0.676),
        ("0,0952", 0.0952),
        ("0,095", 0.095),
        (",5", 0.5),
        ("-0,88", -0.88),
        ("\N{MINUS SIGN}0.88", -0.88),
        ("12,50", 12.5),
        ("4 975", 4975),
        ("4\N{NARROW NO-BREAK SPACE}975,5", 4975.5),
        ("4'975", 4975),
        ("4,975.5", 4975.5),
        ("4.975,5", 4975.5),
        ("1,234,567", 1234567),
        ("1234,567", 1234.567),
        ("4.975", 4.975),
        ("£430", 430),
        ("1,5e-3", 0.0015),
        ("007", 7),
    ],
)
@pytest.mark.parametrize(
    "template",
    ["answer_x = {}", "answer_x={}  # mine\r\n", "answer_x = '{}'", "{}", "answer_x = None\n{}\n"],
)
def test_typed_number_passes(template, text, expected):
    source = template.replace("'", '"').format(text)
    assert check_source(make_exercise(expected, decimals=4), source).passed


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("4,975", "ambiguous: it could mean 4975 or 4.975"),
        ("0.676%", "With its percent sign, your answer means 0.00676"),
        ("(0, 676)", "use a decimal point"),
        ("1, 2, 3", "one number"),
        ("4 97", "one number"),
        ("'about 0.7'", "one number"),
    ],
)
def test_unreadable_number_names_cause(answer, cause):
    result = check_source(make_exercise(0.676, decimals=3), f"answer_x = {answer}")
    assert (result.status, result.mistake_id) == ("wrong", "unreadable-answer")
    assert cause in result.message


@pytest.mark.parametrize(
    ("expected", "answer", "mistake_id"),
    [
        (0.6762, 67.6, "percentage-for-fraction"),
        (0.6762, 68, "percentage-for-fraction"),
        (67.62, 0.676, "fraction-for-percentage"),
        (0.6762, 0.68, "too-few-decimals"),
        (0.6762, 0.7, "too-few-decimals"),
        (0.6762, "68%", "too-few-decimals"),
        (12.345, 12, "too-few-decimals"),
        (0.6762, 0.675, "close"),
        (0.6762, 1, "wrong-value"),
        (0.6762, 0.6, "wrong-value"),
        (0.6762, float("inf"), "wrong-value"),
        (0.7002, 0.7, ""),
    ],
)
def test_near_miss_is_diagnosed(expected, answer, mistake_id):
    assert evaluate(make_exercise(expected, decimals=3), answer).mistake_id == mistake_id


def test_percent_sign_is_unit_when_statement_asks_for_percentage():
    assert evaluate(make_exercise(67.6, 1, "Give it as a percentage."), "67.6%").passed
    assert evaluate(make_exercise(0.676, 3, "5 per cent are ill."), "67.6%").passed


@pytest.mark.parametrize(
    "source",
    [
        "answer_x = 7 % 4",
        "answer_x = 1 - 2",
        "answer_x = 1_000",
        "answer_x = max(1,\n2)",
        "answer_x = 0.5\n0.25",
        "answer_x: float = 0.5\n0.25",
        "answer_x, other = 0.5, 1\n0.25",
        "other = 0,5",
    ],
)
def test_ordinary_code_is_not_rewritten(source):
    assert normalize_number_answer(source, "answer_x", accept_bare=True) == source


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**9), 10**9), st.sampled_from(["", " ", "'", "."]))
def test_decimal_comma_round_trips(hundredths, separator):
    text = f"{hundredths / 100:_.2f}".replace(".", ",").replace("_", separator)
    assert parse_number(text).value == hundredths / 100


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789.,' %-e£\n", max_size=12))
def test_parser_raises_only_format_error(text):
    try:
        assert isinstance(parse_number(text).fraction, float)
    except NumberFormatError as error:
        assert "one number" in str(error) or "ambiguous" in str(error)
