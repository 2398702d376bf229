"""The review server refuses other sites, and loses no decision."""

import http.client
import json
import subprocess
import sys
import threading
import urllib.parse

import pytest

from mlbook.classroom.grading.adjustments import read_adjustments
from mlbook.classroom.grading.review.server import ReviewServer
from mlbook.classroom.grading.storage import refresh_reports, save_results
from tests.classroom.factories import (
    CORRECT,
    ESSAY,
    HALF_OF_F1,
    build_results,
    build_submission,
    read_records,
)


def send_request(url, body=None, **headers):
    address = urllib.parse.urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc)
    content = None if body is None else json.dumps(body)
    connection.request("GET" if body is None else "POST", address.path, content, headers)
    with connection.getresponse() as response:
        result = response.status, response.read().decode()
    connection.close()
    return result


def build_decision(url, group_index, **fields):
    groups = json.loads(send_request(f"{url}state", {})[1])["overview"]["groups"]
    group = json.loads(send_request(f"{url}state", {"group": groups[group_index]["id"]})[1])[
        "group"
    ]
    fingerprints = {item["id"]: item["fingerprint"] for item in group["items"]}
    return {"group": group["id"], "fingerprints": fingerprints, **fields}


@pytest.fixture
def marks(tmp_path):
    submissions = [build_submission(f"{n}.ipynb", n, HALF_OF_F1, ESSAY) for n in ("ann", "bob")]
    save_results(tmp_path, build_results(submissions))
    return tmp_path


@pytest.fixture
def server(marks):
    with ReviewServer(marks) as instance:
        threading.Thread(target=instance.serve_forever, args=[0.01], daemon=True).start()
        yield instance
        instance.shutdown()


def test_request_with_invalid_token_origin_or_host_is_rejected(server, marks):
    assert server.server_address[0] == "127.0.0.1"
    assert send_request(server.url)[0] == 200
    decision = build_decision(server.url, 0, points=2)
    assert send_request(server.url.replace(server.token, "other") + "decide", decision)[0] == 403
    assert send_request(f"{server.url}decide", decision, Origin="https://example.org")[0] == 403
    assert send_request(f"{server.url}decide", decision, Host="example.org")[0] == 403
    assert send_request(f"{server.url}grades.csv")[0] == 404
    assert read_adjustments(marks).adjustments == []


@pytest.mark.parametrize("points", [-1, 2.5, float("nan"), "1"])
def test_invalid_points_are_refused(server, marks, points):
    decision = build_decision(server.url, 0, points=points)
    assert send_request(f"{server.url}decide", decision)[0] == 400
    assert read_adjustments(marks).adjustments == []


def test_written_answers_are_sent_without_names(server):
    request = {"group": build_decision(server.url, 1)["group"]}
    body = send_request(f"{server.url}state", request)[1]
    assert "My essay." in body and '"ann' not in body and "ann.ipynb" not in body


def test_spreadsheet_edit_during_review_is_kept(server, marks):
    decision = build_decision(server.url, 0, points=1)
    with (marks / "adjustments.csv").open("a") as file:
        file.write("ann,essay,3,Typed by hand\n")
    assert send_request(f"{server.url}decide", decision)[0] == 200
    assert [row.total for row in refresh_reports(marks).rows] == [4, 1]


def test_out_of_date_page_cannot_overwrite_a_decision(server, marks):
    decision = build_decision(server.url, 0, points=1)
    assert send_request(f"{server.url}decide", decision)[0] == 200
    assert send_request(f"{server.url}decide", decision | {"points": 2})[0] == 400
    assert [row.points for row in read_adjustments(marks).adjustments] == [1, 1]


def test_decision_on_an_answer_that_a_regrade_has_changed_is_refused(server, marks):
    decision = build_decision(server.url, 1, points=1)
    submissions = [build_submission(f"{n}.ipynb", n, CORRECT, ESSAY) for n in ("ann", "bob")]
    save_results(marks, build_results(submissions))
    status, body = send_request(f"{server.url}decide", decision)
    assert (status, "Reload" in body) == (400, True)


@pytest.mark.parametrize("stop_method", ["kill", "terminate"])
def test_decision_survives_the_end_of_the_process(marks, stop_method):
    launcher = "import sys; from mlbook.classroom.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", launcher, "review", marks, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert send_request(f"{url}decide", build_decision(url, 0, points=1.5))[0] == 200
        finally:
            getattr(process, stop_method)()
            process.communicate()
    if stop_method == "kill":
        refresh_reports(marks)
    assert [row["total"] for row in read_records(marks / "grades.csv").values()] == ["1.5", "1.5"]


def test_page_reports_decisions_restored_after_a_stale_spreadsheet_save(server, marks):
    stale_content = (marks / "adjustments.csv").read_bytes()
    send_request(f"{server.url}decide", build_decision(server.url, 0, points=1))
    (marks / "adjustments.csv").write_bytes(stale_content)
    assert "restored from the review page: 2" in send_request(f"{server.url}state", {})[1]
    assert [row.points for row in read_adjustments(marks).adjustments] == [1, 1]


def test_note_count_excludes_the_instructors_own_decisions(marks, run_mlbook, monkeypatch, capsys):
    (marks / "adjustments.csv").write_text("student,exercise,points\nann,essay,3\nbob,essay,2\n")
    monkeypatch.setattr(ReviewServer, "serve_forever", lambda self: None)
    assert run_mlbook("review", marks, "--no-browser") == 0
    assert "With a note for you to read: 0." in capsys.readouterr().out
