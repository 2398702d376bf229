"""The latency of Run and Check, with the site served from localhost."""

import re
import statistics
from pathlib import Path

from playwright.sync_api import Browser, Locator

from benchmarks.timing import print_table
from mlbook.exercises import all_exercises
from mlbook.exercises.authoring import Exercise
from mlbook_site.browser import DESKTOP, launch_chromium, load_page, serve_directory
from mlbook_site.contents import SITE, get_html_path, list_pages
from mlbook_site.exercise_notebooks import CHAPTERS

# Seconds from pressing the primary button to the result, by the page's own clock.
TIME_REQUEST = """(container) => new Promise((resolve) => {
  const start = performance.now();
  container.querySelector("button.primary").click();
  new MutationObserver(() => {
    if (container.querySelector("[data-status]")) resolve((performance.now() - start) / 1000);
  }).observe(container, { childList: true, subtree: true });
})"""


def time_request(container: Locator, source: str | None = None) -> float:
    """Return the seconds taken to run or check `source`, or the current text if that is None."""
    if source is not None:
        container.get_by_role("textbox").fill(source)
    return float(container.evaluate(TIME_REQUEST))


def create_wrong_answer(exercise: Exercise) -> str:
    """A wrong answer is the slow case, as it is compared with every known mistake."""
    return f"{exercise.name} = {'lambda *arguments: ' * (exercise.kind == 'function')}-12345"


def measure_chapter(browser: Browser, url: str, chapter: str) -> list[str]:
    """Time the checks of one exercise page. Typing first would preload Python."""
    tasks = [task for task in all_exercises(chapter) if task.kind in ("function", "number")]
    with browser.new_page(viewport=DESKTOP) as page:
        load_page(page, f"{url}book/{chapter}/exercises.html")
        page.get_by_role("button", name="Import answers").wait_for()
        first = time_request(page.locator(f"#exercise-{tasks[0].id}"))
        later = [
            time_request(page.locator(f"#exercise-{task.id}"), source)
            for task in tasks
            for source in (create_wrong_answer(task), f"{task.starter}\n{task.solution_code}")
        ]
    return [chapter, f"{first:.1f}", f"{statistics.median(later):.2f}", f"{max(later):.2f}"]


def measure_lesson(browser: Browser, url: str, name: str) -> list[str]:
    """Time the first run of a lesson, and then the overhead of a run: an empty cell's time."""
    with browser.new_page(viewport=DESKTOP) as page:
        load_page(page, url + get_html_path(name))
        cells = page.locator(".runnable").all()
        first, *later = [time_request(cell) for cell in cells]
        overhead = time_request(cells[-1], "pass")  # The namespace is largest here.
    times = [f"{first:.1f}", f"{overhead:.2f}", f"{max(later):.2f}", f"{sum(later):.1f}"]
    return [Path(name).stem, *times]


def main(site: Path = SITE) -> None:
    """Print Markdown tables. Each page gets a new browser context, with nothing cached."""
    if not (site / "_static" / "runtime").is_dir():
        raise SystemExit("The site has no Python to time. Install Node.js, and run `make book`.")
    lessons = [name for name in list_pages() if re.match(r"book/[1-6]-.*/(?!exercises)", name)]
    with serve_directory(site) as url, launch_chromium() as browser:
        print_table(
            ["Chapter", "First check (s)", "Later: median (s)", "Later: slowest (s)"],
            [measure_chapter(browser, url, chapter) for chapter in CHAPTERS],
        )
        print_table(
            ["Lesson", "First run (s)", "Overhead (s)", "Slowest cell (s)", "All cells (s)"],
            [measure_lesson(browser, url, name) for name in lessons],
        )


if __name__ == "__main__":
    main()
