"""Render exercises as HTML that can be read and expanded with no script.

The scripts in runtime/static/page add the editor, the Check button and saved progress.
"""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.writers.html5 import HTML5Translator

from mlbook.exercises import get
from mlbook.exercises.authoring import ChoiceExercise
from mlbook_site.exercises.directives import Overview, Question, Task
from mlbook_site.runtime.fetch import fetch_runtime

# Elements with this class are excluded from the search index.
NO_SEARCH_CLASS = "no-search"
NOTEBOOK_ADVICE = "To have your code checked, download the notebook and run it in Jupyter."


class Tag(nodes.Element):
    """Any HTML element."""


def create_tag(selector: str, *children: nodes.Node | str, **attributes: str) -> Tag:
    """Build an element from a name and classes, such as "p.title". Strings become text."""
    name, *classes = selector.split(".")
    content = (nodes.Text(child) if isinstance(child, str) else child for child in children)
    html = {key.replace("_", "-"): value for key, value in attributes.items()}
    node = Tag(tag=name, classes=classes, html=html)
    node.extend(content)
    return node


def open_tag(writer: HTML5Translator, node: Tag) -> None:
    pairs = {**node["html"], "class": " ".join(node["classes"])}.items()
    # `encode` keeps line breaks, which the writer's own `starttag` would turn into spaces.
    attributes = "".join(f' {key}="{writer.encode(value)}"' for key, value in pairs if value)
    writer.body.append(f"<{node['tag']}{attributes}>")


def close_tag(writer: HTML5Translator, node: Tag) -> None:
    writer.body.append(f"</{node['tag']}>")


def create_details(kind: str, summary: Tag, content: list[nodes.Node], **attributes: str) -> Tag:
    return create_tag(
        f"details.{kind}", summary, create_tag(f"div.{NO_SEARCH_CLASS}", *content), **attributes
    )


def render_task(task: Task) -> Tag:
    exercise, hints = get(task["exercise_id"]), task.get_parts("hint")
    hint_blocks = [
        create_details(
            "hint", create_tag(f"summary.{NO_SEARCH_CLASS}", f"Hint {number} of {len(hints)}"), hint
        )
        for number, hint in enumerate(hints, start=1)
    ]
    solution = create_tag(
        f"summary.{NO_SEARCH_CLASS}",
        "Model answer and rubric" if exercise.kind == "written" else "Worked solution",
    )
    return create_tag(
        f"div.exercise.{'written' if exercise.kind == 'written' else 'checked'}",
        create_tag(
            "p.byline",
            create_tag("span.name", task["label"]),
            " ",
            create_tag("span.summary-line", exercise.summary),
        ),
        *task.get_part("statement"),
        create_tag("div.workspace", *task.get_part("starter")),
        create_tag(
            "div.help",
            *hint_blocks,
            create_details("solution", solution, task.get_part("solution")),
        ),
        id=f"exercise-{exercise.id}",
        data_id=exercise.id,
        data_name=f"{task['label']}, {exercise.title}",
        data_starter=exercise.starter,
    )


def render_option_summary(letter: str, paragraph: nodes.Node) -> Tag:
    """Make an option's line, which is a button, and so cannot hold links."""
    for link in list(paragraph.findall(nodes.reference)):
        link.parent.replace(link, link.children)
    return create_tag(
        "summary",
        create_tag("span.letter", letter),
        " ",
        create_tag("span.text", *paragraph.children),
    )


def render_question(question: Question) -> Tag:
    exercise = get(question["exercise_id"])
    assert isinstance(exercise, ChoiceExercise)
    rows = zip(
        exercise.options_by_letter,
        question.get_parts("option"),
        question.get_parts("why"),
        strict=True,
    )
    options = [
        create_details(
            "option.right" if letter == exercise.letter else "option",
            render_option_summary(letter, text[0]),
            why,
            data_letter=letter,
        )
        for letter, text, why in rows
    ]
    return create_tag(
        "div.question",
        create_tag("p.byline", create_tag("span.name", exercise.title)),
        *question.get_part("statement"),
        *options,
        role="group",
        aria_label=f"Question: {exercise.title}",
        id=f"question-{exercise.id}",
        data_id=exercise.id,
        data_name=f"Question, {exercise.title}",
    )


def render_overview(can_check: bool) -> Tag:
    """The scripts replace the notice with instructions once the editors work."""
    reason = (
        "Checking code on this page needs JavaScript."
        if can_check
        else "This copy of the book was built without the part that runs Python in the page."
    )
    notice = create_tag("p.notice", f"{reason} {NOTEBOOK_ADVICE}")
    return create_tag(
        f"div.overview.{NO_SEARCH_CLASS}", notice, data_python="yes" if can_check else ""
    )


class RenderExercises(SphinxPostTransform):
    default_priority = 60  # After library_links, so that its links can be taken out of options.
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for task in list(self.document.findall(Task)):
            task.parent.replace(task, render_task(task))
        for question in list(self.document.findall(Question)):
            question.parent.replace(question, render_question(question))
        for overview in list(self.document.findall(Overview)):
            overview.parent.replace(overview, render_overview(fetch_runtime() is not None))


def register_nodes(app: Sphinx) -> None:
    app.add_node(Tag, html=(open_tag, close_tag))
    app.add_post_transform(RenderExercises)
