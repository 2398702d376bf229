"""Every lesson cell and every reference solution, in the Python that the browser runs.

The tests share one worker, since starting one takes longer than a lesson. They send it the requests
that Run and Check send. test_lesson_cells.py and test_exercises.py press the buttons.
"""

import re

import nbformat
import pytest
import turbohtml

from mlbook.exercises import all_exercises
from mlbook_site.contents import ROOT, get_html_path, list_pages
from mlbook_site.exercise_notebooks import CHAPTERS
from mlbook_site.licences import LICENCES_PAGE
from mlbook_site.notebooks import is_visible_code

NOTEBOOKS = [n for n in list_pages() if n.endswith(".ipynb") and "exercises" not in n]
MISSING_IMPORT = re.compile(
    r"(import|from) (matplotlib|pandas|scipy|sklearn|statsmodels|mlbook import plots)"
)
SEND_REQUEST = """async (request) => {
  const { sendRequest } = await import("./_static/page/python.js");
  const { signal } = new AbortController();
  return sendRequest(request, { signal, onEvent() {}, timeoutSeconds: 120 });
}"""


@pytest.fixture(scope="module")
def chromium_flags():
    """Keep the optimising compilers, as a reader's browser does: this worker runs for long."""
    return []


@pytest.fixture(scope="module")
def send_request(runtime, browser, site_url):
    with browser.new_page() as page:
        page.goto(site_url + LICENCES_PAGE)
        yield lambda **request: page.evaluate(SEND_REQUEST, request)


def split_markup(markup):
    return " ".join(turbohtml.parse(markup).strings).split()


def list_stored_words(cell):
    words = []
    for output in cell.outputs:
        data = output.get("data", {})
        if "text/html" in data:
            words += split_markup(data["text/html"])
        else:
            words += (output.get("text") or data["text/plain"]).split()
    return words


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_runnable_cell_gives_its_stored_output(send_request, site, name):
    cells = list(filter(is_visible_code, nbformat.read(ROOT / name, 4).cells))
    page = turbohtml.parse((site / get_html_path(name)).read_text("utf-8"))
    sources = [code.text.removesuffix("\n") for code in page.select(".runnable .cell_input pre")]
    assert sources == [cell.source for cell in cells]
    imports_missing_package = False
    for count, cell in enumerate(cells, start=1):
        result = send_request(action="run_lesson", sources=sources[:count])
        imports_missing_package |= bool(MISSING_IMPORT.search(cell.source))
        if imports_missing_package and result["status"] == "missing package":
            continue
        assert result["status"] == "ok", result
        words = f"{result['printed']} {result['value']}".split() + split_markup(result["table"])
        assert words == list_stored_words(cell), cell.source


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_reference_solution_passes(send_request, chapter):
    for exercise in all_exercises(chapter):
        if exercise.kind in ("function", "number"):
            source = f"{exercise.starter}\n{exercise.solution_code}"
            result = send_request(action="check", exercise_id=exercise.id, source=source)
            assert result["status"] == "passed", (exercise.id, result)
