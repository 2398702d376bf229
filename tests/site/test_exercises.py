"""The exercise pages in Chromium: the checker, the editor and the questions."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from mlbook.exercises import all_exercises, check_source, get
from mlbook_site.browser import PHONE, load_page
from mlbook_site.exercise_notebooks import CHAPTERS
from tests.site.exercise_page import CORRECT_SOURCE, PAGE, TIMEOUT_MS, Exercise, open_exercise_page

LESSON = "book/2-metrics/roc-auc.html"
RECALL_SOURCE = "def precision(y_true, y_pred):\n    return (y_true * y_pred).sum() / y_true.sum()"


# ---- Checking ----


def test_solving_a_whole_chapter_completes_its_progress(runtime, tab, site_url):
    chapter = CHAPTERS[0]
    open_exercise_page(tab, f"{site_url}book/{chapter}/exercises.html")
    tasks = [
        exercise for exercise in all_exercises(chapter) if exercise.kind in ("function", "number")
    ]
    for task in tasks:
        verdict = Exercise(tab, task.id).submit_source(f"{task.starter}\n{task.solution_code}")
        assert verdict.startswith("Correct."), f"{task.id}: {verdict}"
    questions = [exercise for exercise in all_exercises(chapter) if exercise.kind == "choice"]
    for question in questions:
        tab.click(f"#question-{question.id} [data-letter={question.letter}] summary")
    counts = [f"{len(tasks)} of {len(tasks)} checked exercises solved"]
    counts += [f"{len(questions)} of {len(questions)} questions solved"]
    expect(tab.locator(".overview .count")).to_have_text(counts)


def test_progress_links_show_the_numbers_of_their_exercises(runtime, tab, site_url):
    open_exercise_page(tab, f"{site_url}book/5-logistic-regression/exercises.html")
    links = tab.locator(".progress-links").first.locator("a")
    pairs = links.evaluate_all("links => links.map((link) => [link.textContent, link.title])")
    assert int(pairs[-1][0]) > len(pairs)  # A written exercise, which has no link, comes before.
    assert [title for text, title in pairs if not title.startswith(f"Exercise 5.{text},")] == []


@pytest.mark.all_browsers
def test_feedback_equals_notebook_feedback_and_stays_text(page):
    exercise = Exercise(page)
    exercise.press_button("Check")
    assert exercise.wait_for_result().startswith("Not attempted.")

    verdict = exercise.submit_source(RECALL_SOURCE)
    assert "This is recall" in verdict
    assert verdict.split() == str(check_source("precision", RECALL_SOURCE)).replace("`", "").split()
    expect(exercise.state).to_have_text("Not right yet")

    number = get("precision-when-rare")
    mistake = number.mistakes[0]
    answer = f"{number.name} = {mistake.function(**number.given())}"
    assert mistake.message.replace("`", "") in Exercise(page, number.id).submit_source(answer)

    markup = "<img src=x> <b>bold</b> $x$"
    verdict = exercise.submit_source(f"print({markup!r})\nraise ValueError({markup!r})")
    assert f"ValueError: {markup}" in verdict
    assert verdict.strip().endswith(markup)
    assert exercise.feedback.locator("img, b").count() == 0

    page.evaluate(AXE_SCRIPT)
    page.set_viewport_size(PHONE)
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        report = page.evaluate("axe.run('#exercise-precision', {preload: false})")
        assert [violation["id"] for violation in report["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_failed_check_does_not_leak_state(page):
    exercise = Exercise(page)
    for mistake in [
        f"np.sum = lambda x: 1\n{CORRECT_SOURCE}",  # First, to also corrupt the expected values.
        "del np.nan",
        "import builtins\nbuiltins.sum = builtins.len = builtins.any = 0",
        "import sys\nsys.stdout.close()\nsys.setrecursionlimit(60)",
        "raise SystemExit",
        "name = input()",
        "def precision(a, b):\n    return precision(a, b)",
    ]:
        exercise.submit_source(mistake)
        assert exercise.submit_source(CORRECT_SOURCE).startswith("Correct."), mistake
    exercise.submit_source("helper = np.helper = 1")
    assert "NameError" in exercise.submit_source("helper")
    assert "AttributeError" in exercise.submit_source("np.helper")

    imports = "import statistics\nfrom mlbook import metrics\nnp.median([statistics.mean([1])])\n"
    exercise.submit_source(imports + "statistics.mean = metrics.precision_score = None")
    verdict = exercise.submit_source(imports + "precision = metrics.precision_score")
    assert "calls mlbook's precision_score" in verdict


def test_timeout_and_crash_restart_the_worker(page):
    looping, other = Exercise(page), Exercise(page, "f1")
    page.clock.install()
    looping.editor.fill("while True:\n    pass")
    looping.press_button("Check")
    expect(looping.feedback).to_have_text("Checking…", timeout=TIMEOUT_MS)
    other.editor.fill(get("f1").solution_code)
    other.press_button("Check")
    expect(looping.feedback).to_have_text("Checking…")  # The page stayed responsive.
    page.clock.fast_forward("10")  # seconds
    assert "a loop that never ends" in looping.wait_for_result()
    assert other.wait_for_result().startswith("Correct.")

    assert looping.submit_source("raise KeyboardInterrupt").startswith("Stopped.")
    assert looping.submit_source(CORRECT_SOURCE).startswith("Correct.")


def test_python_loads_on_first_use_with_progress_and_after_a_failure(
    runtime, create_monitored_page, site_url
):
    tab, errors = create_monitored_page(site_url)
    requested_urls = []
    tab.context.on("request", lambda request: requested_urls.append(request.url))
    load_page(tab, site_url + LESSON)
    tab.locator(".option summary").first.click()
    assert [url for url in requested_urls if "/runtime/" in url] == []
    open_exercise_page(tab, site_url + PAGE)
    assert [url.rpartition("/")[2] for url in requested_urls if "/runtime/" in url] == ["editor.js"]

    pending_routes = []
    tab.context.route("**/*.wasm", lambda route: pending_routes.append(route), times=1)
    exercise = Exercise(tab)
    exercise.editor.fill(CORRECT_SOURCE)
    exercise.press_button("Check")
    expect(exercise.feedback).to_contain_text("Downloading Python")
    tab.wait_for_function("document.querySelector('.feedback progress').value > 0.3")
    pending_routes[0].fulfill(status=503)
    assert "Python could not be loaded" in exercise.wait_for_result()
    expect(exercise.state).to_have_text("Not checked")
    exercise.editor.press("Control+Enter")
    assert exercise.wait_for_result().startswith("Correct.")
    assert [error for error in errors if "outside" in error or "script error" in error] == []


def test_run_prints_line_numbers_and_outdated_verdicts(page):
    exercise = Exercise(page)
    exercise.set_source(f"{CORRECT_SOURCE}\n\nprint(precision([1, 0, 1, 1], [1, 1, 0, 0]))\n7")
    exercise.press_button("Run")
    assert exercise.wait_for_result().split() == ["0.5", "7"]
    expect(exercise.state).to_have_text("Not checked")

    verdict = exercise.submit_source("def precision(a, b):\n    print('debug')\n    return a.nope")
    assert "debug" in verdict
    assert "line 3" in verdict
    expect(exercise.error_line).to_contain_text("a.nope")
    open_exercise_page(page, page.url)
    assert exercise.wait_for_result() == verdict

    assert exercise.submit_source(CORRECT_SOURCE).startswith("Correct.")
    expect(exercise.notice).to_be_empty()
    exercise.editor.press("x")
    expect(exercise.notice).to_contain_text("Outdated")


def test_latest_check_wins_and_stop_keeps_printed_output(page):
    exercise = Exercise(page)
    exercise.set_source("def precision(a, b):\n    while True:\n        print('looping')")
    exercise.press_button("Check")
    expect(exercise.feedback).to_contain_text("Output cut here", timeout=TIMEOUT_MS)
    exercise.press_button("Stop")
    assert re.match(r"Stopped\..*looping.*cut here", exercise.wait_for_result(), re.DOTALL)

    exercise.press_button("Check")
    expect(exercise.feedback).to_contain_text("looping", timeout=TIMEOUT_MS)
    assert exercise.submit_source(CORRECT_SOURCE).startswith("Correct.")


def test_number_input_accepts_common_formats(page):
    number = get("precision-when-rare")
    exercise, value = Exercise(page, number.id), number.compute_answer("")
    for text in (f"{value:.5f}", f"{number.name} = {value:.3%}", f"{value:.5f}".replace(".", ",")):
        assert exercise.submit_source(text).startswith("Correct."), text
    solution = exercise.container.locator(".solution pre").text_content()
    assert exercise.submit_source(solution).startswith("Correct.")


# ---- The editor ----


def test_tab_moves_focus_after_submit(page_without_python):
    exercise = Exercise(page_without_python)
    exercise.editor.click()
    for key in ("x", "Shift+Enter", "Tab"):
        page_without_python.keyboard.press(key)
    expect(exercise.container.get_by_role("button", name="Check")).to_be_focused()


def test_written_answer_survives_reload(page):
    text_area = page.locator(".exercise.written textarea").first
    text_area.fill("Because <b>costs</b> differ.")
    open_exercise_page(page, page.url)
    expect(text_area).to_have_value("Because <b>costs</b> differ.")


def test_tab_indents_and_escape_releases_focus(page_without_python):
    exercise, keyboard = Exercise(page_without_python), page_without_python.keyboard
    check = exercise.container.get_by_role("button", name="Check")
    exercise.editor.focus()
    keyboard.press("Tab")
    expect(check).to_be_focused()

    keyboard.press("Shift+Tab")
    keyboard.press("Control+a")
    keyboard.type("if a:\nb = 1 / 2")
    for key in ["ArrowLeft", "Tab", "Escape", "Tab"]:
        keyboard.press(key)
    expect(check).to_be_focused()
    lines = exercise.editor.locator(".cm-line").all_text_contents()
    assert lines == ["if a:", "        b = 1 / 2"]


def test_wrapped_rows_start_right_of_their_line(page_without_python):
    exercise = Exercise(page_without_python)
    exercise.set_source("if x:\n        pass\n\t\treturn " + " + ".join(["first_value"] * 12))
    space_indented_box, tab_indented_box = (
        exercise.editor.get_by_text(keyword, exact=True).bounding_box()
        for keyword in ("pass", "return")
    )
    assert tab_indented_box["x"] == pytest.approx(space_indented_box["x"], abs=1)
    boxes = [name.bounding_box() for name in exercise.editor.get_by_text("first_value").all()]
    wrapped_boxes = [box for box in boxes if box["y"] > tab_indented_box["y"]]
    assert min(box["x"] for box in wrapped_boxes) > tab_indented_box["x"]


def test_reset_history_survives_edits_and_reload(page_without_python):
    exercise = Exercise(page_without_python)
    exercise.editor.fill("# first")
    exercise.press_button("Reset")
    exercise.press_button("Reset")
    exercise.expect_source(get("precision").starter)
    exercise.editor.fill("# second")
    exercise.press_button("Reset")
    exercise.editor.fill("# third")
    open_exercise_page(page_without_python, page_without_python.url)
    for text in ["# second", "# first", "# third"]:
        exercise.press_button("Bring back my code")
        exercise.expect_source(text)


def test_hints_open_in_sequence_and_solution_is_collapsed(page):
    container = Exercise(page).container
    expect(container.locator(".solution pre")).to_be_hidden()
    for number in range(1, len(get("precision").hints) + 1):
        visible_hints = container.locator(".hint summary:visible")
        expect(visible_hints).to_have_count(number)
        visible_hints.last.click()
    container.get_by_text("Worked solution").click()
    assert container.locator(".solution pre").inner_text().strip() == CORRECT_SOURCE


# ---- Questions, and pages that cannot run Python ----


def test_lesson_question_shares_state_with_exercise_page_and_resets(tab, site_url):
    load_page(tab, site_url + LESSON)
    question = tab.locator(".question").first
    expect(question).to_have_attribute("data-state", "new")
    assert question.locator(".option > div:visible").count() == 0
    question.locator(".option:not(.right) summary").first.press("Enter")
    expect(question.locator("[open] > div")).to_contain_text("No.")
    expect(question.get_by_role("status").last).to_contain_text("No.")
    expect(question.locator(".state")).to_have_text("Not right yet")
    question.locator(".right summary").press("Space")
    question.locator(".option:not(.right) summary").last.click()
    expect(question.locator(".state")).to_have_text("Solved")
    open_exercise_page(tab, site_url + PAGE)
    expect(tab.locator(".overview .count").last).to_have_text(re.compile("^1 of"))
    load_page(tab, site_url + LESSON)
    question.get_by_role("button", name="Reset").click()
    expect(question).to_have_attribute("data-state", "new")
    assert question.locator("[open]").count() == 0


def test_questions_and_stubs_are_readable_without_javascript(browser, site_url):
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto(site_url + PAGE)
        expect(tab.locator(".overview")).to_contain_text("download the notebook")
        expect(Exercise(tab).container.locator(".workspace")).to_contain_text("def precision(")
        option = tab.locator("#question-more-negatives .right")
        expect(option.get_by_text("Correct.")).to_be_hidden()
        option.locator("summary").press("Enter")
        expect(option.get_by_text("Correct.")).to_be_visible()


def test_file_url_shows_serving_instructions(runtime, tab, site):
    tab.goto((site.resolve() / PAGE).as_uri())
    expect(tab.locator(".overview")).to_contain_text("make serve")
    assert tab.get_by_role("button", name="Check").count() == 0
