"""Page objects for an exercise and a lesson cell in the browser."""

import turbohtml
from playwright.sync_api import expect

from mlbook.exercises import get
from mlbook_site.browser import load_page

PAGE = "book/2-metrics/exercises.html"
CORRECT_SOURCE = get("precision").solution_code
TIMEOUT_MS = 90_000  # Python may be loading on a busy machine.
# In Firefox, Playwright's `fill` adds a blank line before and after text that has line breaks.
PASTE_TEXT = """(editor, text) => {
  const event = new Event("paste", { bubbles: true, cancelable: true });
  editor.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
}"""


class Workspace:
    """An editor with its buttons and its output."""

    def __init__(self, container):
        self.container = container
        self.editor = container.get_by_role("textbox")
        self.feedback = container.locator(".feedback")
        self.notice = container.locator(".outdated-notice")
        self.error_line = container.locator(".error-line")
        self.warning = container.locator(".storage-warning")

    def press_button(self, name):
        self.container.get_by_role("button", name=name, exact=True).click()

    def wait_for_result(self):
        self.container.locator(".feedback[data-status]").wait_for(timeout=TIMEOUT_MS)
        return self.feedback.inner_text()

    def set_source(self, source):
        self.editor.press("Control+a")
        self.editor.evaluate(PASTE_TEXT, source)

    def submit_source(self, source):
        self.set_source(source)
        self.editor.press("Shift+Enter")
        return self.wait_for_result()

    def expect_source(self, source):
        self.editor.scroll_into_view_if_needed()
        expect(self.editor.locator(".cm-line")).to_have_text(source.split("\n"))


class Exercise(Workspace):
    def __init__(self, page, exercise_id="precision"):
        super().__init__(page.locator(f"#exercise-{exercise_id}"))
        self.state = self.container.locator(".state")


class LessonCell(Workspace):
    def __init__(self, page, index):
        super().__init__(page.locator(".runnable").nth(index))

    def run_cell(self):
        self.press_button("Run")
        return self.wait_for_result()


def serve_excerpt(page, site, path, removed_selector):
    """Make `page` load `path` without the elements that match `removed_selector`."""
    document = turbohtml.parse((site / path).read_text("utf-8"))
    for element in document.select(removed_selector):
        element.extract()
    body = document.serialize()
    page.context.route(f"**/{path}", lambda r: r.fulfill(content_type="text/html", body=body))


def open_exercise_page(page, url):
    load_page(page, url)
    page.get_by_role("button", name="Download my answers").wait_for()
