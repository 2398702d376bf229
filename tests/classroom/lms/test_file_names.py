"""The names of downloaded files, built here by each platform's own rule."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbook.classroom import ClassroomError
from mlbook.classroom.lms import gradescope
from mlbook.classroom.lms.platforms import parse_origin

property_settings = settings(max_examples=100, deadline=None, derandomize=True, database=None)
ids = st.integers(1, 10**12).map(str)
file_names = st.text("aé王 _12.(LATE", min_size=1, max_size=12).map("{}.ipynb".format)
directories = st.sampled_from(["", "submissions/", "week_2_2027_all/download.zip/"])


@property_settings
@given(directories, st.text("abö王", min_size=1), st.booleans(), ids, ids, file_names)
def test_canvas_name_round_trips(directory, name, is_late, user_id, attachment_id, file_name):
    prefix = f"{name}{'_LATE' * is_late}_{user_id}_{attachment_id}_"
    origin = parse_origin(directory + prefix + file_name, {})
    assert (origin.platform, origin.owner, origin.is_late) == ("canvas", user_id, is_late)
    assert (origin.feedback_prefix, origin.path) == (prefix, file_name)
    assert origin.upload_order == int(attachment_id)


@property_settings
@given(
    directories,
    st.text("Aé王 -'.1", min_size=1),
    ids,
    st.sampled_from(["/", "_/", "_"]),
    file_names,
)
def test_moodle_name_round_trips(directory, name, participant_id, separator, file_name):
    prefix = f"{name}_{participant_id}_assignsubmission_file{separator}"
    origin = parse_origin(directory + prefix + file_name, {})
    assert (origin.platform, origin.owner) == ("moodle", participant_id)
    assert (origin.feedback_prefix, origin.path) == (prefix, file_name)


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("ada_101_9_Bo_802_assignsubmission_file_hw.ipynb", "101"),
        ("ada_101_9_work.zip/Bo_802_assignsubmission_file/hw.ipynb", "101"),
        ("Ada_801_assignsubmission_file/bo_102_9_hw.ipynb", "801"),
        ("Ada_801_assignsubmission_file_bo_102_9_hw.ipynb", "801"),
        ("ada_101_text.html", "101"),
    ],
)
def test_uploaded_name_does_not_change_the_owner(path, owner):
    assert parse_origin(path, {}).owner == owner


def test_anonymous_canvas_name_keeps_only_the_late_flag():
    origin = parse_origin("LATE_anon_a1B2c_77_hw.ipynb", {})
    assert (origin.submitters, origin.is_late) == ([], True)


@pytest.mark.parametrize("path", ["hw2.ipynb", "ann/hw_2.ipynb", "loans_2024_01_clean.csv"])
def test_ordinary_name_has_no_origin(path):
    assert parse_origin(path, {}) is None


def test_gradescope_metadata_keeps_ids_as_text_and_times_with_their_offset():
    metadata = b"""---
submission_5:
  :submitters:
  - :name: Ada Abara
    :sid: 007
    :email: ada@example.org
  :created_at: 2027-01-15 17:00:01.250000000 -08:00
"""
    origins = gradescope.parse_metadata(metadata, "submission_metadata.yml")
    origin = parse_origin("assignment_1_export/submission_5/hw.ipynb", origins)
    assert origin.submitters[0].ids == ["007", "ada@example.org"]
    assert origin.submitted_at == "2027-01-15T17:00:01.250000-08:00"
    with pytest.raises(ClassroomError, match="not Gradescope's metadata"):
        gradescope.parse_metadata(b"a: [", "submission_metadata.yml")
