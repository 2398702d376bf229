"""Running and editing a lesson's cells in the page."""

import nbformat
import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from mlbook_site.browser import PHONE, load_page
from tests.site.exercise_page import TIMEOUT_MS, LessonCell, Workspace, serve_excerpt

LESSON = "book/2-metrics/roc-auc.html"


@pytest.fixture
def lesson_page(runtime, tab, site, site_url):
    """The start of a lesson, with its editors open."""
    serve_excerpt(tab, site, LESSON, "article > section > section:nth-of-type(n + 3), .toc-entry")
    load_page(tab, site_url + LESSON)
    LessonCell(tab, 0).press_button("Edit")
    expect(LessonCell(tab, 0).editor).to_be_focused()
    return tab


def test_run_shows_the_stored_output_of_an_unedited_cell(runtime, tab, site_url):
    load_page(tab, site_url + "book/2-metrics/precision-recall.html")
    cells = tab.locator(".runnable:has(.cell_output)")
    for has_output in ("pre", "table"):
        container = cells.filter(has=tab.locator(f".cell_output {has_output}")).first
        stored_text = container.locator(".cell_output").inner_text()
        container.get_by_role("button", name="Run").click()
        assert Workspace(container).wait_for_result().split() == stored_text.split()
        expect(container.locator(".cell_output")).to_be_hidden()


@pytest.mark.all_browsers
def test_edit_error_stop_reload_and_reset(lesson_page):
    first, second, third = (LessonCell(lesson_page, index) for index in range(3))
    original_lines = first.editor.locator(".cm-line").all_text_contents()
    first.set_source("import numpy as np\nrng = np.random.default_rng(0)\ntotal = [1]")
    second.set_source("total.append(2)\nprint('<b>printed</b>')\ntotal")
    for _ in range(2):  # A second run starts from the same state.
        assert second.run_cell().split() == ["<b>printed</b>", "[1,", "2]"]

    text = third.submit_source("x = 1\ny = x / 0\nz = 3")
    assert "ZeroDivisionError on line 2" in text
    expect(third.error_line).to_have_text("y = x / 0")

    third.set_source("print('before')\nwhile True:\n    pass")
    third.press_button("Run")
    expect(third.feedback).to_contain_text("before", timeout=TIMEOUT_MS)
    third.press_button("Stop")
    assert third.wait_for_result().split()[::7] == ["Stopped.", "printed:"]
    assert third.submit_source("sum(total)").strip() == "3"

    load_page(lesson_page, lesson_page.url)
    third.expect_source("sum(total)")
    first.press_button("Reset")
    first.expect_source("\n".join(original_lines))
    first.press_button("Bring back my code")
    assert third.run_cell().strip() == "3"


def test_edit_marks_later_outputs_and_figures_as_outdated(lesson_page):
    notices = lesson_page.locator(".outdated-notice:visible")
    figure_notices = lesson_page.locator(".cell:not(.runnable) .outdated-notice:visible")
    first, second = LessonCell(lesson_page, 0), LessonCell(lesson_page, 1)
    expect(notices).to_have_count(0)
    second.submit_source("6 * 7")
    expect(second.notice).to_be_hidden()
    expect(figure_notices.first).to_contain_text("original code")
    first.set_source("x = 1")
    expect(second.notice).to_be_visible()

    lesson_page.evaluate(AXE_SCRIPT)
    lesson_page.set_viewport_size(PHONE)
    report = lesson_page.evaluate("axe.run('.runnable', {preload: false})")
    assert [violation["id"] for violation in report["violations"]] == []
    assert lesson_page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    first.press_button("Reset")
    second.press_button("Reset")
    expect(notices).to_have_count(0)


def test_missing_package_offers_the_notebook_and_does_not_block_later_cells(lesson_page):
    first, second, third = (LessonCell(lesson_page, index) for index in range(3))
    first.set_source("frame = 'old'\nrow_count = 5")
    assert "needs pandas" in second.submit_source("import pandas as pd\nframe = pd.DataFrame()")
    assert "comes from a cell above that needs pandas" in third.submit_source("frame")
    with lesson_page.expect_download() as download:
        third.feedback.get_by_role("link").click()
    assert "frame" in [cell.source for cell in nbformat.read(download.value.path(), 4).cells]
    assert third.submit_source("row_count").strip() == "5"


def test_edit_of_a_removed_cell_stays_readable(lesson_page):
    tab = lesson_page
    key, value = "mlbook:/course/:lesson/roc-auc/0000", '{"format":1,"source":"# mine"}'
    tab.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, value])
    load_page(tab, tab.url)
    tab.get_by_text("Your edits to an earlier edition").click()
    expect(tab.get_by_text("# mine")).to_be_visible()
