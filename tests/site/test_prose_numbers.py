"""Numbers in a lesson's prose must occur in its code or its outputs."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from mlbook_site.prose_numbers import describe_unchecked_numbers
from tests.site.test_exercises_build import build_project


@pytest.mark.parametrize(
    ("prose", "unchecked"),
    [
        ("It is 8.7% of 20,000, or $20{,}000$, and −0.25.", None),
        ("In 2013, chapter 3 took 25 minutes: see [this](a-12.html) and `seed=42`.", None),
        ("It is 8.8% of 20,000.", "8.8%"),
        ("It is 0.52 for 31 rows.", "0.52, 31"),
    ],
)
def test_unchecked_numbers_are_named(prose, unchecked):
    code = new_code_cell("assert (rate, n) == (0.087, 20_000)")
    code.outputs = [new_output("stream", text="slope -0.250")]
    message = describe_unchecked_numbers(new_notebook(cells=[new_markdown_cell(prose), code]))
    assert message == (f"No output or check cell contains {unchecked}." if unchecked else "")


def test_changed_number_in_prose_is_a_build_warning(tmp_path):
    cells = [new_markdown_cell("# Lesson\n\nThe product is 43."), new_code_cell("print(6 * 7)")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "index.ipynb")
    assert "No output or check cell contains 43." in build_project(tmp_path, "latex")[1]
