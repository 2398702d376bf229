"""An older copy of adjustments.csv, saved from a spreadsheet, loses no decision."""

import pytest

from mlbook.classroom import ClassroomError
from mlbook.classroom.grading.reports import list_warnings
from mlbook.classroom.grading.review.session import Decision, ReviewSession
from mlbook.classroom.grading.storage import refresh_reports, save_results
from tests.classroom.factories import HALF_OF_F1, build_results, build_submission

FORMAT_1_JOURNAL = """{"format": 1, "warning": "", "changes": [{"revision": 1, "removed": [],
"added": [{"student": "ann", "exercise": "f1", "points": 1.5, "comment": "", "criteria": "",
"file": "ann.ipynb", "fingerprint": ""}]}]}"""


@pytest.fixture
def path(tmp_path):
    submissions = [build_submission(f"{name}.ipynb", name, HALF_OF_F1) for name in ("ann", "bob")]
    save_results(tmp_path, build_results(submissions))
    return tmp_path / "adjustments.csv"


def save_decision(path, student_index, **fields):
    session = ReviewSession(path.parent)
    group_id = "student:" + session.list_students()[student_index]
    item = session.get_group(group_id)["items"][0]
    session.save_decision(Decision(group_id, {item["id"]: item["fingerprint"]}, **fields))


def compute_totals(path):
    return [row.total for row in refresh_reports(path.parent).rows]


def test_stale_copy_is_merged_and_reported_each_time_that_it_is_saved(path):
    stale_content = path.read_bytes()
    save_decision(path, 0, points=1.5)
    for points in (1, 2):
        path.write_bytes(stale_content + f"bob,f1,{points}\r\n".encode())
        assert compute_totals(path) == [1.5, points]
        [warning] = list_warnings(refresh_reports(path.parent))
        assert "restored from the review page: 1" in warning
        assert ReviewSession(path.parent).journal_warning == warning
    save_decision(path, 0, points=1)
    assert list(list_warnings(refresh_reports(path.parent))) == []


@pytest.mark.parametrize(("fields", "expected"), [({"points": 2}, 2), ({"is_removal": True}, 0)])
def test_stale_copy_does_not_revert_a_change(path, fields, expected):
    save_decision(path, 0, points=1)
    stale_content = path.read_bytes()
    save_decision(path, 0, **fields)
    path.write_bytes(stale_content)
    assert compute_totals(path) == [expected, 0]


def test_conflicting_points_wait_for_review(path):
    stale_content = path.read_bytes()
    save_decision(path, 0, points=1.5)
    path.write_bytes(stale_content + b"ann,f1,1\r\n")
    gradebook = refresh_reports(path.parent)
    assert gradebook.rows[0].is_pending and "other points" in gradebook.errors[0]


@pytest.mark.parametrize("deletes_file", [False, True])
def test_deliberate_deletion_is_not_reverted(path, deletes_file):
    save_decision(path, 0, points=1.5)
    path.write_bytes(path.read_bytes().splitlines()[0])
    if deletes_file:
        path.unlink()
    assert compute_totals(path) == compute_totals(path) == [0, 0]


def test_format_1_journal_is_replayed(path):
    (path.parent / ".mlbook/journal.json").write_text(FORMAT_1_JOURNAL)
    assert compute_totals(path) == [1.5, 0]


def test_damaged_journal_is_named(path):
    (path.parent / ".mlbook/journal.json").write_text("{")
    with pytest.raises(ClassroomError, match=r"journal\.json is not a valid journal"):
        refresh_reports(path.parent)
