"""Make the reader's copy of a notebook, for a download, Binder, Colab or `make lab`.

The copy has no check cells, so a reader can change any number. It starts with a cell that installs
what is missing, and uses no markup that only Jupyter Book understands.
"""

import argparse
import re
import shutil
import tomllib
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

import mlbook

# Not from `contents`, whose imports Binder does not have.
BOOK_DIRECTORY = Path(__file__).resolve().parents[1] / "book"
WHEEL_NAME = f"mlbook-{mlbook.__version__}-py3-none-any.whl"
CHECK_TAG = "remove-cell"
OPTIONAL_MODULES = {"pandas": "pandas", "sklearn": "scikit-learn", "statsmodels": "statsmodels"}
ADMONITION = re.compile(r"^:::\{admonition\} (.*)\n(?::\w+:.*\n)*((?:.*\n)*?):::$", re.MULTILINE)
DISPLAY_MATH = re.compile(r"\$\$.*?\$\$", re.DOTALL)

# Never the bare name: mlbook is not on PyPI, so a package of that name there is not ours.
INSTALL_SOURCE = """\
# @title Set-up: install the course's library, if it is missing
import importlib.util
import subprocess
import sys
from pathlib import Path

LIBRARY_URL = "{library_url}"
wheel = Path("{wheel_name}").resolve()
library_url = wheel.as_uri() if wheel.exists() else LIBRARY_URL
requirements = {{
    "mlbook": f"mlbook @ {{library_url}}",{extra_requirements}
}}
missing = [spec for name, spec in requirements.items() if not importlib.util.find_spec(name)]
if missing:
    command = [sys.executable, "-m", "pip", "install", "--quiet", *missing]
    process = subprocess.run(command, capture_output=True, text=True)
    importlib.invalidate_caches()
    if process.returncode:
        raise SystemExit(
            f"pip could not install {{missing}}. Press 'Download the library' on the lesson's "
            f"page, put {{wheel.name}} beside this notebook, and run this cell again.\\n"
            f"{{process.stderr}}"
        )\
"""


def get_install_source(notebook: NotebookNode, library_url: str) -> str:
    """Return code that installs mlbook, and the optional packages that `notebook` imports."""
    project = tomllib.loads((BOOK_DIRECTORY.parent / "pyproject.toml").read_text("utf-8"))
    specs = project["project"]["optional-dependencies"]["lab"]
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    extra_requirements = "".join(
        f'\n    "{module}": "{next(spec for spec in specs if spec.startswith(package))}",'
        for module, package in OPTIONAL_MODULES.items()
        if re.search(rf"(?:import|from) {module}\b", code)
    )
    return INSTALL_SOURCE.format(
        library_url=library_url, wheel_name=WHEEL_NAME, extra_requirements=extra_requirements
    )


def convert_admonition(match: re.Match[str]) -> str:
    """Return an admonition as a block quote. Colab shows the directive as raw text."""
    title, body = match.groups()
    # Jupyter would read the "> " of a later line as a part of the formula.
    body = DISPLAY_MATH.sub(lambda math: math[0].replace("\n", " "), body)
    lines = [f"**{title}**", "", *body.strip().splitlines()]
    return "\n".join(f"> {line}".rstrip() for line in lines)


def convert_cell(cell: NotebookNode) -> None:
    cell.metadata.pop("slides", None)
    if cell.cell_type == "markdown":
        cell.source = ADMONITION.sub(convert_admonition, cell.source)
    elif cell.metadata.get("jupyter", {}).get("source_hidden"):
        cell.metadata["cellView"] = "form"  # Colab collapses a cell that has this and a title.
        if not cell.source.startswith("# @title"):
            cell.source = f"# @title\n{cell.source}"
    elif cell.metadata.get("mlbook", {}).get("role") in ("answer", "check"):
        cell.metadata["tags"] = ["raises-exception"]  # Run All continues past an unfinished answer.


def create_reader_copy(path: Path, library_url: str = "") -> NotebookNode:
    """Return the reader's copy of the notebook at `path`. It installs from `library_url`."""
    notebook: NotebookNode = nbformat.read(path, 4)
    notebook.cells = [
        cell
        for cell in notebook.cells
        if CHECK_TAG not in cell.metadata.get("tags", ()) and cell.id != "install"
    ]
    metadata = {"mlbook": {"role": "install"}, "jupyter": {"source_hidden": True}}
    install_cell = new_code_cell(get_install_source(notebook, library_url), metadata=metadata)
    install_cell.id = "install"
    cell_types = [cell.cell_type for cell in notebook.cells]
    if "code" in cell_types:
        notebook.cells.insert(cell_types.index("code"), install_cell)
    for cell in notebook.cells:
        convert_cell(cell)
    return notebook


def write_reader_copies(
    book_directory: Path, output_directory: Path, library_url: str = "", *, overwrite: bool
) -> int:
    """Copy the book's notebooks and Markdown pages, and return the count of files kept."""
    kept_count = 0
    for path in sorted([*book_directory.glob("*/*.ipynb"), *book_directory.rglob("*.md")]):
        target = output_directory / path.relative_to(book_directory)
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not overwrite:
            kept_count += 1
        elif path.suffix == ".ipynb":
            nbformat.write(create_reader_copy(path, library_url), target)
        elif target != path:
            shutil.copy(path, target)
    return kept_count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--overwrite", action="store_true", help="replace files that exist there")
    options = parser.parse_args()
    output_directory = options.output_directory.resolve()
    if count := write_reader_copies(BOOK_DIRECTORY, output_directory, overwrite=options.overwrite):
        print(f"Kept {count} files in {output_directory}. Delete one to get a new copy of it.")
