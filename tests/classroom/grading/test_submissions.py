"""Which files are submissions, and how each is read."""

import json
import stat
import zipfile

import nbformat
import pytest

from mlbook.classroom.assignment.key import Assignment, read_key
from mlbook.classroom.grading import file_tree
from mlbook.classroom.grading.handout_matching import check_assignment_id
from mlbook.classroom.grading.notebook_formats import UnreadableSubmissionError, parse_cells
from mlbook.classroom.grading.submissions import find_submissions
from tests.classroom.factories import PRECISION, encode_zip, read_records

FULL_MARKS = [1, 2, 2.5, 1, 0]
NOTEBOOK = b'{"cells": [{"cell_type": "code", "source": "from counting import precision"}]}'
MODULE = PRECISION.encode()


@pytest.fixture(scope="module")
def assignment(homework):
    return read_key(homework.directory)


def list_sources(content):
    cells = json.loads(content)["cells"]
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def edit_cells(content, **fields):
    notebook = json.loads(content)
    notebook["cells"] = [cell | fields for cell in notebook["cells"]]
    return json.dumps(notebook).encode()


def test_each_submission_format_scores_max_points(homework, sandbox_options, tmp_path):
    build = homework.build_notebook
    output = {"output_type": "stream", "name": "stdout", "text": "Correct." * 7_500_000}
    large = json.loads(build("large"))
    large["cells"][1]["outputs"] = [output]
    version_3 = nbformat.convert(nbformat.reads(build("old").decode(), 4), 3)
    helper_answer = "import counting\ndef precision(t, p):\n    return counting.precision(t, p)"
    files = {
        "ann.zip": encode_zip(
            {"hw/hw1.ipynb": build("ann", precision=helper_answer), "hw/counting.py": MODULE}
        ),
        "jupyter.py": "\n\n# In[1]:\n\n\n".join(list_sources(build("jupyter", "1 / 0"))),
        "colab.py": "\n\n".join(list_sources(build("colab", first=["!pip install x", "1 / 0"]))),
        "old.ipynb": nbformat.writes(version_3, 3),
        "large.ipynb": json.dumps(large),
        "../../escape.ipynb": build("../../escape"),
        "loans.csv": "amount\n1",
        "submission_metadata.yml": "{}",
    }
    (tmp_path / "class.zip").write_bytes(encode_zip(files))
    rows = homework.grade(tmp_path / "class.zip", tmp_path / "a" / "marks", *sandbox_options)
    assert {row["student"]: (row["marks"], row["note"]) for row in rows.values()} == dict.fromkeys(
        ["ann", "jupyter", "colab", "old", "large", "../../escape"], (FULL_MARKS, "")
    )
    assert [path.parent.name for path in tmp_path.rglob("*escape*")] == ["feedback"]


def test_saved_form_does_not_change_the_cells(homework):
    content = homework.build_notebook("ann")
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("\n", "\r\n").splitlines(keepends=True)
    for variant in [
        b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"),
        json.dumps(notebook).encode(),
        edit_cells(content, metadata={"id": "colab"}, outputs=[{"text": "Correct."}]),
    ]:
        assert parse_cells(variant, "hw.ipynb") == parse_cells(content, "hw.ipynb")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (  # The only notebook.
            {"a.ipynb": NOTEBOOK, "counting.py": MODULE, "data/x.csv": b"1", "b.pdf": b"%PDF"},
            {"a.ipynb": ["counting.py", "data/x.csv"], "b.pdf": []},
        ),
        (  # Beside two notebooks, a module is nobody's.
            {"a.ipynb": NOTEBOOK, "b.ipynb": NOTEBOOK, "counting.py": MODULE, "a.pdf": b"%PDF"},
            {"a.ipynb": [], "b.ipynb": []},
        ),
        (  # A directory for each student.
            {
                "a/x.ipynb": NOTEBOOK,
                "a/counting.py": MODULE,
                "a/r.pdf": b"%",
                "b/x.ipynb": NOTEBOOK,
            },
            {"a/x.ipynb": ["counting.py"], "b/x.ipynb": []},
        ),
        (  # Canvas, with a module that was uploaded twice, and a student who sent only data.
            {
                "a_1_5_x.ipynb": NOTEBOOK,
                "a_1_6_counting-1.py": MODULE,
                "b_2_7_x.ipynb": NOTEBOOK,
                "b_2_8_report.pdf": b"%PDF",
                "c_3_9_loans.csv": b"1",
            },
            {"a_1_5_x.ipynb": ["counting.py"], "b_2_7_x.ipynb": [], "c_3_9_loans.csv": []},
        ),
        (  # A script that holds answers, and that no notebook imports, is a submission.
            {"a.ipynb": NOTEBOOK, "b.ipynb": NOTEBOOK, "cy.py": MODULE, "tools.py": b"x = 1"},
            {"a.ipynb": [], "b.ipynb": [], "cy.py": []},
        ),
        (
            {"a.json": NOTEBOOK, "__MACOSX/._a": b"", ".ipynb_checkpoints/a.ipynb": NOTEBOOK},
            {"a.json": []},
        ),
    ],
)
def test_support_files_go_only_to_their_owner(homework, assignment, tmp_path, files, expected):
    submissions, _ = find_submissions(homework.write_files(tmp_path, files), assignment)
    assert {item.name: sorted(item.support_files) for item in submissions} == expected


def test_module_of_unknown_owner_is_named_in_a_note(homework, assignment, tmp_path):
    files = {"a.ipynb": NOTEBOOK, "b.ipynb": NOTEBOOK, "counting.py": MODULE}
    submissions, skipped = find_submissions(homework.write_files(tmp_path, files), assignment)
    notebook, [note] = submissions[0].read_notebook()
    assert (notebook.files, skipped) == ({}, ["counting.py"])
    assert "imports counting.py" in note


def read_error(submission):
    with pytest.raises(UnreadableSubmissionError) as error:
        submission.read_notebook()
    return str(error.value)


def test_unreadable_member_is_explained(assignment, tmp_path, monkeypatch):
    monkeypatch.setattr(file_tree, "MAX_FILE_BYTES", 10**6)
    monkeypatch.setattr(file_tree, "MAX_ARCHIVE_BYTES", 2 * 10**6)
    link = zipfile.ZipInfo("link.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    nested = NOTEBOOK
    for name in ["a.ipynb", "a.zip", "a.zip", "a.zip"]:
        nested = encode_zip({name: nested})
    contents = {
        "bomb.ipynb": (bytes(10**6 + 1), "Too large: the limit is 1 MB"),
        "wide.zip": (encode_zip(dict.fromkeys("abc", bytes(10**6))), "may unpack to 2 MB"),
        "deep.zip": (nested, "nested more than 3 deep"),
        "partial.zip": (b"PK\3\4", "Not a notebook: it is a zip"),
        "cut.ipynb": (NOTEBOOK[:30], "cut off"),
        "empty.ipynb": (b"", "empty"),
        "essay.pdf": (b"%PDF-1.7\n\xff\xfe", "Not a notebook"),
        "other.json": (b'{"cells": 3}', "Not a notebook"),
        "corrupt.ipynb": (b"INTACT", "Cannot be read"),
    }
    with zipfile.ZipFile(path := tmp_path / "class.zip", "w") as archive:
        for name, (content, _) in contents.items():
            archive.writestr(name, content)
        archive.writestr("lzma.ipynb", b"{}", zipfile.ZIP_LZMA)
        archive.writestr(link, "elsewhere.ipynb")
    path.write_bytes(path.read_bytes().replace(b"INTACT", b"BROKEN"))
    errors = {item.name: read_error(item) for item in find_submissions(path, assignment)[0]}
    expected = {name: cause for name, (_, cause) in contents.items()}
    expected |= {"lzma.ipynb": "unusual compression", "link.ipynb": "a link"}
    assert errors.keys() == expected.keys()
    assert [name for name, cause in expected.items() if cause not in errors[name]] == []


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_member_name_without_an_encoding_flag(tmp_path, encoding):
    name = "José".encode(encoding)
    content = encode_zip({"X" * len(name): "{}"}).replace(b"X" * len(name), name)
    (tmp_path / "a.zip").write_bytes(content)
    assert [file.name for file in file_tree.list_files(tmp_path / "a.zip")] == ["José"]


def test_symbolic_link_is_not_followed(homework, assignment, tmp_path):
    (tmp_path / "a.ipynb").symlink_to(homework.directory / "instructor" / "solutions.ipynb")
    assert "a link" in read_error(find_submissions(tmp_path, assignment)[0][0])


@pytest.mark.parametrize(("title", "dropped_count"), [("hw1", 1), ("New", 1), ("New", 0)])
def test_reissued_assignment_accepts_old_notebooks(homework, assignment, title, dropped_count):
    cells = parse_cells(homework.build_notebook("ann"), "hw1.ipynb")
    reissue = Assignment(title, assignment.exercises[dropped_count:])
    assert check_assignment_id(reissue, cells) == ["From another version of the hand-out: hw1."]


def test_assignment_that_shares_one_exercise_is_refused(assignment, term_assignment):
    cells = parse_cells((term_assignment / "student" / "hw2.ipynb").read_bytes(), "hw2.ipynb")
    with pytest.raises(UnreadableSubmissionError, match="another assignment: Week 2"):
        check_assignment_id(assignment, cells)
    with pytest.raises(UnreadableSubmissionError, match="none of these answers"):
        check_assignment_id(assignment, parse_cells(b"x = 1", "lesson.py"))


def test_remaining_exercises_are_graded_after_one_is_dropped(
    run_mlbook, homework, sandbox_options, tmp_path
):
    assert run_mlbook("assign", "f1", "--title", "hw1", "--out", tmp_path / "reissue") == 0
    source = homework.write_files(tmp_path / "in", {"a.ipynb": homework.build_notebook("ann")})
    options = ["--out", tmp_path / "marks", *sandbox_options]
    assert run_mlbook("grade", tmp_path / "reissue", source, *options) == 0
    row = read_records(tmp_path / "marks" / "grades.csv")["ann"]
    assert (row["f1"], row["total"], row["possible"]) == ("2", "2", "2")


def test_gradescope_export_gives_identity_order_and_lateness(homework, sandbox_options, tmp_path):
    metadata = "".join(
        f"submission_{number}:\n  :submitters:\n  - :name: Ada\n    :sid: '007'\n"
        f"  :created_at: 2027-01-15 {time}:00.000000000 Z\n"
        for number, time in [(1, "17:01"), (2, "16:00")]
    )
    files = {
        "export/submission_metadata.yml": metadata.encode(),
        "export/submission_1/hw1.ipynb": homework.build_notebook("007"),
        "export/submission_2/hw1.ipynb": homework.build_notebook("007", f1=None),
        "roster.csv": b"ID\n007",
    }
    homework.write_files(tmp_path, files)
    options = ["--roster", tmp_path / "roster.csv", "--due", "2027-01-15 09:00-08:00"]
    options += ["--late-penalty", "50", *sandbox_options]
    [row] = homework.grade(tmp_path / "export", tmp_path / "marks", *options).values()
    assert (row["marks"], row["total"]) == (FULL_MARKS, "3.25")
    assert "the latest counts. Late: handed in 2027-01-15 09:01" in row["note"]
