"""Text stays text, and ids stay intact, in a spreadsheet."""

import io
import re

import openpyxl
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbook.classroom.spreadsheet import encode_xlsx, escape_id, unescape_cell


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.text("=+-@;\"' \na0", max_size=8))
def test_escaping_is_reversible_and_leaves_no_formula(text):
    escaped = escape_id(text)
    assert not re.search(r'(^|;|\n)[\s"]*[=+\-@]', escaped)
    assert unescape_cell(escaped) == text


def test_workbook_stores_ids_and_formulas_as_text():
    texts = ["007", "12345678901234567", "=1+1", "#N/A"]
    sheet = openpyxl.load_workbook(io.BytesIO(encode_xlsx([[*texts, 1.5]], "Grades"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [
        *((text, "s") for text in texts),
        (1.5, "n"),
    ]
