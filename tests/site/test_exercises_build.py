"""The exercises extension on a two-page book: LaTeX output, missing npm and a failed fetch."""

import io
import json
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from mlbook.exercises import get
from mlbook_site.contents import ROOT
from mlbook_site.exercise_notebooks import create_cell, generate_exercise_cells
from mlbook_site.exercises.cells import rewrite_cells
from mlbook_site.runtime import fetch

CONFIG = """
extensions = ["myst_nb", "mlbook_site.exercises"]
myst_enable_extensions = ["dollarmath"]
latex_documents = [("index", "book.tex", "Book", "", "manual")]
"""


def build_project(directory, builder):
    """Build the pages in `directory`, and return Sphinx's status output and its warnings."""
    (directory / "conf.py").write_text(CONFIG)
    status, warnings = io.StringIO(), io.StringIO()
    output = directory / "_build" / builder
    with docutils_namespace():
        arguments = (directory, directory, output, output / "trees", builder)
        Sphinx(*arguments, status=status, warning=warnings).build()
    return status.getvalue(), warnings.getvalue()


def build_book(directory, builder, quiz='quiz("more-negatives")'):
    ids = ["precision", "precision-when-rare", "more-negatives"]
    tasks = [create_cell("markdown", "", role="instructions"), create_cell("markdown", "## Lesson")]
    tasks += [cell for exercise_id in ids for cell in generate_exercise_cells(get(exercise_id))]
    for name, cells in {"lesson": [new_code_cell(quiz)], "tasks": tasks}.items():
        notebook = new_notebook(cells=[new_markdown_cell(f"# {name}"), *cells])
        nbformat.write(notebook, directory / f"{name}.ipynb")
    (directory / "index.md").write_text("# Book\n\n```{toctree}\nlesson\ntasks\n```")
    return build_project(directory, builder)


@pytest.fixture
def no_npm(monkeypatch, tmp_path):
    monkeypatch.setattr(fetch, "CACHE_DIRECTORY", tmp_path / ".cache")
    monkeypatch.setenv("PATH", "")


def test_build_without_npm_omits_runtime_and_shows_notice(no_npm, tmp_path):
    status, warnings = build_book(tmp_path, "html")
    assert warnings == ""
    assert "npm was not found" in status
    site = tmp_path / "_build" / "html"
    assert not (site / "_static" / "runtime").exists()
    page = BeautifulSoup((site / "tasks.html").read_text("utf-8"), "html.parser")
    assert "built without" in page.select_one(".overview:not([data-python])").text
    assert page.select_one(".workspace pre").text.strip() == get("precision").starter
    assert len(page.select(".option")) == len(get("more-negatives").options)


def test_latex_solutions_are_in_last_chapter_and_cross_referenced(no_npm, tmp_path):
    assert build_book(tmp_path, "latex")[1] == ""
    text = (tmp_path / "_build" / "latex" / "book.tex").read_text("utf-8")
    front, back = text.split(r"\chapter{Solutions}")
    for heading in ("Exercise 2.1. Precision", "Exercise 2.2.", "Question 2.1."):
        assert heading in front
        assert heading in back
    for solution_text in ("Hint 1.", "The answer is", "Correct."):
        assert solution_text in back
        assert solution_text not in front
    labels = re.findall(r"\\label\{((?:exercise|solution):.*?)\}", text)
    assert len(labels) == len(set(labels)) == 6  # The question is on both pages, and printed once.
    assert set(re.findall(r"\\pageref\*\{(.*?)\}", text)) == set(labels)


def test_unknown_question_id_warns_with_closest_match(no_npm, tmp_path):
    _, warnings = build_book(tmp_path, "html", 'quiz("more-negative", "precision")')
    assert "Did you mean 'more-negatives'" in warnings
    assert "'precision' is not a multiple-choice question" in warnings


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('from mlbook.exercises import quiz\n\nquiz(\n"a",\n)', ["```{question} a\n```"]),
        ('x = 1\nquiz("a")', ["x = 1", "```{question} a\n```"]),
        ('print("quiz(1)")', ['print("quiz(1)")']),
        ("%pip list", ["%pip list"]),
    ],
)
def test_only_the_call_to_quiz_is_replaced(source, expected):
    assert [cell.source for cell in rewrite_cells([new_code_cell(source)])] == expected


def test_failed_fetch_reports_cause_and_leaves_cache_empty(no_npm, monkeypatch, tmp_path):
    npm = tmp_path / "npm"
    npm.write_text("#!/bin/sh\necho integrity checksum failed >&2\nexit 1\n")
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(fetch.FetchError, match="integrity checksum failed"):
        fetch.fetch_runtime()
    assert list(fetch.CACHE_DIRECTORY.iterdir()) == []


def test_lockfile_has_integrity_hashes_and_no_registry_urls():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    expected = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    assert packages.pop("")["dependencies"] == expected
    assert all(packages[f"node_modules/{name}"]["version"] == pin for name, pin in expected.items())
    assert all("integrity" in entry and "resolved" not in entry for entry in packages.values())
