"""Collect a lesson's slides from its cell metadata, and render them as a reveal.js page."""

from dataclasses import dataclass, field
from pathlib import Path

import jinja2
from nbformat import NotebookNode

from mlbook_site.contents import get_title
from mlbook_site.prose_numbers import find_prose_numbers
from mlbook_site.slides.parts import SlideError, render_inline, render_part

TEMPLATE_PATH = Path(__file__).with_name("deck.html")
ENTRY_KEYS = {"headline", "notes", "show", "reveal"}


@dataclass(frozen=True)
class Part:
    kind: str
    html: str
    is_fragment: bool


@dataclass
class Slide:
    headline: str
    notes: str = ""
    parts: list[Part] = field(default_factory=list)


def has_slides(notebook: NotebookNode) -> bool:
    return any("slides" in cell.metadata for cell in notebook.cells)


def validate_entry(entry: dict[str, str], is_first: bool) -> None:
    if unknown_keys := entry.keys() - ENTRY_KEYS:
        raise SlideError(f"Unknown keys {sorted(unknown_keys)}; expected {sorted(ENTRY_KEYS)}.")
    if is_first and "headline" not in entry:
        raise SlideError(f"The first slide needs a headline; got {dict(entry)}.")
    for key in ("headline", "notes"):
        if numbers := list(find_prose_numbers(entry.get(key, ""))):
            raise SlideError(
                f"{key} {entry[key]!r} repeats the number {numbers[0]}. "
                "Show the sentence or the output that has it."
            )


def collect_slides(notebook: NotebookNode) -> list[Slide]:
    """Return the slides of an executed notebook. An entry with no headline extends the last."""
    slides: list[Slide] = []
    for cell in notebook.cells:
        for entry in cell.metadata.get("slides", []):
            validate_entry(entry, is_first=not slides)
            if "headline" in entry:
                slides.append(Slide(entry["headline"]))
            slides[-1].notes = f"{slides[-1].notes} {entry.get('notes', '')}".strip()
            slides[-1].parts += [
                Part(*render_part(cell, selector), is_fragment=key == "reveal")
                for key in ("show", "reveal")
                for selector in entry.get(key, [])
            ]
    return slides


def render_deck(notebook: NotebookNode, lesson_url: str) -> str:
    """Return the HTML page of a lesson's deck, for a directory beside `_static`."""
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["markdown"] = render_inline
    template = environment.from_string(TEMPLATE_PATH.read_text("utf-8"))
    return template.render(
        title=get_title(notebook), slides=collect_slides(notebook), lesson_url=lesson_url
    )
