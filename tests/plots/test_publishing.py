"""Figure outputs in the stored notebook, the site and the PDF."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("myst_nb", reason="These tests need: pip install -r requirements.txt")

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlbook_site import refresh

ROOT = Path(__file__).parents[2]
CELLS = [
    "import matplotlib.pyplot as plt\nfrom mlbook import losses, plots\nplots.use_style()",
    "print(6, flush=True)\nprint(6 * 7)",
    "plt.plot([1, 2])\nplots.show('A <still> & *more*.', alt='The line rises.')",
    "plots.slider(lambda k: plt.plot([0, k]), k=[1, 2], caption='Moving.', alt='It tilts.')",
    "plots.show_source(losses.sigmoid)",
]


def write_notebook(path, sources):
    cells = [new_code_cell(source) for source in sources]
    cells[0].metadata.tags = ["hide-input"]
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Lesson"), *cells]), path)
    return path


def run_module(*arguments, directory, **variables):
    command, environment = [sys.executable, "-m", *arguments], os.environ | variables
    return subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    path = write_notebook(tmp_path_factory.mktemp("lesson") / "index.ipynb", CELLS)
    assert refresh.refresh_notebook(path)
    return path


def test_refresh_is_idempotent(lesson):
    before = lesson.read_bytes()
    assert not refresh.refresh_notebook(lesson)
    assert lesson.read_bytes() == before


def test_stored_figure_is_small_png_and_caption(lesson):
    _, setup, print_cell, static, slider, source = nbformat.read(lesson, 4).cells
    assert setup.metadata.jupyter == {"source_hidden": True}
    assert [output.text for output in print_cell.outputs] == ["6\n42\n"]
    for cell, caption in ((static, "A &lt;still&gt; &amp; *more*."), (slider, "Moving.")):
        image, caption_output = cell.outputs
        assert set(image.data) == {"image/png", "text/plain"}
        assert caption in caption_output.data["text/html"]
    assert '<span class="nf">sigmoid</span>' in source.outputs[0].data["text/html"]
    assert lesson.stat().st_size < 30_000


def test_a_cell_that_raises_fails_the_refresh_and_does_not_modify_the_file(tmp_path, capsys):
    path = write_notebook(tmp_path / "broken.ipynb", ["1 / 0"])
    before = path.read_bytes()
    assert refresh.main([str(path)]) == 1
    assert re.search(r"broken\.ipynb.*1 / 0.*ZeroDivisionError", capsys.readouterr().err, re.DOTALL)
    assert path.read_bytes() == before


def test_figures_are_numbered_in_html_and_captioned_in_latex(lesson, tmp_path):
    shutil.copy(lesson, tmp_path)
    (tmp_path / "conf.py").write_text(
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "project = 'book'; extensions = ['myst_nb', 'mlbook_site.figures']; numfig = True\n"
        "include_patterns = ['index.ipynb']"
    )
    for builder in ("html", "latex"):
        build = run_module("sphinx", "-M", builder, ".", "_build", "-W", directory=tmp_path)
        assert build.returncode == 0, build.stderr

    html = (tmp_path / "_build/html/index.html").read_text(encoding="utf-8")
    figures = re.findall(r"<figure.*?</figure>", html, re.DOTALL)
    assert [re.search(r"Fig\. \d", figure)[0] for figure in figures] == ["Fig. 1", "Fig. 2"]
    assert 'role="img" aria-label="The line rises."><svg' in figures[0]
    assert "A &lt;still&gt; &amp; *more*." in figures[0]
    assert "<mlbook-slider>" in figures[1]
    assert "<img" not in "".join(figures)
    assert "customElements" not in html
    assert "mlbook-source" not in html
    assert (tmp_path / "_build/html/_static/mlbook-slider.js").exists()
    assert '<span class="nf">sigmoid</span>' in html

    tex = (tmp_path / "_build/latex/book.tex").read_text(encoding="utf-8")
    captions = re.findall(r"begin{figure}.*?includegraphics.*?\\caption{(.*?)}\\label", tex, re.S)
    assert len(captions) == 2
    assert captions[1] == "Moving. Shown here: k = 1"
    assert r"\PYG{n+nf}{sigmoid}" in tex
