"""Glossary anchors, and the links from each term's first use in a lesson."""

import pytest
import turbohtml
from docutils import nodes

from mlbook_site.contents import get_html_path, is_lesson, list_pages
from mlbook_site.glossary import GLOSSARY_DOCNAME, link_first_uses, parse_term_names

ANCHORS = {
    "Loss": "loss",
    "Log loss": "log-loss",
    "Average precision": "ap",
    "AP": "ap",
    "Example": "example",
}
LESSON_URLS = [get_html_path(name) for name in list_pages() if is_lesson(name)]


def list_links(*children):
    """Link the terms in a section of `children`, and return each link's text and anchor."""
    section = nodes.section("", *children)
    original_text = section.astext()
    link_first_uses(section, ANCHORS, "")
    assert section.astext() == original_text
    return [(link.astext(), link["refuri"]) for link in section.findall(nodes.reference)]


def create_paragraph(*parts):
    children = [nodes.Text(part) if isinstance(part, str) else part for part in parts]
    return nodes.paragraph("", "", *children)


def test_term_line_yields_english_names_only():
    line = "Recall, true positive rate (TPR) · полнота, чувствительность"
    assert parse_term_names(line) == ["Recall", "true positive rate", "TPR"]


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["Losses vary. A loss is a number."], [("Losses", "#loss")]),
        (["The log loss, the log loss, a loss"], [("log loss", "#log-loss"), ("loss", "#loss")]),
        (["The log", "\n", "loss"], [("log\nloss", "#log-loss")]),
        (["ap, AP, then average precision"], [("AP", "#ap")]),
        (["A lossless, loss-making gloss"], []),
    ],
)
def test_only_first_and_longest_whole_word_match_is_linked(parts, expected):
    assert list_links(create_paragraph(*parts)) == expected


def test_ambiguous_name_is_linked_only_in_bold():
    paragraph = create_paragraph("For example, rows are ", nodes.strong("", "examples"))
    assert list_links(paragraph) == [("examples", "#example")]


def test_headings_code_and_cells_are_not_linked():
    code = create_paragraph(nodes.literal("", "loss"))
    cell = nodes.container("", create_paragraph("loss"))
    assert list_links(nodes.title("", "Loss"), code, cell) == []


def read_page(path):
    return turbohtml.parse(path.read_text(encoding="utf-8"))


def test_every_entry_has_unique_anchor_and_lesson_link(site):
    glossary_path = site / f"{GLOSSARY_DOCNAME}.html"
    terms = read_page(glossary_path).select("article dt")
    assert len({term.attr("id") for term in terms}) == len(terms) > 100
    lesson_paths = {(site / url).resolve() for url in LESSON_URLS}
    for term in terms:
        href = term.xpath_one("following-sibling::dd").select("a[href]")[-1].attr("href")
        assert (glossary_path.parent / href.partition("#")[0]).resolve() in lesson_paths, term.text


def test_every_lesson_links_terms_once(site):
    for url in LESSON_URLS:
        hrefs = [link.attr("href") for link in read_page(site / url).select("a.term-link")]
        assert len(set(hrefs)) == len(hrefs) >= 5, url
