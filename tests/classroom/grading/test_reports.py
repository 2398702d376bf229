"""The gradebook, the feedback pages and the summary of a small class."""

import openpyxl
import pytest

from tests.classroom.factories import RECALL

FORMULA_ID = "=HYPERLINK(1);@x<script>"


@pytest.fixture(scope="module")
def marks(homework, sandbox_options, tmp_path_factory):
    directory, build = tmp_path_factory.mktemp("class"), homework.build_notebook
    files = {
        "1.ipynb": build("007", "1 / 0", precision=RECALL, two_steps=None),
        "2.ipynb": build(12345678901234567, precision=RECALL),
        "3.ipynb": build(FORMULA_ID),
        "4.ipynb": build("0 07"),
        "5.pdf": b"%PDF",
    }
    source = homework.write_files(directory / "in", files)
    rows = homework.grade(source, directory / "out", *sandbox_options)
    assert {name: (source / name).read_bytes() for name in files} == files
    return rows, directory / "out"


def test_gradebook_has_a_row_for_each_file(marks):
    rows, directory = marks
    header = "student,file,precision,f1,mend-steps,mean-delay,survey,total,possible,note\r\n"
    assert (directory / "grades.csv").read_bytes().startswith(header.encode("utf-8-sig"))
    assert [row["total"] for row in rows.values()] == ["3", "5.5", "6.5", "6.5", "0"]
    assert rows["4.ipynb"]["note"] == "Repeated student id: it is in 2 files."
    assert rows["5.pdf"]["note"].startswith("Not a notebook")


def test_ids_stay_text(marks):
    rows, directory = marks
    assert rows["3.ipynb"]["student"] == "'=HYPERLINK(1);'@x<script>"
    assert not any("<script" in page.read_text("utf-8") for page in directory.rglob("*.html"))
    cells = openpyxl.load_workbook(directory / "grades.xlsx").active["A"][1:4]
    assert [cell.value for cell in cells] == ["007", "12345678901234567", FORMULA_ID]
    assert {cell.data_type for cell in cells} == {"s"}


@pytest.mark.parametrize(
    "text", ["This is recall", "Expected:", "Not attempted", "ZeroDivisionError"]
)
def test_feedback_contains_explanation(marks, text):
    assert text in (marks[1] / "feedback" / "001-007.html").read_text("utf-8")


def test_summary_counts_passes_and_mistakes(marks):
    summary = (marks[1] / "summary.html").read_text("utf-8")
    assert 'aria-label="2 correct, 2 wrong' in summary
    assert "2 ×</strong> This is recall" in summary
