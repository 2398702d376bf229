"""A lesson that is downloaded from the site installs what it needs, and runs."""

import json
import re
import subprocess
import sysconfig
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from mlbook_site.browser import load_page

# What the notebook has to install, for itself or for mlbook.
ABSENT_PACKAGE_PATTERN = re.compile(
    r"mlbook|matplotlib\b|mpl_|scikit_learn|sklearn|pandas|statsmodels"
)


def create_environment(directory):
    """Return the Python of a new environment with our packages, except `ABSENT_PACKAGE_PATTERN`."""
    venv.create(directory)
    paths = sysconfig.get_paths("venv", {"base": directory, "platbase": directory})
    link_directory = directory / "links"  # Not site-packages, so that pip writes through no link.
    link_directory.mkdir()
    Path(paths["purelib"], "links.pth").write_text(str(link_directory))
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if not ABSENT_PACKAGE_PATTERN.match(path.name):
            (link_directory / path.name).symlink_to(path)
    return Path(paths["scripts"], "python")


def test_downloaded_lesson_runs_in_a_new_virtual_environment(tab, site_url, tmp_path, monkeypatch):
    load_page(tab, f"{site_url}book/1-confusion-matrix/confusion-matrix.html")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download the notebook").click()
    notebook = nbformat.read(download.value.path(), 4)
    assert f"]({site_url}book/1-confusion-matrix/exercises.html" in json.dumps(notebook)
    notebook.cells.append(new_code_cell("import mlbook\nprint(mlbook.__file__)"))

    environment = tmp_path / "venv"
    python = create_environment(environment)
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # pip reads "0" as --no-compile, which is faster.
    install_kernel = [python, "-m", "ipykernel", "install", "--sys-prefix", "--name=reader"]
    subprocess.run(install_kernel, check=True, capture_output=True)
    monkeypatch.setenv("JUPYTER_PATH", str(environment / "share" / "jupyter"))
    resources = {"metadata": {"path": tmp_path}}
    client = NotebookClient(notebook, kernel_name="reader", resources=resources)
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        pool.submit(client.execute).result()
    assert notebook.cells[-1].outputs[0].text.startswith(str(environment))
