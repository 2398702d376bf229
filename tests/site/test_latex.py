"""The LaTeX that the PDF is made from, for a preview of one small page. TeX itself is not run."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlbook_site.build import STRICT_FLAGS, run_jupyter_book
from mlbook_site.contents import ROOT
from mlbook_site.preview import assemble_sources

TEXT = f"""# Draft

See [a page that is left out](../2-metrics/roc-auc.ipynb).

:::{{admonition}} Common mistake
:class: mistake
Text.
:::

| Short | Long |
|---|---|
| Word | {"word " * 30} |

## In short

:::{{admonition}} Summary
:class: summary
Text.
:::
"""


@pytest.fixture(scope="module")
def latex(tmp_path_factory):
    directory = tmp_path_factory.mktemp("print")
    collapsed = new_code_cell(
        "print('printed' + 'anyway')  # collapsed", metadata={"tags": ["hide-input"]}
    )
    answer = new_code_cell("print(6 * 7)", metadata={"tags": ["hide-output"]})
    cells = [new_markdown_cell(TEXT), new_code_cell("shown = 1"), collapsed, answer]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(
        new_notebook(cells=cells, metadata={"kernelspec": kernel}), directory / "a.ipynb"
    )
    assemble_sources([directory / "a.ipynb"], directory / "source")
    options = ["--config", ROOT / "_config.yml", "--builder", "latex", "--path-output", directory]
    run_jupyter_book(directory / "source", *STRICT_FLAGS, *options, quiet=True)
    source = (directory / "_build" / "latex" / "mlbook.tex").read_text(encoding="utf-8")
    return source.partition(r"\begin{document}")[2]


def test_numbered_parts_are_chapters_and_others_are_appendices(latex):
    outline = re.findall(r"\\chapter\{(.*)\}|\\appendix", latex)
    assert outline[:3] == ["Introduction", "Confusion matrix", "Metrics"]
    assert outline[6:10] == ["Model selection", "Project", "", "Reference"]
    assert r"\section{Draft}" in latex


def test_collapsed_input_is_removed_and_output_is_kept(latex):
    draft = latex.partition(r"\section{Draft}")[2]
    assert "shown" in draft
    assert "printedanyway" in draft
    assert "collapsed" not in draft


def test_collapsed_output_is_wrapped_in_answers_macro(latex):
    assert re.search(r"\\bookanswers\{%\s*\\sphinxAtStartPar\s*42\s*\}", latex)


def test_no_page_break_between_heading_and_admonition(latex):
    before, _, after = latex.partition(r"\subsection{In short}")
    assert before.split()[-1].startswith(r"\Needspace")
    assert r"\Needspace" not in after.partition(r"\begin{sphinxadmonition}")[0]


def test_admonition_has_colour_and_wide_table_wraps(latex):
    assert re.search(r"\\boxcolour\{bookred\}\s*\\begin\{sphinxadmonition\}", latex)
    short_width, long_width = re.search(
        r"\\begin\{longtable\}\{Z\{(\d+)\}\{\d+\}Z\{(\d+)\}", latex
    ).groups()
    assert int(short_width) < int(long_width)
