"""Answers kept in the browser, and downloaded as a notebook."""

import re
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from mlbook_site.browser import serve_directory
from tests.site.exercise_page import CORRECT_SOURCE, PAGE, Exercise, open_exercise_page

# What format 1 stored. Readers have this in their browsers, so it must always load: never edit it.
FORMAT_1 = {
    "mlbook:/course/:precision": (
        '{"format":1,"source":"def precision(a, b):\\n    return 1",'
        '"checked":"def precision(a, b):\\n    return 1","passed":true}'
    ),
    "mlbook:/course/:f1": '{"format":1,"earlier":["# first try","# second try"]}',
    "mlbook:/course/:roc-auc": '{"format":1,"source":"# é","checked":"# é","passed":false}',
    "mlbook:/course/:more-negatives": '{"format":1,"letter":"a"}',
}


def read_storage(page):
    return page.evaluate("({...localStorage})")


def write_storage(page, items):
    page.evaluate("items => Object.assign(localStorage, items) && null", items)
    open_exercise_page(page, page.url)


def test_reload_keeps_answers_and_progress(page):
    exercise, unchecked = Exercise(page), Exercise(page, "f1")
    exercise.submit_source(CORRECT_SOURCE)
    unchecked.set_source("# half done")
    page.click("#question-more-negatives .right summary")
    open_exercise_page(page, page.url)
    exercise.expect_source(CORRECT_SOURCE)
    unchecked.expect_source("# half done")
    expect(exercise.state).to_have_text("Solved")
    expect(page.locator(".overview .count")).to_have_text([re.compile("^1 of")] * 2)
    exercise.editor.press("x")
    expect(exercise.state).to_have_text("Not checked")


def test_work_saved_in_format_1_loads(page_without_python):
    write_storage(page_without_python, FORMAT_1)
    Exercise(page_without_python).expect_source("def precision(a, b):\n    return 1")
    expect(Exercise(page_without_python).state).to_have_text("Solved")
    expect(Exercise(page_without_python, "roc-auc").state).to_have_text("Not right yet")
    expect(page_without_python.locator("#question-more-negatives [open] .letter")).to_have_text("a")
    assert read_storage(page_without_python).items() >= FORMAT_1.items()
    Exercise(page_without_python, "f1").press_button("Bring back my code")
    Exercise(page_without_python, "f1").expect_source("# second try")


def test_newer_or_invalid_record_is_not_overwritten(page_without_python):
    cases = {
        "precision": ('{"format":2,"source":"# later"}', "newer edition"),
        "f1": ('{"format":1,"source":"# cut sh', "cannot be read"),
        "roc-auc": ('{"format":1,"source":7}', "cannot be read"),
        "precision-when-rare": ("null", "cannot be read"),
    }
    items = {f"mlbook:/course/:{key}": text for key, (text, _) in cases.items()}
    write_storage(page_without_python, items)
    for key, (_, warning) in cases.items():
        exercise = Exercise(page_without_python, key)
        expect(exercise.warning).to_contain_text(warning)
        exercise.editor.fill("# new")
        exercise.press_button("Reset")
        exercise.press_button("Bring back my code")
        exercise.expect_source("# new")
    assert read_storage(page_without_python).items() >= items.items()


@pytest.mark.parametrize("method", ["getItem", "setItem"])
def test_storage_error_is_reported(page_without_python, method):
    page_without_python.add_init_script(f"""{{
        const real = Storage.prototype.{method};
        Storage.prototype.{method} = function (key, value) {{
          if (key.startsWith("mlbook")) throw new DOMException("Refused", "SecurityError");
          return real.call(this, key, value);
        }};
    }}""")
    open_exercise_page(page_without_python, page_without_python.url)
    exercise = Exercise(page_without_python)
    exercise.editor.fill("# mine")
    expect(exercise.warning).to_contain_text("storage is full or turned off")
    assert "# mine" in [cell.source for cell in download_answers(page_without_python).cells]


def test_edits_in_two_tabs_are_synchronized(page_without_python):
    second = page_without_python.context.new_page()
    open_exercise_page(second, page_without_python.url)
    Exercise(page_without_python).editor.fill("# one")
    Exercise(second, "f1").editor.fill("# two")
    Exercise(second).expect_source("# one")
    Exercise(second).editor.press("Control+End")
    second.keyboard.type(" more")
    Exercise(page_without_python).expect_source("# one more")
    open_exercise_page(page_without_python, page_without_python.url)
    Exercise(page_without_python).expect_source("# one more")
    Exercise(page_without_python, "f1").expect_source("# two")


def test_two_copies_on_one_host_do_not_collide(create_monitored_page, site, tmp_path):
    for name in ("spring", "autumn"):
        (tmp_path / name).symlink_to(site)
    with serve_directory(tmp_path) as base_url:
        tab, _ = create_monitored_page(base_url)
        question = tab.locator("#question-more-negatives")
        open_exercise_page(tab, f"{base_url}spring/{PAGE}")
        question.locator(".right summary").click()
        for name, state in [("autumn", "new"), ("spring", "passed")]:
            open_exercise_page(tab, f"{base_url}{name}/{PAGE}")
            expect(question).to_have_attribute("data-state", state)


def download_answers(page, label="Download my answers as a notebook"):
    with page.expect_download() as event:
        page.get_by_text(label, exact=True).click()
    assert event.value.suggested_filename == "2-metrics-my-answers.ipynb"
    return nbformat.read(event.value.path(), 4)


def test_downloaded_notebook_runs_past_a_syntax_error(page_without_python, tmp_path):
    Exercise(page_without_python).editor.fill(f'# "é" \\ </script>\n{CORRECT_SOURCE}')
    Exercise(page_without_python, "f1").editor.fill("def f1(y_true, y_pred):\n    return 2")
    Exercise(page_without_python, "recall-and-specificity").editor.fill("def unfinished(:")
    page_without_python.click("#question-more-negatives .right summary")
    notebook = download_answers(page_without_python)
    nbformat.validate(notebook)
    client = NotebookClient(notebook, resources={"metadata": {"path": tmp_path}})
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        pool.submit(client.execute).result()
    printed = {
        cell.metadata["mlbook"]["exercise"]: output.text
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if output.output_type == "stream"
    }
    verdicts = [printed[key].split(".")[0] for key in ("precision", "f1", "roc-auc")]
    assert verdicts == ["Correct", "Not yet", "Not attempted"]
    assert printed["more-negatives"].startswith("Correct.")


def import_file(page, content):
    file = {"name": "answers.ipynb", "mimeType": "application/json", "buffer": content.encode()}
    page.locator(".overview input[type=file]").set_input_files(file)
    return page.locator(".file-report")


def test_import_restores_answers_and_asks_before_replacing(page_without_python):
    page = page_without_python
    write_storage(page, FORMAT_1)
    content = "\ufeff" + nbformat.writes(download_answers(page, "Download the notebook"))
    page.evaluate("localStorage.clear()")
    open_exercise_page(page, page.url)
    Exercise(page, "roc-auc").set_source("# newer")

    report = import_file(page, content)
    expect(report).to_contain_text("Answers imported: 2.")
    expect(Exercise(page).state).to_have_text("Solved")
    expect(page.locator("#question-more-negatives [open] .letter")).to_have_text("a")
    Exercise(page, "roc-auc").expect_source("# newer")
    report.get_by_role("button", name="Use the file's").click()
    Exercise(page, "roc-auc").expect_source("# é")
    Exercise(page, "roc-auc").press_button("Bring back my code")
    Exercise(page, "roc-auc").expect_source("# newer")


def test_import_of_unsupported_file_changes_nothing(page_without_python):
    before = read_storage(page_without_python)
    for content, message in [("a,b", "not a Jupyter notebook"), ('{"cells": []}', "has none of")]:
        expect(import_file(page_without_python, content)).to_contain_text(message)
    assert read_storage(page_without_python) == before


def test_first_save_requests_persistent_storage(page_without_python):
    page_without_python.evaluate(
        "void (navigator.storage.persist = async () => (window.asked = 1))"
    )
    Exercise(page_without_python).set_source("# mine")
    assert page_without_python.evaluate("window.asked") == 1
