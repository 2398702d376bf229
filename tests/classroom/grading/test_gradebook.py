"""Identity, late work and decisions, on invented results."""

from dataclasses import replace

import pytest

from mlbook.classroom import ClassroomError
from mlbook.classroom.grading.adjustments import Adjustment, read_adjustments
from mlbook.classroom.grading.gradebook import Gradebook
from mlbook.classroom.grading.identity import AmbiguityReason
from mlbook.classroom.grading.lateness import LatePolicy, assess_lateness
from mlbook.classroom.grading.reports import list_exported_rows, list_warnings
from mlbook.classroom.grading.storage import refresh_reports, save_results
from mlbook.classroom.lms.records import Origin, Roster, Student, Submitter
from tests.classroom.factories import (
    CORRECT,
    ESSAY,
    HALF_OF_F1,
    build_canvas_roster,
    build_results,
    build_submission,
    read_records,
)

CANVAS = build_canvas_roster(["Abara, Ada", "Brandt, Björn", "Chen, Cai"])
PLAIN = Roster(
    "plain",
    [Student("s1", "Ada Abara", ["ada@example.org"]), Student("s2", "Björn Brandt")],
    ["id", "name", "total", "possible"],
)


def get_exported_totals(gradebook):
    return {row.student_id: row.total for row in list_exported_rows(gradebook)}


@pytest.mark.parametrize(
    ("roster", "file", "typed_id", "ambiguity", "exported"),
    [
        (CANVAS, "abaraada_101_1_a.ipynb", " S 1", None, {"s1": 2, "s2": 0, "s3": 0}),
        (CANVAS, "abaraada_101_1_a.ipynb", "", None, {"s1": 2, "s2": 0, "s3": 0}),
        (CANVAS, "abaraada_101_1_a.ipynb", "Ada Abara", None, {"s1": 2, "s2": 0, "s3": 0}),
        (CANVAS, "abaraada_101_1_a.ipynb", "s2", AmbiguityReason.OTHER_STUDENT, {"s3": 0}),
        (CANVAS, "abaraada_101_1_a.ipynb", "s11", AmbiguityReason.UNKNOWN_ID, {"s2": 0, "s3": 0}),
        (CANVAS, "dropped_555_1_a.ipynb", "s1", AmbiguityReason.NO_MATCH, {"s2": 0, "s3": 0}),
        (CANVAS, "anon_a1B2c_1_a.ipynb", "s3", None, {"s1": 0, "s2": 0, "s3": 2}),
        (PLAIN, "a.ipynb", "ADA", None, {"s1": 2, "s2": 0}),
        (PLAIN, "s1.ipynb", "", AmbiguityReason.NO_MATCH, {}),
        (PLAIN, "brandtbjörn_102_1_a.ipynb", "", None, {"s1": 0, "s2": 2}),
        (
            PLAIN,
            "Ada Abara_9_assignsubmission_file/a.ipynb",
            "s2",
            AmbiguityReason.OTHER_STUDENT,
            {},
        ),
    ],
)
def test_ambiguous_identity_is_not_exported(roster, file, typed_id, ambiguity, exported):
    gradebook = Gradebook(build_results([build_submission(file, typed_id)], roster), [])
    assert gradebook.ownerships[0].ambiguity == ambiguity
    assert get_exported_totals(gradebook) == exported
    assert [row.student for row in gradebook.rows] == roster.students


def test_two_roster_ids_in_one_file_wait_for_review():
    submission = replace(build_submission("a.ipynb", "s1"), typed_ids=["s2", "s1"])
    assert get_exported_totals(Gradebook(build_results([submission], PLAIN), [])) == {}


def test_latest_upload_is_selected_regardless_of_score():
    submissions = [
        build_submission("abaraada_101_10_a.ipynb", "s1", HALF_OF_F1),
        build_submission("abaraada_101_9_a.ipynb", "s2"),
    ]
    row = Gradebook(build_results(submissions, CANVAS), []).rows[0]
    assert (row.total, list(row.list_notes())) == (0, ["Of 2 submissions, the latest counts."])


def test_unordered_files_are_pending_until_one_is_unassigned():
    submissions = [build_submission("a.ipynb", "s1"), build_submission("b.ipynb", "s1", HALF_OF_F1)]
    results = build_results(submissions, PLAIN)
    assert get_exported_totals(Gradebook(results, [])) == {}
    decision = Adjustment("s2", "(owner)", file="a.ipynb")
    assert get_exported_totals(Gradebook(results, [decision])) == {"s1": 0, "s2": 2}


def test_gradescope_group_submission_counts_for_each_member():
    submitters = [Submitter("A", ["", "ada@example.org"]), Submitter("B", ["s2", ""])]
    origin = Origin("gradescope", "submission_1", submitters, "a.ipynb")
    submission = replace(build_submission("submission_1/a.ipynb", "s2"), origin=origin)
    gradebook = Gradebook(build_results([submission], PLAIN), [])
    assert get_exported_totals(gradebook) == {"s1": 2, "s2": 2}


def test_existing_grade_is_not_overwritten_by_an_absence_or_over_an_excusal():
    grades = zip(CANVAS.students, ["EX", "1.50", ""], strict=True)
    roster = replace(CANVAS, students=[replace(s, existing_grade=grade) for s, grade in grades])
    results = build_results([build_submission("abaraada_101_1_a.ipynb", "s1")], roster)
    assert get_exported_totals(Gradebook(results, [])) == {"s3": 0}


@pytest.mark.parametrize(
    ("due", "fields", "is_late"),
    [
        ("2027-01-15T17:00", {"submitted_at": "2027-01-15T17:00"}, False),
        ("2027-01-15T17:00", {"submitted_at": "2027-01-15T17:01", "is_late": False}, True),
        (
            "2027-01-15T17:00",
            {"submitted_at": "2027-01-16T09:00", "extended_until": "2027-01-17"},
            False,
        ),
        ("2027-01-15T17:00Z", {"submitted_at": "2027-01-15T09:01-08:00"}, True),
        ("2027-01-15T17:00", {"is_late": True}, True),
        ("", {"is_late": True}, True),
    ],
)
def test_lateness_follows_the_platforms_record(due, fields, is_late):
    assert assess_lateness(LatePolicy(due, 10), None, Student("s1", **fields)).is_late == is_late


def test_time_zone_is_never_assumed_for_a_roster():
    student = Student("s1", submitted_at="2027-01-15T17:00")
    with pytest.raises(ClassroomError, match="time zone"):
        assess_lateness(LatePolicy("2027-01-15T17:00Z"), None, student)


def test_missing_record_of_lateness_is_reported_and_costs_nothing():
    policy = LatePolicy("2000-01-01T00:00", 50)
    gradebook = Gradebook(build_results([build_submission("a", "s1")], late_policy=policy), [])
    assert gradebook.rows[0].total == 2
    assert "no record of the time" in next(list_warnings(gradebook))
    assert "no record of the time" in next(gradebook.rows[0].list_notes())


def test_late_penalty_follows_adjusted_points_and_can_be_waived():
    submission = build_submission("abaraada_LATE_101_1_a.ipynb", "s1", HALF_OF_F1)
    results = build_results([submission], CANVAS, late_policy=LatePolicy("", 25))
    credit, waiver = Adjustment("s1", "f1", 1), Adjustment("Ada Abara", "(late)", 0)
    assert Gradebook(results, [credit]).rows[0].total == 0.75
    assert Gradebook(results, [credit, waiver]).rows[0].total == 1


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        ("s9,f1,1", "row 2, is not applied: there is no student 's9'"),
        ("s1,f2,1", "exercise 'f2' is not one of f1"),
        ("s1,f1,15", "15 is more than the 2 points possible"),
        ("s1,f1,1\nS1,F1,2", "row 3, is not applied: row 2 gives the same answer other points"),
    ],
)
def test_faulty_row_is_reported_and_kept(tmp_path, rows, error):
    (tmp_path / "adjustments.csv").write_text(text := f"student,exercise,points\n{rows}")
    gradebook = save_results(tmp_path, build_results([build_submission("a", "s1", HALF_OF_F1)]))
    assert error in gradebook.errors[0] and gradebook.rows[0].total == 0
    assert (tmp_path / "adjustments.csv").read_text() == text


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("student,exercise,points\ns1,f1,one", "row 2, column C: points must be a number"),
        ("student,exercise,points\ns1,f1,-1", "row 2, column C: points must be a number"),
        ("student,exercise,points,comment\ns1,f1,1,5,Good", "row 2, column E: .*no header"),
        ("student,points\ns1,1", "row 1, column A: the header must have"),
        ("student,exercise,points,format\ns1,f1,1,2", "in format 2.*Upgrade"),
    ],
)
def test_unreadable_adjustments_are_refused(tmp_path, text, error):
    (tmp_path / "adjustments.csv").write_text(text)
    with pytest.raises(ClassroomError, match=error):
        read_adjustments(tmp_path)


def test_spreadsheet_layout_and_extra_columns_survive(tmp_path):
    path = tmp_path / "adjustments.csv"
    path.write_text("My notes\n\nStudent;Exercise;Points;Comment;Marker\n007;f1;1,5;Close;TA 2\n")
    results = build_results([build_submission("a", "007", HALF_OF_F1)])
    assert save_results(tmp_path, results).rows[0].total == 1.5
    lines = path.read_text("utf-8-sig").splitlines()
    assert lines[0].startswith("My notes") and lines[3].startswith("'007;f1;1,5;Close;TA 2;;a;h")
    assert refresh_reports(tmp_path).rows[0].total == 1.5


@pytest.mark.parametrize(
    ("answers", "stale_ids"),
    [
        ([HALF_OF_F1, ESSAY], []),
        ([HALF_OF_F1, replace(ESSAY, source="Rewritten.")], ["essay"]),
        ([CORRECT, ESSAY], ["f1"]),
    ],
)
def test_manual_adjustment_is_stale_only_after_answer_changes(tmp_path, answers, stale_ids):
    save_results(tmp_path, build_results([build_submission("a", "s1", HALF_OF_F1, ESSAY)]))
    assert read_records(tmp_path / "grades.csv")["s1"]["essay"] == ""
    with (tmp_path / "adjustments.csv").open("a") as file:
        file.write("s1,f1,1,Nearly\ns1,essay,3\n")
    [row] = save_results(tmp_path, build_results([build_submission("b", "s1", *answers)])).rows
    assert [mark.exercise_id for mark in row.marks if mark.is_pending] == stale_ids
    assert len(read_adjustments(tmp_path).adjustments) == 2


def test_decision_is_stale_when_corrected_key_passes_same_file(tmp_path):
    submission = build_submission("a", "s1", HALF_OF_F1)
    (tmp_path / "adjustments.csv").write_text("student,exercise,points\ns1,f1,1")
    save_results(tmp_path, build_results([submission]))
    regraded = replace(submission, answers=[replace(HALF_OF_F1, status="passed")])
    assert save_results(tmp_path, build_results([regraded])).rows[0].is_pending
