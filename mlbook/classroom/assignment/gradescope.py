"""Export an assignment as a Gradescope autograder: two scripts, the key, and mlbook as a wheel."""

import base64
import hashlib
import importlib.metadata
import io
import stat
import zipfile
from pathlib import Path

from mlbook.classroom.assignment.key import KEY_PATH
from mlbook.classroom.execution.package_files import PACKAGE_DIRECTORY, list_package_files

SETUP_SCRIPT = """\
#!/usr/bin/env bash
set -euo pipefail
umask 022

python=python3
if ! python3 -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'; then
    # Ubuntu 22.04 has Python 3.10, and 3.11 beside it.
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$python-venv"
fi

# Students' code can read this environment. Add here any package that the class may use.
"$python" -m venv /opt/mlbook
/opt/mlbook/bin/python -m pip install --no-cache-dir "/autograder/source/{wheel_name}[classroom]"
"""
RUN_SCRIPT = """\
#!/usr/bin/env bash
set -euo pipefail

# Students' code runs as `nobody`, who then cannot reach the key or the results.
chown root /autograder
chmod 700 /autograder
exec /opt/mlbook/bin/python -I -m mlbook.classroom.grading.gradescope_runner /autograder
"""
WHEEL_FILE = "Wheel-Version: 1.0\nGenerator: mlbook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_autograder(instructor_directory: Path) -> None:
    """Write autograder.zip. The key must already be in `instructor_directory`."""
    wheel_name, wheel = build_wheel()
    scripts = {
        "setup.sh": SETUP_SCRIPT.format(wheel_name=wheel_name),
        "run_autograder": RUN_SCRIPT,
    }
    path = instructor_directory / "autograder.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, script in scripts.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode applies if this runs on Windows
            entry.external_attr = (stat.S_IFREG | 0o755) << 16
            archive.writestr(entry, script)
        archive.writestr(wheel_name, wheel)
        archive.write(instructor_directory / KEY_PATH.name, KEY_PATH.as_posix())


def build_wheel() -> tuple[str, bytes]:
    """Return the name and the content of a wheel of the installed mlbook, without the bank."""
    distribution = importlib.metadata.distribution("mlbook")
    stem = f"mlbook-{distribution.version}"
    contents = {
        path.relative_to(PACKAGE_DIRECTORY.parent).as_posix(): path.read_bytes()
        for path in list_package_files()
    }
    contents[f"{stem}.dist-info/METADATA"] = str(distribution.read_text("METADATA")).encode()
    contents[f"{stem}.dist-info/WHEEL"] = WHEEL_FILE.encode()
    record = ""
    for name, content in contents.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        record += f"{name},sha256={digest.decode()},{len(content)}\n"
    contents[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, content in contents.items():
            wheel.writestr(name, content)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()
