"""Every page in Chromium. Each is loaded once, and all its violations are reported together."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlbook_site.browser import PHONE, load_page, serve_directory
from mlbook_site.contents import get_html_path, list_pages
from mlbook_site.licences import LICENCES_PAGE
from tests.site.accessibility import find_accessibility_violations

INSPECT_SCRIPT = Path(__file__).with_name("inspect.js").read_text(encoding="utf-8")
RUN_CHECKS = "names => names.flatMap((name) => checks[name]())"
WAIT_FOR_FRAME = "() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"
LAYOUT_CHECKS = ["findOverflow", "findMissingScrollShadows", "findLowContrastFigures"]
PHONE_AXE_RULES = ["color-contrast", "scrollable-region-focusable", "button-name"]
# Most of axe's time would go on these. inspect.js checks figures and formulas, and the menu is
# the same on every page, so it is checked on one.
GRAPHICS_SELECTORS = [".mlbook-picture svg", "mjx-math"]
MENU_SELECTOR = ".bd-docs-nav"
MENU_PAGE = "book/reference/library.html"


def find_unresponsive_sliders(page):
    violations = []
    for slider in page.locator("mlbook-slider").all():
        picture = slider.locator(".mlbook-picture")
        for control in slider.locator("input").all():
            initial_value = control.input_value()
            control.press("Home")
            first_frame = picture.inner_html()
            control.press("ArrowRight")
            has_stepped = control.input_value() == "1"
            control.press("End")
            if not has_stepped or picture.inner_html() == first_frame:
                violations.append(f"unresponsive slider: {control.get_attribute('aria-label')}")
            control.fill(initial_value)
    return violations


def inspect_page(page, url, checked_styles):
    """Check `url` on a desktop in the light theme, then on a phone in the dark theme."""
    exclude = (
        GRAPHICS_SELECTORS if url.endswith(MENU_PAGE) else [*GRAPHICS_SELECTORS, MENU_SELECTOR]
    )
    load_page(page, url)
    if "?q=" in url:
        page.locator("#search-groups li").first.wait_for()
    page.evaluate(INSPECT_SCRIPT)
    violations = page.evaluate(RUN_CHECKS, ["findUnrenderedMarkup", *LAYOUT_CHECKS])
    violations += find_accessibility_violations(page, checked_styles, exclude)
    violations += find_unresponsive_sliders(page)

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    if not url.endswith(LICENCES_PAGE):  # That page does not use the theme.
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.evaluate(WAIT_FOR_FRAME)
    phone_violations = page.evaluate(RUN_CHECKS, [*LAYOUT_CHECKS, "findSmallFontFigures"])
    phone_violations += find_accessibility_violations(
        page, checked_styles, exclude, PHONE_AXE_RULES
    )
    return violations + [f"phone, dark: {violation}" for violation in phone_violations]


@pytest.mark.parametrize(
    "path",
    [
        *map(get_html_path, list_pages()),
        "search.html?q=recall",
        LICENCES_PAGE,
        "_modules/mlbook/losses.html",
    ],
)
def test_page_has_no_violations(shared_tab, site_url, checked_styles, path):
    violations = inspect_page(shared_tab, site_url + path, checked_styles)
    assert not violations, "\n".join(violations)


INVALID_PAGE = """<!doctype html><html lang="en" data-theme="dark"><title>Violations</title>
<body style="background: white"><article>
<span class="math">x^2</span> <p style="width: 500px">Too wide for a phone.</p>
<p style="color: #ccc">Too pale.</p>
<pre style="width: 20px; overflow: auto">Clipped code</pre>
<mlbook-slider><input type="range" aria-label="inert">
  <div class="mlbook-picture" role="img" aria-label="illegible">
  <svg><text y="9" style="fill: #eee; font-size: 4px">1</text></svg></div></mlbook-slider>
<img src="absent.png" alt="Absent"> <img src="{external_url}image.png" alt="External">
<script>undefinedFunction()</script></article>"""


def test_inspection_reports_injected_violations(create_monitored_page, tmp_path):
    with serve_directory(tmp_path) as base_url, serve_directory(tmp_path) as external_url:
        (tmp_path / "invalid.html").write_text(INVALID_PAGE.format(external_url=external_url))
        page, errors = create_monitored_page(base_url)
        report = "\n".join(inspect_page(page, base_url + "invalid.html", set()) + errors)
    for expected in [
        "not rendered: x^2",
        "phone, dark: too wide: <p>",
        "no scroll shadow: <pre>",
        "axe color-contrast",
        "unresponsive slider: inert",
        "low contrast: illegible",
        "small font: illegible",
        f"missing file: {base_url}absent.png",
        f"outside request: {external_url}image.png",
        "script error: undefinedFunction",
    ]:
        assert expected in report
