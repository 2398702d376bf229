"""Render exercises for LaTeX, with their hints and solutions in a final chapter."""

from collections import defaultdict

from docutils import nodes
from sphinx.application import Sphinx

from mlbook.exercises import get
from mlbook.exercises.authoring import ChoiceExercise
from mlbook_site.exercises.directives import Item, Overview, Question, Task
from mlbook_site.latex import (
    MAX_UNBROKEN_LINE_COUNT,
    create_chapter,
    create_raw_latex,
    estimate_line_count,
    prevent_page_break,
    reserve_vertical_space,
)

OVERVIEW = (
    "The questions that close a lesson are not repeated here. Hints and worked solutions are at "
    "the back of the book. In the web edition you can type an answer and have it checked."
)


def create_label(name: str) -> nodes.raw:
    return nodes.raw("", rf"\phantomsection\label{{{name}}}", format="latex")


def create_page_reference(name: str) -> nodes.raw:
    return nodes.raw("", rf"\hyperref[{name}]{{page~\pageref*{{{name}}}}}", format="latex")


def format_title(item: Item) -> str:
    return f"{item['label']}. {get(item['exercise_id']).title}"


def create_heading(item: Item, label_kind: str, prefix: str, target_kind: str) -> list[nodes.Node]:
    """Return the title, a label and a page reference. Each kind is "exercise" or "solution"."""
    key = item["exercise_id"]
    reference = create_page_reference(f"{target_kind}:{key}")
    emphasis = nodes.emphasis("", "", nodes.Text(f"{prefix} "), reference)
    line = nodes.paragraph("", "", create_label(f"{label_kind}:{key}"), emphasis)
    return [nodes.rubric("", format_title(item)), line, create_raw_latex(r"\nopagebreak")]


def create_lettered_list(items: list[list[nodes.Node]]) -> nodes.enumerated_list:
    entries = (nodes.list_item("", *item) for item in items)
    return nodes.enumerated_list("", *entries, enumtype="loweralpha", prefix="(", suffix=")")


def render_statement(item: Item) -> list[nodes.Node]:
    key = item["exercise_id"]
    if isinstance(item, Task):
        prefix, body = f"{get(key).summary} · {key} · solution on", item.get_part("starter")
    else:
        prefix, body = f"{key} · answer on", [create_lettered_list(item.get_parts("option"))]
    return [
        *create_heading(item, "exercise", prefix, "solution"),
        *item.get_part("statement"),
        *body,
    ]


def render_solution(item: Item) -> list[nodes.Node]:
    exercise = get(item["exercise_id"])
    content = create_heading(item, "solution", "From", "exercise")
    if isinstance(exercise, ChoiceExercise):
        answer = nodes.paragraph("", f"The answer is ({exercise.letter}).")
        return [*content, answer, create_lettered_list(item.get_parts("why"))]
    for number, hint in enumerate(item.get_parts("hint"), start=1):
        content += prepend_label(f"Hint {number}.", hint)
    return [
        *content,
        reserve_vertical_space(MAX_UNBROKEN_LINE_COUNT + 4),
        *prepend_label("Solution.", item.get_part("solution")),
    ]


def prepend_label(label: str, content: list[nodes.Node]) -> list[nodes.Node]:
    """Prepend `label` in bold: inline if `content` starts with a paragraph, else above it."""
    first, *rest = content
    if isinstance(first, nodes.paragraph):
        merged = nodes.paragraph("", "", nodes.strong("", label), nodes.Text(" "), *first.children)
        return [merged, *rest]
    return [nodes.paragraph("", "", nodes.strong("", label)), *content]


def remove_question(question: Item) -> None:
    """Remove a duplicate `question`, and its section if only the heading remains."""
    section = question.parent
    section.remove(question)
    if isinstance(section, nodes.section) and len(section) == 1:
        section.parent.remove(section)


def render_exercises(app: Sphinx, book: nodes.document, docname: str) -> None:
    if app.builder.format != "latex":
        return
    for overview in list(book.findall(Overview)):
        overview.parent.replace(overview, nodes.paragraph("", OVERVIEW))
    chapters: defaultdict[str, dict[str, Item]] = defaultdict(dict)
    for item in list(book.findall(Item)):
        number = get(item["exercise_id"]).chapter.partition("-")[0]
        printed = chapters[number]
        if item["exercise_id"] in printed:
            remove_question(item)
            continue
        printed[item["exercise_id"]] = item
        if isinstance(item, Task):
            # The numbered heading takes the place of the section, which holds only this exercise.
            section = item.parent
            section.parent.replace(
                section, [nodes.target(ids=section["ids"]), *render_statement(item)]
            )
        else:
            count = sum(isinstance(other, Question) for other in printed.values())
            item["label"] = f"Question {number}.{count}"
            content = render_statement(item)
            # An option on the next page would be missed.
            prevent_page_break(item, estimate_line_count(*content) + 2)
            item.parent.replace(item, content)
    if chapters:
        book += create_chapter(
            "Solutions", *(render_chapter_solutions(*entry) for entry in sorted(chapters.items()))
        )


def render_chapter_solutions(number: str, items: dict[str, Item]) -> nodes.section:
    tasks_first = sorted(items.values(), key=lambda item: isinstance(item, Question))
    return create_chapter(
        f"Chapter {number}", *(node for item in tasks_first for node in render_solution(item))
    )
