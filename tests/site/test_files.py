"""Static checks of the built files: links, figures, page size, downloads and licences."""

import zipfile
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
import turbohtml

from mlbook_site.browser import measure_page_weight
from mlbook_site.contents import PDF, ROOT, get_html_path, list_pages
from mlbook_site.licences import LICENCES_PAGE
from mlbook_site.slides import ARCHIVE_NAME

NOTEBOOKS = [name for name in list_pages() if name.endswith(".ipynb")]


@pytest.fixture(scope="module")
def pages(site):
    paths = [path.resolve() for path in site.rglob("*.html") if "_static" not in path.parts]
    return {path: turbohtml.parse(path.read_text(encoding="utf-8")) for path in paths}


@pytest.fixture(scope="module")
def figures(pages):
    """The figures of the book's pages. A deck repeats them without their captions."""
    book_pages = [page for path, page in pages.items() if path.parent.name != "slides"]
    return [figure for page in book_pages for figure in page.select("figure.mlbook-figure")]


def test_every_source_file_is_in_toc():
    sources = [path for suffix in ("md", "ipynb") for path in ROOT.glob(f"book/**/*.{suffix}")]
    names = {path.relative_to(ROOT).as_posix() for path in sources}
    assert {name for name in names if "/." not in name and "/_" not in name} == set(list_pages())


def test_no_internal_link_is_broken(pages, site):
    ids = {
        path: {tag.attrs["id"] for tag in page.select("[id]")} | {""}
        for path, page in pages.items()
    }
    broken_links = []
    for path, page in pages.items():
        for href in {link.attrs["href"] for link in page.select("a[href]")}:
            parts = urlsplit(href)
            if parts.scheme:
                continue
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            exists = target.is_file() and target.is_relative_to(site.resolve())
            if not exists or unquote(parts.fragment) not in ids.get(target, {""}):
                broken_links.append(f"{path.name}: {href}")
    assert broken_links == []


def test_figure_and_slider_counts_meet_minimum(figures):
    assert len(figures) >= 40
    assert sum(figure.select_one("mlbook-slider") is not None for figure in figures) >= 12


def test_every_figure_has_caption_and_unique_alt_text(figures):
    texts = [figure.select_one("[role=img]").attrs["aria-label"] for figure in figures]
    for figure, alt in zip(figures, texts, strict=True):
        caption = figure.select_one("figcaption .caption-text")
        assert caption is not None, alt
        assert len(alt.split()) >= 8, alt
        assert alt != caption.text
    assert len(set(texts)) == len(texts)


def test_outputs_contain_no_raw_image_or_error(pages):
    selector = ".cell_output img, .cell_output .stderr, .cell_output .traceback"
    assert [path.name for path, page in pages.items() if page.select(selector)] == []


def test_no_page_is_over_400_kilobytes(site):
    weights = {name: measure_page_weight(site / get_html_path(name)) for name in list_pages()}
    assert {name: weight for name, weight in weights.items() if weight > 400_000} == {}


def test_every_notebook_can_be_downloaded_without_check_cells(pages, site):
    for name in NOTEBOOKS:
        path = (site / get_html_path(name)).resolve()
        link = pages[path].select_one(".launch .notebook-link")
        download = nbformat.read(path.parent / link.attrs["href"], 4)
        original = nbformat.read(ROOT / name, 4)
        expected = [c.id for c in original.cells if "remove-cell" not in c.metadata.get("tags", ())]
        assert [cell.id for cell in download.cells if cell.id != "install"] == expected


def test_front_page_links_to_pdf_if_built(pages, site):
    front_page = pages[(site / "book" / "intro.html").resolve()]
    assert bool(front_page.select("a[href$='mlbook.pdf']")) == PDF.exists()


def test_every_page_and_deck_links_to_licences(pages, site):
    paths = [*(site / get_html_path(name) for name in list_pages()), *site.glob("slides/*.html")]
    selector = f"a[href$='{LICENCES_PAGE}']"
    assert [path.name for path in paths if not pages[path.resolve()].select(selector)] == []


def test_licences_page_has_text_for_each_component(runtime, pages, site):
    page = pages[(site / LICENCES_PAGE).resolve()]
    texts = {
        entry.select_one("summary").text: entry.select_one("pre").text
        for entry in page.select("details")
    }
    for name, expected in [
        ("MathJax", "Apache License"),
        ("CPython", "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2"),
        ("Pyodide", "Mozilla Public License Version 2.0"),
        ("numpy", "NumPy Developers"),
        ("CodeMirror, Lezer and reveal.js", "Marijn Haverbeke"),
        ("CodeMirror, Lezer and reveal.js", "Hakim El Hattab"),
        ("Pagefind", "Permission is hereby granted"),
        ("sphinx-book-theme", "Redistribution and use"),
        ("pydata-sphinx-theme", "Redistribution and use"),
        ("Bootstrap", "Permission is hereby granted"),
        ("Font Awesome", "Fonticons"),
        ("Fonts", "SIL OPEN FONT LICENSE"),
        ("The credit data set", "modeldata authors"),
    ]:
        assert expected in texts[name], name


def test_slide_archive_contains_licences(runtime, site):
    with zipfile.ZipFile(site / ARCHIVE_NAME) as archive:
        assert archive.read(LICENCES_PAGE) == (site / LICENCES_PAGE).read_bytes()
