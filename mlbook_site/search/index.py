"""Reduce each built page to its searchable text, and index the result with Pagefind."""

import posixpath
import re
import shutil
import subprocess
import sys
import tempfile
from html import escape
from pathlib import Path

import turbohtml
from sphinx.errors import SphinxError
from turbohtml import Element

from mlbook_site.contents import get_html_path, is_lesson
from mlbook_site.exercises.html_exercises import NO_SEARCH_CLASS
from mlbook_site.glossary import GLOSSARY_DOCNAME, compile_name_pattern, parse_term_names

INDEX_DIRECTORY = "_static/pagefind"
# An option of a question may be a false statement, which must not become an excerpt.
EXCLUDED_SELECTOR = (
    f".{NO_SEARCH_CLASS}, .option, details.hide, .launch, .headerlink, .viewcode-link, "
    ".toctree-wrapper, .cell_output .output, .caption-number, div.math, script, style"
)
UNUSED_BUNDLE_PATTERNS = ["pagefind*-ui.*", "pagefind-highlight.js"]
# Pagefind's weights run from 0 to 10. Body text has 1, and the page title 7.
TERM_WEIGHT = "7"
CODE_WEIGHT = "0.5"
# A lesson puts a term in bold where it defines it.
MATCH_WEIGHT_BY_SELECTOR = {":is(p, ul, ol) strong": 20, ":is(h1, h2)": 10, "p": 1}


def read_article(path: Path) -> Element:
    """Parse the article of the built page at `path`, without the text that is not searched."""
    (article,) = turbohtml.parse(path.read_text(encoding="utf-8")).select("article")
    for element in article.select(EXCLUDED_SELECTOR):
        element.extract()
    for formula in article.select("span.math"):
        source = formula.text.removeprefix(r"\(").removesuffix(r"\)")
        formula.set_text("…" if re.search(r"[\\{]", source) else source)
    for code in article.select("pre"):
        code.attrs["data-pagefind-weight"] = CODE_WEIGHT
    return article


def find_term_section(lesson: Element, names: list[str], fragment: str) -> Element:
    """Return the section with the id `fragment`, else the likeliest to define `names`."""
    if fragment and (linked_sections := lesson.select(f'section[id="{fragment}"]')):
        return linked_sections[0]
    pattern = compile_name_pattern(names)

    def score_section(section: Element) -> int:
        return sum(
            weight * len(pattern.findall(element.text.replace("\n", " ")))
            for selector, weight in MATCH_WEIGHT_BY_SELECTOR.items()
            for element in section.select(f":scope > {selector}")
        )

    return max(lesson.select("section:has(> h1, > h2)"), key=score_section)


def add_definitions(glossary: Element, lessons: dict[str, Element]) -> None:
    """Copy each glossary entry into the lesson that it links to last, so that synonyms match."""
    terms, definitions = glossary.select("dt[id]:has(+ dd)"), glossary.select("dt[id] + dd")
    for term, definition in zip(terms, definitions, strict=True):
        if not (links := definition.select("a[href]")):
            continue
        href, _, fragment = str(links[-1].attrs["href"]).partition("#")
        url = posixpath.normpath(posixpath.join(posixpath.dirname(GLOSSARY_DOCNAME), href))
        if (lesson := lessons.get(url)) is None:
            continue
        names = parse_term_names(term.text)
        label = f'<b data-pagefind-weight="{TERM_WEIGHT}">{escape(", ".join(names))}:</b>'
        text = " ".join(definition.text.split())
        filters = "".join(  # search.js ranks the lesson first for exactly these queries.
            f'<span data-pagefind-filter="term:{escape(name.lower())}"></span>' for name in names
        )
        entry = f"<div>{label} {escape(text.rpartition(' See ')[0] or text)}{filters}</div>"
        heading = find_term_section(lesson, names, fragment).select("h1, h2, h3, h4")[0]
        heading.insert_adjacent_html("afterend", entry)


def add_heading_ids(article: Element) -> None:
    """Put ids on headings, at which Pagefind splits a page. Sphinx puts them on sections."""
    for section in article.select("section[id]:has(> h2, > h3, > h4)"):
        section.select("h2, h3, h4")[0].attrs["id"] = section.attrs["id"]
        del section.attrs["id"]
    for term in article.select("dt[id]"):  # An entry of the glossary or the library reference.
        title = escape((term.select(".sig-name") or [term])[0].text)
        anchor = escape(str(term.attrs["id"]))
        term.insert_adjacent_html("afterend", f'<h4 id="{anchor}">{title}</h4>')
        term.extract()


def run_pagefind(source_directory: Path, output_directory: Path) -> None:
    shutil.rmtree(output_directory, ignore_errors=True)
    arguments = ["--site", str(source_directory), "--output-path", str(output_directory)]
    process = subprocess.run(
        [sys.executable, "-m", "pagefind", *arguments],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if process.returncode:
        raise SphinxError(f"Pagefind exited with code {process.returncode}:\n{process.stderr}")
    for pattern in UNUSED_BUNDLE_PATTERNS:
        for path in output_directory.glob(pattern):
            path.unlink()


def build_search_index(site: Path, source_names: list[str]) -> None:
    """Index the pages of `site` that were built from the source files `source_names`."""
    articles = {url: read_article(site / url) for url in map(get_html_path, source_names)}
    lessons = {url: articles[url] for url in map(get_html_path, filter(is_lesson, source_names))}
    if (glossary := articles.get(f"{GLOSSARY_DOCNAME}.html")) is not None:
        add_definitions(glossary, lessons)
    with tempfile.TemporaryDirectory() as directory:
        for url, article in articles.items():
            add_heading_ids(article)
            kind = "lesson" if url in lessons else "other"
            body = f'<body data-pagefind-filter="kind:{kind}">{article.html}</body>'
            path = Path(directory, url)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f'<html lang="en">{body}</html>', encoding="utf-8")
        run_pagefind(Path(directory), site / INDEX_DIRECTORY)
