"""A class from its roster and download, through review in a browser, to the files to upload."""

import contextlib
import csv
import re
import threading
import zipfile

import pytest

from mlbook.classroom.grading.review.server import ReviewServer
from mlbook.classroom.grading.storage import refresh_reports, save_results
from tests.classroom import factories
from tests.classroom.factories import COUNT_LOANS, PRECISION, RECALL, encode_zip, read_records

sync_api = pytest.importorskip("playwright.sync_api")
browser_module = pytest.importorskip("mlbook_site.browser")
expect = sync_api.expect

MARKUP = "<img src=x onerror=alert(1)> **bold** =1+1"
CANVAS_ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (51),Week 2 (52),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,5.00,(read only)
"Abara, Ada",101,007,aabara,A,9.00,,90
"Brandt, Björn",102,s2,bbrandt,A,8.00,,80
"Chen, Cai",103,s3,cchen,B,7.00,,70
"Diaz, Dana",104,s4,ddiaz,B,,,
"Evans, Eli",105,s5,eevans,B,,,
"Student, Test",199,,0f3a9c,A and B,,,
"""
MOODLE_HEADER = (
    'Identifier,"Full name","ID number","Email address",Status,Grade,"Maximum grade",'
    '"Grade can be changed","Last modified (submission)","Last modified (grade)",'
    '"Feedback comments"'
)


@pytest.fixture(scope="module")
def browser():
    if browser_module.find_browser("chromium") is None:
        pytest.skip("Chromium is not installed")
    with browser_module.launch_chromium() as instance:
        yield instance


@contextlib.contextmanager
def open_review(browser, directory):
    with ReviewServer(directory) as server, browser.new_context() as context:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        try:
            page.goto(server.url)
            wait_until_idle(page)
            yield page
        finally:
            server.shutdown()
    assert errors == []
    refresh_reports(directory)


def wait_until_idle(page):
    page.wait_for_selector('body[aria-busy="false"]', state="attached")


def type_keys(page, text):
    """Type without waiting for the page: it must keep the keys for the answer that comes next."""
    page.keyboard.type(text)
    wait_until_idle(page)


def select_group(page, title):
    page.get_by_role("navigation").get_by_role("button", name=title).click()
    wait_until_idle(page)


@pytest.fixture
def build_notebook(term_assignment):
    def build(student_id, precision=PRECISION, essay="Nine in ten are found."):
        path = term_assignment / "student" / "hw2.ipynb"
        return factories.answer_handout(path, student_id, precision, COUNT_LOANS, essay=essay)

    return build


def import_into_canvas(path):
    """Return the grades by user id, after the checks of Canvas's GradebookImporter."""
    header, points_row, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert "Student" in header[0] and "ID" in header[1]
    assert header[2:] == ["SIS User ID", "SIS Login ID", "Section", "Week 2 (52)"]
    assert "Points Possible" in points_row[0] and float(points_row[5]) == 5
    assert {len(row) for row in [points_row, *rows]} == {len(header)}
    return {int(row[1]): float(row[5]) for row in rows}


def test_canvas_class_from_roster_to_upload(
    browser, run_mlbook, term_assignment, build_notebook, sandbox_options, tmp_path
):
    download, marks = tmp_path / "submissions.zip", tmp_path / "marks"
    (tmp_path / "roster.csv").write_text(CANVAS_ROSTER, "utf-8")
    files = {
        "abaraada_101_9001_hw2.ipynb": build_notebook("007", RECALL, f"Ada Abara: {MARKUP}"),
        "brandtbjörn_102_9002_hw2_1_2.ipynb": build_notebook("bbrandt", RECALL),
        "chencai_103_9003_hw2.ipynb": build_notebook("s2"),
    }
    download.write_bytes(encode_zip(files))
    command = ["grade", term_assignment, download, "--out", marks, *sandbox_options]
    command += ["--roster", tmp_path / "roster.csv", "--late-penalty", "20"]
    assert run_mlbook(*command) == 0
    assert import_into_canvas(marks / "lms-grades.csv") == {104: 0, 105: 0}

    with open_review(browser, marks) as page:
        expect(page.locator("#item")).to_contain_text("is that of Brandt, Björn (s2)")
        type_keys(page, "\n")
        expect(page.locator("#group-title")).to_have_text("Written answers")
        texts = []
        for _ in range(3):
            texts.append(page.locator("#content").inner_text())
            assert page.locator("#item img, #item pre strong").count() == 0
            type_keys(page, "q\n" if MARKUP in texts[-1] else "qw\n")
        assert sum(f"[hidden]: {MARKUP}" in text for text in texts) == 1
        assert not re.search("Abara|Brandt|Chen|007|9001", "".join(texts))
        expect(page.locator("#pending-count")).to_have_text("Nothing is waiting")
        select_group(page, "This is recall")
        expect(page.locator("#item")).to_contain_text("return p[t == 1].mean()")
        expect(page.locator("#item")).to_contain_text("Expected:")
        type_keys(page, "0,5c=Wrong denominator\n")
        assert (marks / "adjustments.csv").read_text("utf-8").count("0.5,'=Wrong denominator") == 2
    assert import_into_canvas(marks / "lms-grades.csv") == {
        101: 3.5,
        102: 4.5,
        103: 5,
        104: 0,
        105: 0,
    }

    files["brandtbjörn_LATE_102_9010_hw2-1.ipynb"] = build_notebook("bbrandt")
    files["diazdana_LATE_104_9011_hw2.ipynb"] = build_notebook("s4")
    download.write_bytes(encode_zip(files))
    assert run_mlbook(*command) == 0
    assert import_into_canvas(marks / "lms-grades.csv") == {101: 3.5, 103: 5, 105: 0}
    with open_review(browser, marks) as page:
        expect(page.locator("#item")).to_contain_text("Your earlier decision (points: 0.5")
        type_keys(page, "x")
        select_group(page, "Written answers")
        type_keys(page, "f\n")
    assert import_into_canvas(marks / "lms-grades.csv") == {
        101: 3.5,
        102: 4,
        103: 5,
        104: 4,
        105: 0,
    }
    rows = read_records(marks / "grades.csv")
    assert "Of 2 submissions, the latest counts. Late" in rows["s2"]["note"]
    assert rows["s5"]["note"] == "No submission."
    with zipfile.ZipFile(marks / "lms-feedback.zip") as archive:
        names = archive.namelist()
        ids = [[field for field in name.split("_") if field.isdigit()][:2] for name in names]
        assert ids == [["101", "9001"], ["102", "9010"], ["103", "9003"], ["104", "9011"]]
        feedback = archive.read(names[0]).decode()
        assert "Björn" not in archive.read(names[2]).decode()
    assert "3.5 of 5" in feedback and "=Wrong denominator" in feedback
    assert "Not met (1): Names the misses." in feedback
    assert "<img" not in feedback and "SECRET" not in feedback


def write_moodle_worksheet(path, times):
    rows = [MOODLE_HEADER]
    for number, (name, time) in enumerate(times.items(), start=1):
        status = "Submitted for grading -  - " if time else "No submission -  - "
        time = f"Friday, 15 January 2027, {time}" if time else "-"
        rows.append(
            f'"Participant {800 + number}","{name}",s{number},u{number}@example.org,"{status}",,'
            f'100.00,Yes,"{time}",-,'
        )
    path.write_text("\n".join(rows), "utf-8-sig")


def import_into_moodle(path):
    """Return the grades by participant id, after the checks of Moodle's offline grade importer."""
    records = read_records(path, "Identifier")
    assert all(row["Last modified (grade)"] == "-" for row in records.values())
    grades = {int(key[len("Participant ") :]): float(row["Grade"]) for key, row in records.items()}
    assert all(0 <= grade <= 100 for grade in grades.values())
    return grades


def test_moodle_class_from_roster_to_upload(
    browser, run_mlbook, term_assignment, build_notebook, sandbox_options, tmp_path
):
    download, marks, worksheet = tmp_path / "all.zip", tmp_path / "marks", tmp_path / "sheet.csv"
    times = {"Ada Abara": "4:59 PM", "王芳": "5:00 PM", "Cai Chen": "9:15 AM", "Dana Diaz": ""}
    write_moodle_worksheet(worksheet, times)
    files = {
        "Ada Abara_801_assignsubmission_file/final.ipynb": build_notebook("u1"),
        "Ada Abara_801_assignsubmission_file/draft.ipynb": build_notebook("u1", RECALL),
        "王芳_802_assignsubmission_file_/作业.zip": encode_zip({"a.ipynb": build_notebook("s2")}),
        "Cai Chen_803_assignsubmission_file_hw2.pdf": b"%PDF-1.7",
    }
    download.write_bytes(encode_zip(files))
    command = ["grade", term_assignment, download, "--out", marks, "--roster", worksheet]
    command += ["--due", "2027-01-15 17:00", "--late-penalty", "10%", *sandbox_options]
    assert run_mlbook(*command) == 0
    assert import_into_moodle(marks / "lms-grades.csv") == {804: 0}

    with open_review(browser, marks) as page:
        page.get_by_role("button", name="Next answer").click()
        expect(page.locator("#item-label")).to_contain_text("final.ipynb")
        type_keys(page, "\n")
        expect(page.locator("#item")).to_contain_text("Not a notebook")
        type_keys(page, "6\n")
        expect(page.locator("#save-status")).to_have_text("The points must be from 0 to 5; got 6.")
        page.locator("#points").fill("")
        type_keys(page, "2.5\nq\nq\n")
        expect(page.locator("#pending-count")).to_have_text("Nothing is waiting")
        type_keys(page, "/王芳\n")
        expect(page.locator("#group-title")).to_have_text("王芳 (s2)")
        type_keys(page, "0.5\n")
    assert import_into_moodle(marks / "lms-grades.csv") == {801: 80, 802: 70, 803: 50, 804: 0}

    write_moodle_worksheet(worksheet, times | {"Dana Diaz": "5:01 PM"})
    assert run_mlbook(*command) == 0
    assert 804 not in import_into_moodle(marks / "lms-grades.csv")  # The download is out of date.
    files["Dana Diaz_804_assignsubmission_file/hw2.ipynb"] = build_notebook("s4")
    download.write_bytes(encode_zip(files))
    assert run_mlbook(*command) == 0
    with open_review(browser, marks) as page:
        expect(page.locator("#pending-count")).to_have_text("1 waiting")
        type_keys(page, "3\n")
    assert import_into_moodle(marks / "lms-grades.csv") == {801: 80, 802: 70, 803: 50, 804: 90}
    with zipfile.ZipFile(marks / "lms-feedback.zip") as archive:
        fields = [name.split("/")[0].split("_")[1:4] for name in archive.namelist()]
        assert "after a late penalty of 0.5" in archive.read(archive.namelist()[3]).decode()
    assert fields == [[str(number), "assignsubmission", "file"] for number in range(801, 805)]


def test_bulk_decision_for_1000_students_preserves_override(browser, tmp_path):
    submissions = [
        factories.build_submission(f"{n}.ipynb", f"s{n}", factories.HALF_OF_F1) for n in range(1000)
    ]
    save_results(tmp_path, factories.build_results(submissions))
    with open_review(browser, tmp_path) as page:
        assert page.locator("main *, nav *").count() < 100
        page.keyboard.type("2")
        page.keyboard.press("Control+Enter")
        expect(page.locator("#save")).to_have_text("Save for all 999", timeout=30_000)
        type_keys(page, "1\n")
    totals = [row["total"] for row in read_records(tmp_path / "grades.csv").values()]
    assert totals == ["2"] + ["1"] * 999
