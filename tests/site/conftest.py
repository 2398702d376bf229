"""A current build of the site, served from a sub-path, and a browser to read it with."""

import os
from functools import partial
from pathlib import Path

import pytest

pytest.importorskip("playwright", reason="The site's tests need: pip install -r requirements.txt")

from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from mlbook_site import build
from mlbook_site.browser import (
    DESKTOP,
    describe_missing_browser,
    find_browser,
    serve_directory,
    start_browser,
)
from mlbook_site.contents import SITE
from tests.site.exercise_page import PAGE, open_exercise_page, serve_excerpt

EXCERPT_IDS = [
    *("precision", "f1", "roc-auc", "recall-and-specificity", "precision-when-rare"),
    "more-negatives",
]
# Playwright's own way to block requests would turn off the browser's cache.
HOST_BLOCKING_FLAG = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

expect.set_options(timeout=30_000)  # The default of 5 s is too short on a busy machine.


@pytest.fixture(scope="session")
def site():
    """The directory of the site: MLBOOK_SITE if that is set, else _build/html, rebuilt if stale."""
    if configured_path := os.environ.get("MLBOOK_SITE"):
        return Path(configured_path)
    SITE.parent.mkdir(exist_ok=True)
    with FileLock(SITE.parent / "site.lock"):  # Under xdist, one worker builds and the others wait.
        if not build.is_site_current():
            try:
                build.build_site()
            except SystemExit as failure:
                pytest.fail(str(failure))
    return SITE


@pytest.fixture(scope="session")
def site_url(site):
    with serve_directory(site) as url:
        yield url


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("all_browsers"):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


# Not for the session: Playwright's event loop would block the tests that run kernels.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def chromium_flags():
    """Turn off V8's optimising compilers, whose CPU time a short test does not repay."""
    return ["--js-flags=--liftoff-only --no-maglev --no-turbofan"]


@pytest.fixture(scope="module")
def browser(playwright, chromium_flags, request):
    name = getattr(request, "param", "chromium")
    if find_browser(name) is None:
        pytest.skip(describe_missing_browser(name))
    with start_browser(playwright, name, [HOST_BLOCKING_FLAG, *chromium_flags]) as running:
        yield running


def create_context(browser):
    return browser.new_context(viewport=DESKTOP, reduced_motion="reduce")


def open_monitored_page(context, base_url):
    """Return a new page and the list that collects its errors."""
    errors = []

    def record_outside_request(request):
        if request.url.startswith("http") and not request.url.startswith(base_url):
            errors.append(f"outside request: {request.url}")

    def record_missing_file(response):
        if response.status >= 400:
            errors.append(f"missing file: {response.url}")

    context.on("request", record_outside_request)
    context.on("response", record_missing_file)
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(f"script error: {error}"))
    page.on("console", lambda m: m.type == "error" and errors.append(f"logged: {m.text}"))
    return page, errors


@pytest.fixture
def create_monitored_page(browser):
    """`open_monitored_page` in a context that has its own storage."""
    with create_context(browser) as context:
        yield partial(open_monitored_page, context)


@pytest.fixture
def tab(create_monitored_page, site_url):
    """A new page. Its test fails on an outside request, a missing file or a script error."""
    page, errors = create_monitored_page(site_url)
    yield page
    assert errors == []


@pytest.fixture(scope="module")
def module_page(browser, site_url):
    with create_context(browser) as context:
        yield open_monitored_page(context, site_url)


@pytest.fixture
def shared_tab(module_page):
    """Like `tab`, for tests that store nothing. It keeps the site's scripts compiled."""
    page, errors = module_page
    errors.clear()
    yield page
    page.goto("about:blank")
    page.set_viewport_size(DESKTOP)
    page.emulate_media(color_scheme="light")
    assert errors == []


@pytest.fixture(scope="module")
def checked_styles():
    """The text styles whose contrast has passed on an earlier page."""
    return set()


@pytest.fixture(scope="session")
def runtime(site):
    if not (site / "_static" / "runtime").is_dir():
        pytest.skip("The site was built without npm. Install Node.js to test the editor.")


@pytest.fixture
def page(runtime, tab, site, site_url):
    """The exercise page with only `EXCERPT_IDS`, which loads in a fraction of the time."""
    kept_selector = ", ".join(f"[data-id={name}]" for name in EXCERPT_IDS)
    serve_excerpt(tab, site, PAGE, f":is(.exercise.checked, .question):not({kept_selector})")
    open_exercise_page(tab, site_url + PAGE)
    return tab


@pytest.fixture
def page_without_python(page):
    """A page for tests that check nothing, where typing does not start Python."""
    page.context.route("**/worker.js", lambda r: r.fulfill(content_type="text/javascript", body=""))
    return page
