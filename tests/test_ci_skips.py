"""The root conftest.py turns a skipped test into a failure in CI."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(("ci_value", "expected"), [("true", "1 failed"), ("", "1 skipped")])
def test_skip_fails_only_in_ci(tmp_path, ci_value, expected):
    shutil.copy(Path(__file__).parents[1] / "conftest.py", tmp_path)
    (tmp_path / "test_skip.py").write_text("import pytest\ndef test_it(): pytest.skip('why')")
    environment = os.environ | {"CI": ci_value, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest"]
    process = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert expected in process.stdout
