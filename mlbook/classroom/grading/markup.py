"""Render text as HTML. Only an exercise's author's text is treated as Markdown or LaTeX."""

import re
from functools import cache

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from mlbook.classroom.grading.results import ExerciseRecord

CODE_OR_MATH_PATTERN = re.compile(r"(```.*?```|`[^`]+`)|(\$\$?)([^$]+)\2", re.DOTALL)
FORMULA_PLACEHOLDER = "\ue000"  # a private-use character, which Markdown leaves alone
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@cache
def render_markdown(text: str, *, inline: bool = False) -> Markup:
    """Render an author's Markdown, with its LaTeX as MathML."""
    formulas = []

    def extract_formula(match: re.Match[str]) -> str:
        if match[1]:
            return match[1]
        try:
            formulas.append(convert(match[3], display="block" if match[2] == "$$" else "inline"))
        except Exception:  # latex2mathml has no common base class for its errors.
            formulas.append(escape(match[0]))
        return FORMULA_PLACEHOLDER

    source = CODE_OR_MATH_PATTERN.sub(extract_formula, text.replace(FORMULA_PLACEHOLDER, ""))
    html = MARKDOWN.renderInline(source) if inline else MARKDOWN.render(source)
    return Markup(re.sub(FORMULA_PLACEHOLDER, lambda _: formulas.pop(0), html))


def render_message(text: str, exercise: ExerciseRecord) -> Markup:
    """Render the checker's message. It may quote a student, so only `code` is marked up."""
    if text in exercise.option_messages:
        return render_markdown(text, inline=True)
    parts = re.split(r"`([^`]+)`", text)
    parts[1::2] = map(Markup("<code>{}</code>").format, parts[1::2])
    return Markup().join(parts)
