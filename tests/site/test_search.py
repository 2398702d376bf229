"""The search page: ranking, section links, and what the index excludes."""

import gzip
import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from mlbook_site.browser import load_page
from mlbook_site.contents import get_html_path, list_pages
from mlbook_site.search.index import INDEX_DIRECTORY, build_search_index
from tests.site.exercise_page import TIMEOUT_MS

LESSON_BY_QUERY = {
    "confusion matrix": "confusion-matrix",
    "false positive": "confusion-matrix",
    "type I error": "confusion-matrix",
    "sensitivity": "precision-recall",
    "PPV": "precision-recall",
    "F1 score": "precision-recall",
    "specificity": "precision-recall",
    "AUC": "roc-auc",
    "ROC curve": "roc-auc",
    "calibration": "thresholds-and-calibration",
    "bootstrap": "comparing-models",
    "MSE": "loss-and-cost",
    "loss function": "loss-and-cost",
    "gradient descent": "gradient-descent",
    "learning rate": "gradient-descent",
    "epoch": "sgd",
    "linear regression": "simple-linear-regression",
    "least squares": "simple-linear-regression",
    "dummy variable": "multiple-regression",
    "multicollinearity": "interpreting-coefficients",
    "p-value": "standard-errors",
    "sigmoid": "logistic-regression",
    "odds ratio": "odds-ratios",
    "softmax": "softmax",
    "what is overfitting": "overfitting",
    "k-fold": "cross-validation",
    "L2": "regularisation",
    "regularization": "regularisation",
    "oversampling": "imbalanced-classes",
    "missing values": "real-tables",
}


def submit_query(page, query):
    """Search for `query` on the open search page, and return the URL of each listed page."""
    field = page.locator(".bd-search-container input")
    field.fill(query)
    field.press("Enter")
    expect(page.locator("#search-status")).to_contain_text(f"“{query}”", timeout=TIMEOUT_MS)
    return page.locator("#search-groups h3 a").evaluate_all("links => links.map((a) => a.href)")


def find_rank(urls, lesson):
    """Return the 1-based rank of `lesson` among `urls`, or None if it is absent."""
    filenames = [urlsplit(url).path.rpartition("/")[2] for url in urls]
    return filenames.index(f"{lesson}.html") + 1 if f"{lesson}.html" in filenames else None


def read_fragments(site):
    """Return Pagefind's record of each page, which holds the text that excerpts come from."""
    paths = (site / INDEX_DIRECTORY / "fragment").iterdir()
    records = [gzip.decompress(path.read_bytes()).removeprefix(b"pagefind_dcd") for path in paths]
    return {fragment["url"].lstrip("/"): fragment for fragment in map(json.loads, records)}


def test_lesson_ranks_in_top_three_for_all_queries_and_first_for_25(tab, site_url):
    load_page(tab, site_url + "search.html")
    ranks = {
        query: find_rank(submit_query(tab, query), lesson)
        for query, lesson in LESSON_BY_QUERY.items()
    }
    lower_ranks = {query: rank for query, rank in ranks.items() if rank != 1}
    assert set(lower_ranks.values()) <= {2, 3}, lower_ranks
    assert len(ranks) - len(lower_ranks) >= 25, lower_ranks


@pytest.mark.parametrize("trigger", ["button", "shortcut"])
def test_theme_dialog_leads_to_matching_section(tab, site_url, trigger):
    load_page(tab, site_url + "book/reference/library.html")
    if trigger == "button":
        tab.locator("button.search-button-field:visible").click()
    else:
        tab.keyboard.press("ControlOrMeta+k")
    tab.keyboard.type("momentum")
    tab.keyboard.press("Enter")
    link = tab.locator("#search-groups h3 a").first
    expect(link).to_be_visible(timeout=TIMEOUT_MS)
    assert link.evaluate("a => a.href").startswith(f"{site_url}book/3-ml-internals/sgd.html#moment")


@pytest.mark.all_browsers
def test_query_without_results_is_reported_as_text(tab, site_url):
    load_page(tab, site_url + "search.html")
    assert submit_query(tab, "<b>ωωω</b> ъъъ") == []
    expect(tab.locator("#search-status")).to_have_text("No pages for “<b>ωωω</b> ъъъ”.")


def test_index_contains_exactly_the_toc_pages_and_no_solution(site):
    fragments = read_fragments(site)
    assert set(fragments) == set(map(get_html_path, list_pages()))
    content = fragments["book/2-metrics/exercises.html"]["content"]
    assert "def precision" in content
    assert "Hint 1 of" not in content
    anchors = fragments["book/3-ml-internals/sgd.html"]["anchors"]
    assert "what-to-remember" in {anchor["id"] for anchor in anchors}


def test_no_search_elements_are_excluded_and_synonyms_are_added(tmp_path):
    pages = {
        "book/1-a/lesson.html": """<section id="top"><h1>Lesson</h1>
            <section id="rates"><h2>Rates</h2><p>Recall is visible.</p>
            <div class="no-search"><p>solutiontext</p></div>
            <details class="option"><summary>distractor</summary></details></section></section>""",
        "book/reference/glossary.html": """<h1>Glossary</h1><dl>
            <dt id="term-recall">Recall, sensitivity · полнота</dt>
            <dd>A rate. See <a href="../1-a/lesson.html">Lesson</a>.</dd></dl>""",
    }
    for url, markup in pages.items():
        (tmp_path / url).parent.mkdir(parents=True)
        (tmp_path / url).write_text(f"<article>{markup}</article>", encoding="utf-8")
    build_search_index(tmp_path, ["book/1-a/lesson.ipynb", "book/reference/glossary.md"])
    content = read_fragments(tmp_path)["book/1-a/lesson.html"]["content"]
    assert content == "Lesson. Rates. Recall, sensitivity: A rate. Recall is visible."
