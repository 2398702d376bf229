"""Rosters as the platforms export them, and as people save them."""

import csv
import io
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbook.classroom import ClassroomError
from mlbook.classroom.lms.platforms import encode_grades, read_roster
from mlbook.classroom.lms.records import RosterOptions
from mlbook.classroom.lms.timestamps import parse_timestamp
from mlbook.classroom.spreadsheet import encode_xlsx

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"
OPTIONS = RosterOptions(("Week 2", "hw2"), needs_times=True)
property_settings = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def read_sample_rows(platform):
    return list(csv.reader((ROSTERS / f"{platform}.csv").read_text("utf-8").splitlines()))


def read_text_as_roster(directory, text, options=OPTIONS):
    (directory / "roster.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_roster(directory / "roster.csv", options)


def test_canvas_export_skips_the_rows_that_are_not_students():
    roster = read_roster(ROSTERS / "canvas.csv", OPTIONS)
    assert [(s.id, s.platform_id, s.existing_grade) for s in roster.students] == [
        ("007", "101", ""),
        ("12345678901234567", "102", "EX"),
        ("coneil", "103", ""),
    ]
    assert (roster.export_header[-1], roster.max_grade) == ("Week 2 (52)", 7.5)


def test_canvas_column_is_never_guessed():
    roster = read_roster(ROSTERS / "canvas.csv", RosterOptions(("Week 3",)))
    assert roster.export_header[-1] == "Week 3"
    assert "--lms-column" in roster.warnings[0]
    chosen = read_roster(ROSTERS / "canvas.csv", RosterOptions(("Week 3",), "week 1"))
    assert (chosen.export_header[-1], chosen.max_grade) == ("Week 1 (51)", 10)
    with pytest.raises(ClassroomError, match=r"0 columns.*'Week 1 \(51\)'"):
        read_roster(ROSTERS / "canvas.csv", RosterOptions(("Week 2",), "Week 9"))


def test_moodle_worksheet_gives_times_and_extensions():
    students = read_roster(ROSTERS / "moodle.csv", OPTIONS).students
    assert [(s.id, s.platform_id, s.is_late, s.submitted_at) for s in students] == [
        ("007", "801", False, "2027-01-15T00:05:00"),
        ("bb@example.org", "802", True, "2027-01-17T19:00:00"),
        ("s3", "803", None, ""),
    ]
    assert [student.extended_until for student in students] == ["", "2027-01-16T17:00:00", ""]


@pytest.mark.parametrize(
    ("header", "row", "is_late"),
    [
        (
            "ID;Vollständiger Name;Status;Bewertung;Bestwertung;"
            "Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)",
            "Teilnehmer/in801;Ada;Zur Bewertung abgegeben - 2 Tage zu spät;;20,00;"
            "Dienstag, 2. März 2027, 10:37;-",
            True,
        ),
        (
            "Identifiant;Nom complet;Statut;Note;Note maximale;"
            "Dernière modification (travail remis);Dernière modification (note)",
            "Participant 801;Ada;Remis pour évaluation;;20,00;mardi 2 mars 2027, 10:37;-",
            None,
        ),
    ],
)
def test_translated_worksheet_is_exported_under_its_own_headers(tmp_path, header, row, is_late):
    roster = read_text_as_roster(tmp_path, f"{header}\n{row}")
    [student] = roster.students
    assert (student.submitted_at, student.is_late) == ("2027-03-02T10:37:00", is_late)
    lines = encode_grades(roster, [(student, 4.5)], 6).decode("utf-8-sig").splitlines()
    labels, identifier = header.split(";"), row.split(";")[0]
    assert lines == [",".join(labels[i] for i in (0, 1, 3, 4, 6)), f"{identifier},Ada,15,20,-"]


@property_settings
@given(
    platform=st.sampled_from(["canvas", "moodle", "plain"]),
    delimiter=st.sampled_from(",;\t"),
    change_case=st.sampled_from([str, str.upper, str.lower]),
    title=st.sampled_from([[], [["Machine learning, spring; all sections"], []]]),
    empty_row_index=st.integers(0, 4),
    margin=st.integers(0, 1),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    file_type=st.sampled_from(["utf-8", "utf-8-sig", "xlsx"]),
)
def test_roster_is_invariant_to_how_it_was_saved(
    tmp_path_factory,
    platform,
    delimiter,
    change_case,
    title,
    empty_row_index,
    margin,
    quoting,
    line_end,
    file_type,
):
    header, *body = read_sample_rows(platform)
    rows = [[f"{change_case(label)} " for label in header], *body]
    rows.insert(empty_row_index, [])
    rows = [[""] * margin + row for row in title + rows]
    path = tmp_path_factory.getbasetemp() / f"roster.{'xlsx' if file_type == 'xlsx' else 'csv'}"
    if file_type == "xlsx":
        path.write_bytes(encode_xlsx([row + [""] * (12 - len(row)) for row in rows], "Class"))
    else:
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=delimiter, quoting=quoting, lineterminator=line_end).writerows(
            rows
        )
        path.write_bytes(buffer.getvalue().encode(file_type))
    roster, expected = read_roster(path, OPTIONS), read_roster(ROSTERS / f"{platform}.csv", OPTIONS)
    assert (roster.platform, roster.max_grade) == (platform, expected.max_grade)
    assert roster.students == expected.students


@settings(property_settings, max_examples=200)
@given(
    platform=st.sampled_from(["canvas", "moodle", "plain"]),
    start=st.integers(0, 600),
    length=st.integers(0, 60),
    insertion=st.text(',;"\n()0 aé-', max_size=4),
)
def test_damaged_roster_gives_unique_ids_or_a_clear_error(
    tmp_path_factory, platform, start, length, insertion
):
    text = (ROSTERS / f"{platform}.csv").read_text("utf-8")
    try:
        damaged = text[:start] + insertion + text[start + length :]
        roster = read_text_as_roster(tmp_path_factory.getbasetemp(), damaged)
    except ClassroomError as error:
        assert "roster.csv" in str(error)
    else:
        ids = [student.id for student in roster.students]
        assert all(ids) and len(set(ids)) == len(ids)


@pytest.mark.parametrize(
    ("platform", "old", "new", "error"),
    [
        ("plain", "s3,", ",", "row 4, column A: 'Student ID' is empty"),
        ("plain", "s3,", " 0 07,", "row 4, column A: .* also in row 2"),
        ("plain", "12345678901234567", "1.23457E+16", "row 3, column A: a spreadsheet has rounded"),
        ("plain", "Student ID,Name,Email", "a,b,c", "no column .* is headed"),
        ("plain", 'Ada"', "Ada", "row 2: invalid CSV"),
        ("plain", "s3,Cai O'Neil,", "s3,O'Neil, Cai,c@example.org", "row 4, column D: .*no header"),
        ("canvas", ",103,", ",,", "row 6, column B: the Canvas ID ''"),
        ("moodle", "Participant 803", "", "row 4, column A: the identifier ''"),
        ("moodle", "100.00", "pass fail", "row 2, column G: the maximum grade"),
        ("moodle", "Friday, 15 January 2027,", "1/2/2027", "row 2, column I: --due needs"),
        ("moodle", "Last modified (grade)", "x", r"no column 'Last modified \(grade\)'"),
    ],
)
def test_faulty_roster_is_refused_with_its_row_and_column(tmp_path, platform, old, new, error):
    text = (ROSTERS / f"{platform}.csv").read_text("utf-8")
    with pytest.raises(ClassroomError, match=error):
        read_text_as_roster(tmp_path, text.replace(old, new))


def test_other_encoding_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(ClassroomError, match=r"row 3: .*CSV UTF-8"):
        read_text_as_roster(tmp_path, (ROSTERS / "plain.csv").read_text("utf-8").encode("cp1252"))


def test_numeric_workbook_ids_are_read_as_excel_shows_them(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["ID"], [7], [20270104]]:
        workbook.active.append(row)
    workbook.active["A2"].number_format = "000"
    workbook.save(tmp_path / "roster.xlsx")
    students = read_roster(tmp_path / "roster.xlsx", OPTIONS).students
    assert [student.id for student in students] == ["007", "20270104"]


@property_settings
@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    st.sampled_from(["%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %H:%M", "%Y-%m-%d %H:%M"]),
)
def test_timestamp_round_trips(time, layout):
    assert parse_timestamp(time.strftime(layout)) == time.replace(second=0, microsecond=0)


@pytest.mark.parametrize(
    "footer",
    ["Total", "TOTAL:,2", ",Total", "2,students", "```", "Exported on 4 May", "---\nAverage,7.5"],
)
def test_plain_roster_footer_is_skipped_with_a_warning(tmp_path, footer):
    roster = read_text_as_roster(tmp_path, f"id,name\ns1,Ada\ns2,Ben\n{footer}\n")
    assert [student.id for student in roster.students] == ["s1", "s2"]
    assert "row 4, is skipped as a footer" in roster.warnings[0]


@pytest.mark.parametrize("last_row", ["sum,Sum Lee", "total1", "12345", "123 456", "s 3,Cai"])
def test_last_student_is_not_mistaken_for_a_footer(tmp_path, last_row):
    roster = read_text_as_roster(tmp_path, f"id,name\ns1,Ada\n{last_row}\n")
    assert (len(roster.students), roster.warnings) == (2, [])


@pytest.mark.parametrize(("total", "expected"), [(5.625, "5.63"), (2.675, "2.68"), (1.004, "1")])
def test_uploaded_grade_is_rounded_half_up(tmp_path, total, expected):
    roster = read_text_as_roster(tmp_path, "id\ns1\n")
    content = encode_grades(roster, [(roster.students[0], total)], 10)
    assert content.decode().splitlines()[1] == f"s1,,{expected},10"
