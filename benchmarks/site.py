"""Benchmarks of each notebook page: slider latency, gzipped size, run time and peak memory."""

import statistics
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient
from playwright.sync_api import Page

from benchmarks.timing import print_table
from mlbook_site.browser import (
    DESKTOP,
    launch_chromium,
    load_page,
    measure_page_weight,
    serve_directory,
)
from mlbook_site.contents import ROOT, SITE, get_html_path, list_pages
from mlbook_site.execution import KERNEL_CONFIG

# Records the time from each keydown event to the end of the next rendered frame.
KEY_LATENCY_SCRIPT = """() => {
  window.delays = [];
  addEventListener("keydown", ({ timeStamp }) => {
    window.drawn = new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    drawn.then(() => delays.push(performance.now() - timeStamp));
  });
}"""
MAX_KEY_PRESS_COUNT = 10


def measure_slider_delays(page: Page) -> list[float]:
    """Return each slider's median delay over a few presses of the arrow key, in milliseconds."""
    page.evaluate(KEY_LATENCY_SCRIPT)
    medians = []
    for control in page.locator("mlbook-slider input").all():
        steps = min(MAX_KEY_PRESS_COUNT, int(control.get_attribute("max") or 1))
        for key in ["Home", *["ArrowRight"] * steps]:
            control.press(key)
            page.evaluate("drawn")
        medians.append(statistics.median(page.evaluate("delays.splice(0)")[1:]))
    return medians


def run_notebook(path: Path) -> tuple[float, int]:
    """Run a notebook in a new kernel. Return the seconds taken, and the kernel's peak bytes."""
    peak, finished = 0, threading.Event()

    def poll_peak_memory() -> None:
        nonlocal peak
        while not finished.wait(0.05):
            for child in psutil.Process().children():
                with suppress(psutil.Error):  # The kernel process has exited.
                    peak = max(peak, child.memory_info().rss)

    threading.Thread(target=poll_peak_memory, daemon=True).start()
    with tempfile.TemporaryDirectory() as working_directory:
        start = time.perf_counter()
        NotebookClient(
            nbformat.read(path, 4),
            resources={"metadata": {"path": working_directory}},
            config=KERNEL_CONFIG,
        ).execute()
        finished.set()
        return time.perf_counter() - start, peak


def main(site: Path = SITE) -> None:
    """Print a Markdown table with a row for each notebook. The site must have been built."""
    names = [name for name in list_pages() if name.endswith(".ipynb")]
    with serve_directory(site) as url, launch_chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        delays = {}
        for name in names:
            load_page(page, url + get_html_path(name))
            delays[name] = measure_slider_delays(page)
    rows = []
    for name in names:
        seconds, peak = run_notebook(ROOT / name)
        delay = f"{max(delays[name]):.0f}" if delays[name] else ""
        size_kb = measure_page_weight(site / get_html_path(name)) / 1e3
        title = name.removeprefix("book/").removesuffix(".ipynb")
        rows.append([title, f"{size_kb:.0f}", delay, f"{seconds:.1f}", f"{peak / 1e6:.0f}"])
    print_table(["Page", "Gzipped (KB)", "Slowest slider (ms)", "Run (s)", "Peak (MB)"], rows)


if __name__ == "__main__":
    main()
