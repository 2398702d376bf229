"""What students' code can reach. Each probe is also run unconfined, to show that it works."""

import socket
import subprocess
import sys
import threading

import pytest

from mlbook.classroom import ClassroomError
from mlbook.classroom.execution import supervisor
from mlbook.classroom.execution.backends import create_sandbox, wasm_runtime
from mlbook.classroom.execution.limits import MAX_SCRATCH_BYTES, Limits
from mlbook.classroom.execution.package_files import PACKAGE_DIRECTORY
from mlbook.exercises.loading import BANK_DIRECTORY

SANDBOX_NAMES = ["bubblewrap", "wasm"]
pytestmark = pytest.mark.usefixtures("bubblewrap")


def run_cells(cells, sandbox_name, timeout_seconds=10, files=None):
    names = [f"result_{index}" for index in range(len(cells))]
    sources = [cell.replace("result", name) for cell, name in zip(cells, names, strict=True)]
    job = supervisor.Job(["", *sources], files or {}, {}, names)
    sandbox, limits = create_sandbox(sandbox_name), Limits(timeout_seconds)
    return supervisor.Supervisor(job, sandbox, limits, threading.Event()).run_job()


def run_probes(cells, sandbox_name="bubblewrap", **options):
    """Return the value that each cell assigns to `result`, or None if it assigns none."""
    report = run_cells(cells, sandbox_name, **options)
    values = {event.name: event.value for event in report.assignments}
    return [values.get(f"result_{index}") for index in range(len(cells))]


def test_bubblewrap_has_no_network():
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket\nresult = bool(socket.create_connection({server.getsockname()}, 5))"
        assert run_probes([code], "none") == [True]
        assert run_probes([code]) == [None]


def test_deno_denies_the_network_files_and_the_environment(tmp_path):
    """A notebook can call Deno through Pyodide's `js` module, so Deno must refuse."""
    path = tmp_path / "neighbour.ipynb"
    path.write_text("{}")
    with socket.create_server(("127.0.0.1", 0)) as server:
        calls = [
            f"await js.fetch('http://127.0.0.1:{server.getsockname()[1]}')",
            f"js.Deno.readTextFileSync({str(path)!r})",
            "js.Deno.writeTextFileSync('added.txt', '')",
            "js.Deno.env.get('HOME')",
        ]
        template = "import js\ntry:\n    {}\nexcept Exception as error:\n    result = str(error)"
        messages = run_probes(list(map(template.format, calls)), "wasm")
    for message, permission in zip(messages, ["net", "read", "write", "env"], strict=True):
        assert f"Requires {permission} access" in message


@pytest.mark.parametrize("sandbox_name", SANDBOX_NAMES)
def test_key_submissions_bank_and_environment_are_unreadable(
    homework, tmp_path, monkeypatch, sandbox_name
):
    monkeypatch.setenv("COURSE_SECRET", "1")
    (tmp_path / "neighbour.ipynb").write_text("{}")
    paths = (tmp_path / "neighbour.ipynb", homework.directory / "instructor" / "key.json")
    cells = [
        *(f"result = open({str(path)!r}).read(1)" for path in paths),
        "from mlbook.exercises import get\nresult = get('f1').name",
        "import os\nresult = 'COURSE_SECRET' in os.environ",
        "from mlbook.datasets import load_penguins\nresult = len(load_penguins()) > 300",
    ]
    assert run_probes(cells, "none") == ["{", "{", "f1", False, True]
    assert run_probes(cells, sandbox_name) == [None, None, None, False, True]


def test_checkout_is_not_listed():
    code = f"import os\nresult = os.listdir({str(PACKAGE_DIRECTORY.parent)!r})"
    assert not {"book", "tests"} & set(run_probes([code])[0])


@pytest.mark.parametrize("sandbox_name", [*SANDBOX_NAMES, "none"])
def test_each_notebook_starts_with_only_its_own_files(sandbox_name):
    files = {"data/loans.csv": b"1,2", "../outside.txt": b""}
    cells = ["result = open('data/loans.csv').read()", "import os\nresult = os.listdir('..')"]
    content, parent_names = run_probes(cells, sandbox_name, files=files)
    assert content == "1,2" and "outside.txt" not in parent_names
    assert run_probes(["import os\nresult = os.listdir()"], sandbox_name) == [[]]


def test_usual_libraries_work_within_the_default_limits():
    code = (
        "import pandas, sklearn.metrics, matplotlib.pyplot as plt\n"
        "result = [pandas.Series([1]).sum(), sklearn.metrics.f1_score([1], [1]), len(plt.plot(1))]"
    )
    assert run_probes([code]) == [[1, 1, 1]]


def test_only_small_scratch_directories_are_writable():
    paths = ["/", "/dev", str(PACKAGE_DIRECTORY), str(BANK_DIRECTORY), "/dev/shm", "."]
    write = "with open('{}/file', 'wb') as file:\n    result = file.write(bytes({}))"
    cells = [
        f"import os\nresult = [path for path in {paths} if os.access(path, os.W_OK)]",
        write.format(".", 10**6),
        *(write.format(path, MAX_SCRATCH_BYTES + 10**6) for path in paths[-2:]),
    ]
    assert run_probes(cells) == [paths[-2:], 10**6, None, None]


def test_statement_that_starts_too_many_processes_is_left_out():
    code = (
        "import os, time\n"
        "for index in range(71):\n"
        "    if index == 70 or os.fork() == 0:\n"
        "        time.sleep(30), os._exit(0)\n"
    )
    assert run_probes([code, "result = 'continued'"], timeout_seconds=60) == [None, "continued"]


def test_restart_limit_preserves_earlier_values(monkeypatch):
    monkeypatch.setattr(supervisor, "MAX_WORKERS_PER_NOTEBOOK", 3)
    report = run_cells(["import os\nresult = 1", *["os._exit(1)"] * 3, "result = 2"], "none")
    assert not report.is_complete
    assert [event.value for event in report.assignments] == [1]


def test_slow_statements_share_one_time_budget(monkeypatch):
    monkeypatch.setattr(supervisor, "BUDGET_TIMEOUT_COUNT", 0.05)
    report = run_cells(["import time", *["time.sleep(0.5)"] * 100, "result = 1"], "none")
    assert not report.is_complete and not report.assignments


def test_timeout_excludes_scheduler_wait_time():
    """Beside busy processes on its core, a statement takes several times its timeout."""
    pin = "import os, time\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
    work = (
        f"{pin}def work():\n"
        "    cpu, start = time.process_time(), time.monotonic()\n"
        "    while time.process_time() < cpu + 0.6 and time.monotonic() < start + 2.5: pass\n"
        "    return 'finished'\n"
        "result = work()"
    )
    busy = f"{pin}os.setsid()\nwhile time.process_time() < 5: pass"
    processes = [subprocess.Popen([sys.executable, "-c", busy]) for _ in range(4)]
    try:
        assert run_probes([work], timeout_seconds=1) == ["finished"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(params=["missing", "refusing"])
def broken_bubblewrap(request, tmp_path, monkeypatch):
    if request.param == "refusing":
        (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: no permission' >&2\nexit 1\n")
        (tmp_path / "bwrap").chmod(0o755)
    wasm_runtime.prepare_runtime()
    monkeypatch.setenv("PATH", str(tmp_path))


def test_auto_selects_bubblewrap_where_it_works():
    assert create_sandbox("auto").name == "bubblewrap"


def test_auto_selects_wasm_where_bubblewrap_fails(broken_bubblewrap):
    assert create_sandbox("auto").name == "wasm"
    with pytest.raises(ClassroomError, match="apt install bubblewrap"):
        create_sandbox("bubblewrap")


def test_without_a_sandbox_nothing_runs_unless_requested(
    homework, tmp_path, monkeypatch, capsys, broken_bubblewrap
):
    monkeypatch.setenv("MLBOOK_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setitem(sys.modules, "deno", None)
    marker_path = tmp_path / "ran"
    notebook = homework.build_notebook("a", f"open({str(marker_path)!r}, 'w').close()")
    source = homework.write_files(tmp_path / "in", {"a.ipynb": notebook})
    assert homework.run_grade(source, tmp_path / "out") == 1
    error = capsys.readouterr().err
    assert all(text in error for text in ("apt install bubblewrap", "`deno`", "--no-sandbox"))
    assert not marker_path.exists() and not (tmp_path / "out").exists()
    assert homework.grade(source, tmp_path / "out", "--no-sandbox")["a.ipynb"]["total"] == "6.5"
    assert marker_path.exists()


def test_download_with_the_wrong_hash_is_refused_and_not_cached(tmp_path, monkeypatch):
    def write_wrong_files(directory):
        for filename in wasm_runtime.SHA256_BY_FILENAME:
            (directory / filename).write_text("other content")

    monkeypatch.setenv("MLBOOK_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(wasm_runtime, "_download_packages", write_wrong_files)
    with pytest.raises(ClassroomError, match="SHA-256"):
        create_sandbox("wasm")
    assert {path.name for path in tmp_path.iterdir()} <= {"runtime.lock"}


def test_private_path_that_the_sandbox_can_read_is_refused():
    with pytest.raises(ClassroomError, match="Students' code can read"):
        create_sandbox("bubblewrap", [PACKAGE_DIRECTORY / "marks"])
