"""Navigation: the root URL, redirects, the phone drawers, reference links and Copy."""

from playwright.sync_api import expect

from mlbook_site.browser import PHONE, load_page
from mlbook_site.contents import get_html_path, list_pages
from mlbook_site.redirects import REDIRECTS


def test_root_redirects_to_front_page(tab, site_url):
    tab.goto(site_url)
    expect(tab).to_have_url(site_url + "book/intro.html")
    expect(tab.locator("article mlbook-slider input").first).to_be_visible()


def test_moved_page_redirects_and_keeps_fragment(tab, site, site_url):
    page_urls = set(map(get_html_path, list_pages()))
    for source, target in REDIRECTS.items():
        assert (site / f"book/{source}.html").is_file()
        assert f"book/{target}.html" in page_urls
    tab.goto(f"{site_url}book/6-project/your-own.html#section", wait_until="commit")
    tab.wait_for_url(f"{site_url}book/7-project/your-own.html#section")


def test_menu_opens_on_phone(tab, site_url):
    tab.set_viewport_size(PHONE)
    load_page(tab, site_url + "book/intro.html")
    lesson_link = tab.locator("nav.bd-docs-nav a[href$='roc-auc.html']")
    expect(lesson_link).not_to_be_in_viewport()
    tab.locator("button.primary-toggle:visible").click()
    lesson_link.click()
    expect(tab).to_have_url(site_url + "book/2-metrics/roc-auc.html")


def test_contents_drawer_closes_and_shows_chosen_section(tab, site_url):
    tab.set_viewport_size(PHONE)
    load_page(tab, site_url + "book/2-metrics/roc-auc.html")
    tab.locator("button.secondary-toggle:visible").click()
    drawer = tab.locator("#pst-secondary-sidebar-modal")
    drawer.get_by_role("link", name="In scikit-learn").click()
    expect(drawer).to_be_hidden()
    expect(tab.locator("#in-scikit-learn")).to_be_focused()
    expect(tab.locator("#in-scikit-learn > h2")).to_be_in_viewport()


def test_library_name_links_to_reference_entry(tab, site_url):
    load_page(tab, site_url + "book/2-metrics/roc-auc.html")
    tab.locator("article a:has(> code)", has_text="roc_auc_score").first.click()
    expect(tab.locator(":target")).to_have_id("mlbook.metrics.roc_auc_score")


def test_copy_omits_prompts_and_output(tab, site_url):
    tab.context.grant_permissions(["clipboard-read"])
    load_page(tab, site_url + "book/instructors/writing-exercises.html")
    block = tab.locator("article div.highlight:visible").first
    for text, expected in [
        ("$ mlbook a \\\n    --out b\nWrote b.\n\n$ ls\nb\n", "mlbook a \\\n    --out b\nls"),
        (">>> for x in y:\n...     f(x)\n1\n", "for x in y:\n    f(x)"),
        ("x = 1\n\ny = 2\n", "x = 1\n\ny = 2"),
    ]:
        block.locator("pre").evaluate("(pre, text) => { pre.textContent = text; }", text)
        block.locator(".copybtn").click()
        assert tab.evaluate("navigator.clipboard.readText()") == expected


def test_slider_shows_static_frame_without_javascript(browser, site_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site_url + "book/intro.html")
        expect(page.locator("mlbook-slider svg").first).to_be_visible()
        expect(page.locator("mlbook-slider input").first).to_be_hidden()
