"""Open a built site in a browser and measure its pages, for previews, tests and benchmarks."""

import gzip
import os
import re
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Playwright, ViewportSize, sync_playwright

DESKTOP = ViewportSize(width=1366, height=900)
PHONE = ViewportSize(width=375, height=740)
# GitHub Pages serves a project's site under the repository's name, so we do the same.
SUB_PATH = "/course/"
BROWSER_PROGRAMS = {
    # The headless shell opens a page in about half the time of the full browser.
    "chromium": ["chromium-headless-shell", "google-chrome", "chromium", "chromium-browser"],
    "firefox": ["firefox-esr", "firefox"],
}
IMAGE = re.compile(rb'src="([./]*_images/[^"]+)"')
OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_browser(name: str = "chromium") -> str | None:
    """Return the program in the variable CHROMIUM or FIREFOX, else the first on the path."""
    override = os.environ.get(name.upper())
    programs = [override] if override else BROWSER_PROGRAMS[name]
    return next(filter(None, map(shutil.which, programs)), None)


def describe_missing_browser(name: str = "chromium") -> str:
    return f"Install one of {BROWSER_PROGRAMS[name]}, or set {name.upper()} to the browser's path."


def start_browser(playwright: Playwright, name: str, chromium_flags: Sequence[str] = ()) -> Browser:
    """Start the system's headless Chromium or Firefox."""
    program = find_browser(name)
    if program is None:
        raise SystemExit(describe_missing_browser(name))
    if name == "firefox":  # This channel drives a stock Firefox through WebDriver BiDi.
        return playwright.firefox.launch(channel="moz-firefox", executable_path=program)
    return playwright.chromium.launch(
        executable_path=program, args=[*OFFLINE_FLAGS, "--disable-gpu", *chromium_flags]
    )


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    """Start a headless Chromium, and close it afterwards."""
    with sync_playwright() as playwright, start_browser(playwright, "chromium") as browser:
        yield browser


class SubPathHandler(SimpleHTTPRequestHandler):
    """Serve a directory under SUB_PATH, and nothing outside it."""

    def translate_path(self, path: str) -> str:
        if not path.startswith(SUB_PATH):
            return ""  # No file has this name, so the answer is 404.
        return super().translate_path(path.removeprefix(SUB_PATH))

    def log_message(self, format: str, *args: Any) -> None:
        """Suppress the request log."""


@contextmanager
def serve_directory(directory: Path) -> Iterator[str]:
    """Serve a built site on a free local port, and give its address, which ends in a slash."""
    handler = partial(SubPathHandler, directory=str(directory))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


def load_page(page: Page, url: str) -> None:
    """Load a page, and wait until its scripts and fonts have arrived and its formulas are set."""
    page.goto(url, wait_until="networkidle")
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )


def measure_page_weight(page: Path) -> int:
    """Return the gzipped bytes of a built page and its images, without the shared files."""
    markup = page.read_bytes()
    images = {page.parent / name.decode() for name in IMAGE.findall(markup)}
    return len(gzip.compress(markup, 6)) + sum(image.stat().st_size for image in images)
