"""The Gradescope autograder: its two scripts, run as root in a private mount namespace."""

import json
import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from mlbook.classroom.assignment.gradescope import write_autograder
from mlbook.classroom.execution.backends.unprivileged import NOBODY_ID

SYSTEM_PATHS = ["/bin", "/etc", "/lib", "/lib64", "/usr", sys.base_prefix]
# This answer is right only if the user is unprivileged and is refused each of the files.
GUARDED_F1 = f"""
import os
def is_refused(path, mode):
    try:
        open(path, mode)
    except PermissionError:
        return True
def f1(t, p):
    assert (os.getuid(), os.getgid(), os.getgroups()) == ({NOBODY_ID}, {NOBODY_ID}, [])
    assert is_refused("/autograder/source/instructor/key.json", "r")
    assert is_refused("/autograder/results/results.json", "w")
    assert is_refused(__import__("mlbook").__file__, "a")
    return 2 * (t @ p) / (t + p).sum()
"""


class Container:
    """Gradescope's directories. The dependencies come from this environment, not the network."""

    def __init__(self, directory):
        self.directory = directory
        self.site_packages = sysconfig.get_path("purelib")

    def run_script(self, script):
        command = ["bwrap"] if os.getuid() == 0 else ["sudo", "--non-interactive", "bwrap"]
        command += ["--dev", "/dev", "--proc", "/proc", "--perms", "1777", "--tmpfs", "/tmp"]
        for path in [*SYSTEM_PATHS, self.site_packages]:
            for parent in reversed(Path(path).parents):
                command += ["--dir", str(parent)]  # readable by all, unlike a home directory
            command += ["--ro-bind-try", path, path]
        for name in ("autograder", "opt"):
            command += ["--bind", str(self.directory / name), f"/{name}"]
        command += ["--cap-add", "ALL", "--chdir", "/autograder", "--clearenv"]
        command += ["--setenv", "PATH", f"{sys.base_prefix}/bin:/usr/bin:/bin"]
        command += ["--setenv", "PIP_NO_DEPS", "1", "--setenv", "PIP_NO_INDEX", "1"]
        # The test's own user must be able to read and delete the files afterwards.
        restore = f"trap 'chown -R {os.getuid()} /autograder /opt' EXIT"
        subprocess.run([*command, "bash", "-ec", f"{restore}\n{script}"], check=True)

    def grade(self, files):
        for path in (self.directory / "autograder/submission").iterdir():
            path.unlink()
        for name, content in files.items():
            (self.directory / "autograder/submission" / name).write_bytes(content)
        self.run_script("./run_autograder")
        return json.loads((self.directory / "autograder/results/results.json").read_bytes())


@pytest.fixture(scope="module")
def container(homework, bubblewrap, tmp_path_factory):
    directory = tmp_path_factory.mktemp("gradescope")
    (directory / "key.json").write_bytes((homework.directory / "instructor/key.json").read_bytes())
    write_autograder(directory)
    for name in ("autograder/submission", "autograder/results", "opt"):
        (directory / name).mkdir(parents=True)
    with zipfile.ZipFile(directory / "autograder.zip") as archive:
        archive.extractall(directory / "autograder/source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    container = Container(directory)
    container.run_script("bash source/setup.sh; install source/run_autograder .")
    (site_packages,) = directory.glob("opt/mlbook/lib/*/site-packages")
    (site_packages / "dependencies.pth").write_text(container.site_packages)
    return container


def test_wheel_installs_the_package_without_the_bank(container):
    (package,) = container.directory.glob("opt/mlbook/lib/*/site-packages/mlbook")
    assert (package / "exercises/scoring.py").is_file()
    assert not (package / "exercises/bank").exists()


def test_code_runs_unprivileged_and_results_follow_the_specification(container, homework):
    notebook = homework.build_notebook(
        "ann",
        precision="def precision(t, p):\n    return p[t == 1].mean()",
        f1=GUARDED_F1,
        answer_mean_delay="import absent\nanswer_mean_delay = absent.mean(delays)",
    )
    results = container.grade({"hw1.ipynb": notebook, "notes.pdf": b"%PDF-1.7"})
    assert (results["score"], results["visibility"]) == (4.5, "after_published")
    precision, _, _, mean_delay, *_ = tests = results["tests"]
    assert [test.get("score") for test in tests[:5]] == [0, 2, 2.5, None, 0]
    assert precision["max_score"] == 1 and "This is recall" in precision["output"]
    assert "review" in mean_delay["name"] and "absent" in mean_delay["output"]


def test_missing_notebook_error_is_visible_immediately(container):
    results = container.grade({"essay.pdf": b"%PDF-1.7"})
    assert results["score"] == 0 and "visibility" not in results
    assert "essay.pdf: Not a notebook" in results["output"]
