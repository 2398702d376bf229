"""Render the parts of a lesson that a slide can name, such as "figure" or "formula:2"."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import formatters, highlight, lexers  # type: ignore[import-untyped]

from mlbook.exercises import get
from mlbook.exercises.authoring import ChoiceExercise
from mlbook_site.figures import FIGURE_CLASSES

BLOCK_TYPES = {
    "formula": {"math_block"},
    "table": {"table"},
    "list": {"bullet_list", "ordered_list"},
    "box": {"colon_fence"},
}
DIRECTIVE_OPTION = re.compile(r"^:\w+:.*\n", re.MULTILINE)
SENTENCE_BOUNDARY = re.compile(r"(?:(?<=[.?!])|(?<=[.?!]\*\*)|(?<=[.?!][\")]))\s+(?=[^a-z\s])")


class SlideError(ValueError):
    """The `slides` metadata of a cell is invalid."""


def render_math(tex: str, options: dict[str, Any]) -> str:
    return escape(rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)")


MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .use(colon_fence_plugin)
    .use(dollarmath_plugin, renderer=render_math)
)
for rule in ("link_open", "link_close"):  # A slide shows only the text of a link.
    MARKDOWN.add_render_rule(rule, lambda *arguments: "")


def render_markdown(text: str) -> str:
    return str(MARKDOWN.render(text))


def render_inline(text: str) -> str:
    return str(MARKDOWN.renderInline(text))


def iterate_blocks(markdown: str) -> Iterator[tuple[str, str]]:
    """Yield the type and the source of every block, including those inside admonitions."""
    lines = markdown.splitlines()
    for node in SyntaxTreeNode(MARKDOWN.parse(markdown)).walk(include_self=False):
        if node.type == "colon_fence":
            body = DIRECTIVE_OPTION.sub("", node.content)
            yield node.type, body
            yield from iterate_blocks(body)
        elif node.type == "paragraph":
            yield node.type, node.children[0].content
        elif node.map:
            yield node.type, "\n".join(lines[slice(*node.map)])


def select_markdown(source: str, kind: str, argument: str) -> list[str]:
    """Return the source of the block or sentence that `kind:argument` names, if there is one."""
    blocks = list(iterate_blocks(source))
    if kind in BLOCK_TYPES:
        index = int(argument or 1) - 1
        return [text for name, text in blocks if name in BLOCK_TYPES[kind]][index : index + 1]
    texts = [" ".join(text.split()) for name, text in blocks if name == "paragraph"]
    if kind == "sentence":
        texts = [sentence for text in texts for sentence in SENTENCE_BOUNDARY.split(text)]
    matches = [text for text in texts if text.replace("**", "").startswith(argument.strip())]
    # A sentence may open or close a bold span that continues in its neighbour.
    return [text.replace("**", "") if text.count("**") % 2 else text for text in matches[:1]]


def render_code(source: str) -> str:
    return str(highlight(source, lexers.PythonLexer(), formatters.HtmlFormatter()))


def render_outputs(cell: NotebookNode, *, figures: bool) -> Iterator[str]:
    """Yield the HTML of the cell's figures, or of its other outputs."""
    for output in cell.outputs:
        data = output.get("data", {})
        if ("mlbook" in output.get("metadata", {})) != figures:
            continue
        if figures:
            yield f'<figure class="{" ".join(FIGURE_CLASSES)}">{data["text/html"]}</figure>'
        elif "text/markdown" in data:  # From `show_source`.
            yield render_code(data["text/plain"])
        elif "text/html" in data:
            yield data["text/html"]
        else:
            text = output.get("text") or data["text/plain"]
            yield f'<pre class="output">{escape(text.rstrip())}</pre>'


def render_question(exercise_id: str) -> str:
    """Return a multiple-choice question whose answer is a reveal.js fragment."""
    exercise = get(exercise_id)
    if not isinstance(exercise, ChoiceExercise):
        raise SlideError(f"question:{exercise_id} is not a multiple-choice question.")
    options = "".join(f"<li>{render_inline(option.text)}</li>" for option in exercise.options)
    reason = render_inline(exercise.options_by_letter[exercise.letter].why)
    return (
        f'{render_markdown(exercise.statement)}<ol type="a">{options}</ol>'
        f'<p class="fragment answer"><strong>({exercise.letter})</strong> {reason}</p>'
    )


def render_part(cell: NotebookNode, selector: str) -> tuple[str, str]:
    """Return the kind and the HTML of the part of `cell` that `selector` names."""
    kind, _, argument = selector.partition(":")
    is_code = cell.cell_type == "code"
    html = ""
    if kind == "question":
        html = render_question(argument.strip())
    elif is_code and kind == "code":
        html = render_code(cell.source)
    elif is_code and kind in ("figure", "output"):
        html = "".join(render_outputs(cell, figures=kind == "figure"))
    elif not is_code and kind in (*BLOCK_TYPES, "sentence", "paragraph"):
        html = "".join(map(render_markdown, select_markdown(cell.source, kind, argument)))
    if not html:
        raise SlideError(f"The cell that starts {cell.source[:50]!r} has no part {selector!r}.")
    return kind, html
