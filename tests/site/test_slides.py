"""The decks: their metadata, and each built deck in the browser."""

import re
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from mlbook_site.contents import ROOT, list_pages
from mlbook_site.slides import ARCHIVE_NAME, get_deck_path
from mlbook_site.slides.deck import collect_slides
from mlbook_site.slides.parts import SlideError
from mlbook_site.slides.preview import SLIDE_SIZE, find_overflowing_slides, load_deck
from tests.site.accessibility import find_accessibility_violations

LESSONS = [n for n in list_pages() if re.match(r"book/[1-6]-", n) and "exercises" not in n]
MARKDOWN = """First **bold** point, 2.5 in all. Second <b>point</b>, with [a link](other.ipynb).

$$a < b$$

:::{admonition} Title
:class: mistake
Inside the box.
:::"""


def collect_from_entries(*entries):
    cell = new_markdown_cell(MARKDOWN, metadata={"slides": list(entries)})
    return collect_slides(new_notebook(cells=[cell]))


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("sentence:First bold", "<p>First <strong>bold</strong> point, 2.5 in all.</p>"),
        ("sentence:Second", "<p>Second &lt;b&gt;point&lt;/b&gt;, with a link.</p>"),
        ("formula", r"\[a &lt; b\]"),
        ("box", "<p>Inside the box.</p>"),
    ],
)
def test_selector_gives_its_part_of_the_cell(selector, expected):
    (slide,) = collect_from_entries({"headline": "Claim"}, {"reveal": [selector]})
    assert expected in slide.parts[0].html
    assert slide.parts[0].is_fragment


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"headline": "Claim", "show": ["formula:2"]}, "has no part 'formula:2'"),
        ({"headline": "Claim", "show": ["figure"]}, "has no part 'figure'"),
        ({"headline": "It is 2.5"}, "repeats the number 2.5"),
        ({"show": ["box"]}, "needs a headline"),
        ({"title": "Claim"}, "Unknown keys"),
    ],
)
def test_invalid_entry_is_rejected(entry, message):
    with pytest.raises(SlideError, match=message):
        collect_from_entries(entry)


@pytest.mark.parametrize("name", LESSONS)
def test_deck_is_a_lecture_that_fits_and_is_accessible(
    runtime, shared_tab, site_url, checked_styles, name
):
    tab = shared_tab
    tab.set_viewport_size(SLIDE_SIZE)
    load_deck(tab, site_url + get_deck_path(name))
    assert 10 <= tab.evaluate("Reveal.getTotalSlides()") <= 20
    assert find_overflowing_slides(tab) == []
    assert tab.locator("mjx-merror").count() == 0
    assert all(text.strip() for text in tab.locator("aside.notes").all_text_contents())
    assert tab.locator(".part-question").count() >= 2
    cells = nbformat.read(ROOT / name, 4).cells
    assert tab.locator("mlbook-slider").count() >= any("plots.slider(" in c.source for c in cells)

    load_deck(tab, f"{site_url}{get_deck_path(name)}?print-pdf")  # Shows all slides at once.
    tab.locator(".pdf-page").first.wait_for()
    assert tab.locator(".pdf-page section[aria-hidden]").count() == 0  # axe would skip them.
    assert find_accessibility_violations(tab, checked_styles) == []


def test_archived_deck_works_offline_by_keyboard_and_prints(runtime, tab, site, tmp_path):
    with zipfile.ZipFile(site / ARCHIVE_NAME) as archive:
        archive.extractall(tmp_path)
    url = (tmp_path / get_deck_path("roc-auc")).as_uri()
    load_deck(tab, url)
    slide, slide_count = tab.locator("section.present"), tab.evaluate("Reveal.getTotalSlides()")

    def advance_until(selector):
        for _ in range(3 * slide_count):
            if slide.locator(selector).count():
                return
            tab.keyboard.press("PageDown")
        pytest.fail(f"No slide has {selector}.")

    advance_until("mlbook-slider")
    line = slide.locator(".mlbook-line")
    initial_text = line.inner_text()
    slide.get_by_role("slider").first.press("ArrowRight")
    expect(line).not_to_have_text(initial_text)
    advance_until(".answer")
    expect(slide.locator(".answer")).to_be_hidden()
    tab.keyboard.press("ArrowRight")
    expect(slide.locator(".answer")).to_be_visible()

    load_deck(tab, f"{url}?print-pdf")
    tab.locator(".pdf-page").first.wait_for()
    page_count = len(re.findall(rb"/Type /Page\b", tab.pdf(prefer_css_page_size=True)))
    assert page_count == tab.locator(".pdf-page").count() > slide_count
