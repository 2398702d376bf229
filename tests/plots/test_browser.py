"""Standalone figure pages in Chromium: slider controls, themes and text size."""

import base64
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from mlbook import plots

pytest.importorskip("playwright", reason="These tests need: pip install -r requirements.txt")

from playwright.sync_api import expect

from mlbook_site.browser import PHONE, describe_missing_browser, find_browser, launch_chromium

SITE_FONT = Path(__file__).parents[2] / "book/_static/fonts/source-sans-3-latin-normal.woff2"
MEASURE_TEXT = Path(__file__).with_name("measure_text.js")
MIN_FONT_SIZE = 11
MARKUP = """</script><b>"bold" & 'x'</b> <!--<script>"""


@pytest.fixture(scope="module")
def browser():
    if find_browser() is None:
        pytest.skip(describe_missing_browser())
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def load_page(browser, html_path):
    """Return a function that opens the written figure. A script error fails the test."""
    tabs, errors = [], []

    def open_tab(**options):
        tabs.append(tab := browser.new_page(**options))
        tab.on("pageerror", lambda error: errors.append(error))
        tab.set_content(html_path.read_text(encoding="utf-8"))
        return tab

    yield open_tab
    for tab in tabs:
        tab.close()
    assert errors == []


@pytest.fixture
def _write_two_sliders(html_path):
    left, _ = plots.panels(2)

    def draw(k, b):
        left.set_title(f"Frame {k} {b}")
        return f"Line {k} {b}"

    plots.slider(
        draw, k=[1, 2, 3], b=[10, 20], start={"k": 2}, labels={"k": "Slope"}, file=html_path
    )


def assert_frame(tab, numbers):
    expect(tab.get_by_role("status")).to_have_text(f"Line {numbers}")
    expect(tab.get_by_role("img")).to_contain_text(f"Frame {numbers}")


@pytest.mark.usefixtures("_write_two_sliders")
class TestTwoSliders:
    def test_keyboard_controls_each_slider(self, load_page):
        tab = load_page()
        for key in ("Tab", "Tab", "ArrowRight"):
            tab.keyboard.press(key)
        assert_frame(tab, "3 10")
        for key in ("Tab", "Tab", "End"):
            tab.keyboard.press(key)
        assert_frame(tab, "3 20")
        expect(tab.get_by_role("slider", name="Slope")).to_have_attribute("aria-valuetext", "3")

    def test_play_starts_at_first_frame_and_resumes_after_pause(self, load_page):
        tab = load_page()
        tab.clock.install(time=0)
        tab.clock.pause_at(60)
        play, status = tab.get_by_role("button", name="Play: Slope"), tab.get_by_role("status")
        play.click()
        assert_frame(tab, "1 10")
        play.click()
        expect(play).to_have_attribute("aria-pressed", "false")
        play.click()
        assert_frame(tab, "2 10")
        expect(status).to_have_attribute("aria-live", "off")
        tab.clock.run_for(10_000)
        assert_frame(tab, "3 10")
        expect(status).to_have_attribute("aria-live", "polite")
        expect(play).to_have_attribute("aria-pressed", "false")
        play.click()
        assert_frame(tab, "1 10")

    def test_phone_stacks_panels_and_supports_touch(self, load_page):
        tab = load_page(viewport=PHONE, has_touch=True)
        tab.get_by_role("slider", name="Slope").tap(position={"x": 4, "y": 22})
        assert_frame(tab, "1 10")
        upper, lower = (svg.bounding_box() for svg in tab.locator("svg").all())
        assert lower["y"] >= upper["y"] + upper["height"]
        assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    def test_print_and_no_script_show_initial_frame_without_controls(self, load_page):
        printed = load_page()
        printed.emulate_media(media="print")
        for tab in (printed, load_page(java_script_enabled=False)):
            assert_frame(tab, "2 10")
            expect(tab.locator("input").first).to_be_hidden()

    def test_text_follows_the_theme(self, load_page):
        for scheme, text_colour in (("light", "rgb(0, 0, 0)"), ("dark", "rgb(255, 255, 255)")):
            expect(load_page(color_scheme=scheme).locator("text").first).to_have_css(
                "fill", text_colour
            )


def test_user_text_is_escaped(load_page, html_path):
    def draw(k):
        plt.title(k)
        return k

    values = ["plain", MARKUP]
    plots.slider(draw, k=values, labels={"k": MARKUP}, caption=MARKUP, alt=MARKUP, file=html_path)
    tab = load_page()
    tab.get_by_role("slider", name=MARKUP).press("End")
    for selector in ("figcaption", ".mlbook-line", ".mlbook-value", "text >> nth=-1"):
        expect(tab.locator(selector)).to_have_text(MARKUP)
    expect(tab.get_by_role("img")).to_have_attribute("aria-label", MARKUP)
    expect(tab.locator("b")).to_have_count(0)


def draw_labelled_chart(ax):
    ax.plot([1e-4, 1e-2, 1, 100], [-12000, 3000, 9000, 24000], label="Training error")
    ax.plot([1e-4, 100], [20000, 22000], label="Validation error")
    ax.text(1e-2, -8000, "Small annotation", fontsize=9)
    ax.set(xscale="log", xlabel="Penalty strength", ylabel="Mean squared error")
    ax.set_title("Error by penalty")
    ax.legend(loc="center left")


def create_unstyled_axes():
    plt.rcdefaults()
    return [plt.subplots()[1]]


AXES_FACTORIES = {
    "default": lambda: [plots.panel()],
    "narrow": lambda: [plots.panel(width=4.4)],
    "reduced": lambda: [plt.subplots(figsize=(6.4, 3.2))[1]],
    "unstyled": create_unstyled_axes,
    "scrolling": lambda: plt.subplots(1, 2, figsize=(10, 3.5))[1],
    "two panels": lambda: plots.panels(2),
}


@pytest.mark.parametrize("name", AXES_FACTORIES)
def test_phone_text_has_minimum_size_without_overlap_or_clipping(load_page, html_path, name):
    for ax in AXES_FACTORIES[name]():
        draw_labelled_chart(ax)
    plots.show(file=html_path)
    tab = load_page(viewport=PHONE)
    font = base64.b64encode(SITE_FONT.read_bytes()).decode()
    tab.add_style_tag(
        content="@font-face { font-family: Site; font-weight: 200 900;"
        f" src: url(data:font/woff2;base64,{font}) }}"
        " body { margin: 16px; --pst-font-family-base: Site, sans-serif }"
    )
    tab.evaluate("document.fonts.load('1em Site').then(() => null)")
    result = tab.get_by_role("img").evaluate(MEASURE_TEXT.read_text(encoding="utf-8"))
    assert result["minFontSize"] >= MIN_FONT_SIZE
    assert result["overlapping"] == result["clipped"] == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
