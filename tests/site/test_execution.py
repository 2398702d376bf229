"""The state in which the build starts a notebook's kernel."""

import os
import subprocess
import sys

from mlbook_site.contents import ROOT

LIST_CACHE_CODE = """
from nbformat.v4 import new_code_cell, new_notebook
from mlbook_site.execution import execute_notebook

cell = new_code_cell("import os; print(*os.listdir(os.environ['MPLCONFIGDIR']))")
execute_notebook(new_notebook(cells=[cell]))
print(cell.outputs[0].text)
"""


def test_font_cache_exists_before_the_first_kernel_starts(tmp_path):
    environment = os.environ | {"MPLCONFIGDIR": str(tmp_path), "MPL_IGNORE_SYSTEM_FONTS": "1"}
    command = [sys.executable, "-c", LIST_CACHE_CODE]
    filenames = subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split()
    assert any(filename.startswith("fontlist-") for filename in filenames)
