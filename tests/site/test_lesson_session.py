"""The page's cell runner, under this Python."""

import random
import sys

import pytest

from mlbook_site.runtime.in_page.cells import MAX_OUTPUT_LENGTH, LessonSession

SOURCES = [
    "import numpy as np\nrng = np.random.default_rng(0)\nx = np.arange(3.0)\nalias = x",
    "def draw():\n    return rng.integers(100) + x.sum()\nprint(draw())",
    "x += 1\nprint(alias, draw())",
    "x = np.ones(2)\nprint(draw())",
    "print(x, alias, draw())",
]


def run_last_cell(sources, session=None):
    return (session or LessonSession()).run_cells(lambda event: None, sources)


def test_result_equals_a_top_to_bottom_run_for_any_order_of_runs_and_edits(capsys):
    generator, session, sources = random.Random(0), LessonSession(), list(SOURCES)
    for _ in range(60):
        if generator.random() < 0.3:
            index = generator.randrange(len(sources))
            sources[index] = f"{SOURCES[index]}\nx *= {generator.randint(1, 3)}"
        prefix, namespace = sources[: generator.randint(1, len(sources))], {}
        for source in prefix:
            exec(source, namespace)
            expected = capsys.readouterr().out
        assert run_last_cell(prefix, session)["printed"] == expected


@pytest.mark.parametrize(
    ("sources", "line_number"),
    [
        (["a = 1\nb = (\n"], 2),
        (["def fail():\n    return 1 / 0", "a = 1\nb = 2\nfail()"], 3),
        (["def fail():\n    return 1 / 0\nfail()"], 2),
        (["raise SystemExit"], 1),
    ],
)
def test_error_has_its_line_in_the_cell(sources, line_number):
    result = run_last_cell(sources)
    assert (result["status"], result["line_number"]) == ("error", line_number)
    assert "cells.py" not in result["detail"]


def test_failed_earlier_cell_is_reported_and_does_not_block():
    result = run_last_cell(["a = 1", "1 / 0", "a"])
    assert (result["value"], result["failed_indices"]) == ("1", [1])


def test_name_from_a_cell_with_a_missing_package_is_never_stale(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    result = run_last_cell(["model = 1", "import pandas\nmodel = 2", "copy = model", "copy"])
    assert (result["status"], result["package"]) == ("missing package", "pandas")


def test_long_output_is_truncated_with_a_marker():
    printed = run_last_cell([f"print('x' * {2 * MAX_OUTPUT_LENGTH})"])["printed"]
    assert printed.count("x") == MAX_OUTPUT_LENGTH
    assert "cut here" in printed
