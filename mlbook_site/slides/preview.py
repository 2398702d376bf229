"""Build the decks of some lessons, report slides that overflow, and write contact sheets."""

import argparse
import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, ViewportSize

from mlbook_site.browser import launch_chromium
from mlbook_site.contents import ROOT
from mlbook_site.figures import ASSET_DIRECTORY
from mlbook_site.mathjax import copy_mathjax
from mlbook_site.notebooks import prepare_notebook
from mlbook_site.runtime.fetch import fetch_runtime
from mlbook_site.slides import copy_deck_assets, get_deck_path
from mlbook_site.slides.deck import render_deck
from mlbook_site.slides.parts import SlideError

SLIDE_SIZE = ViewportSize(width=1280, height=720)
THUMBNAIL_SIZE = (640, 360)
SHEET_COLUMN_COUNT = 3
SHEET_GAP = 6

FIND_OVERFLOW = """() => Reveal.getSlides().flatMap((slide, index) => {
  Reveal.slide(index);
  const boxes = [...slide.querySelectorAll(".slide-layout, .slide-body, .mlbook-table")];
  const excess = Math.max(...boxes.flatMap((box) =>
    [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth]));
  const headline = slide.querySelector("h1, h2").textContent;
  return excess > 2 ? [`slide ${index + 1} overflows by ${excess} px: ${headline}`] : [];
})"""


def load_deck(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_function("window.Reveal?.isReady?.()")
    page.evaluate("document.fonts.ready.then(() => {})")


def find_overflowing_slides(page: Page) -> list[str]:
    """Describe each slide of the loaded deck whose content does not fit."""
    return list(page.evaluate(FIND_OVERFLOW))


def write_contact_sheet(page: Page, path: Path) -> None:
    """Save one image of all slides of the loaded deck, with their fragments shown."""
    page.add_style_tag(content=".reveal .fragment { transition: none !important }")
    slide_count = page.evaluate("Reveal.getTotalSlides()")
    width, height = (length + SHEET_GAP for length in THUMBNAIL_SIZE)
    row_count = -(-slide_count // SHEET_COLUMN_COUNT)
    sheet = Image.new("RGB", (SHEET_COLUMN_COUNT * width, row_count * height), "grey")
    for index in range(slide_count):
        page.evaluate("index => { Reveal.slide(index); while (Reveal.nextFragment()); }", index)
        thumbnail = Image.open(io.BytesIO(page.screenshot(type="jpeg"))).resize(THUMBNAIL_SIZE)
        row, column = divmod(index, SHEET_COLUMN_COUNT)
        sheet.paste(thumbnail, (column * width, row * height))
    sheet.save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, default=ROOT / "_build" / "slide-preview")
    options = parser.parse_args()
    if (runtime_directory := fetch_runtime()) is None:
        parser.error("npm was not found, and reveal.js comes from npm.")
    site = options.out.resolve()
    copy_deck_assets(runtime_directory, site)
    copy_mathjax(site)
    for source in (ROOT / "book" / "_static", ASSET_DIRECTORY):
        shutil.copytree(source, site / "_static", dirs_exist_ok=True)
    for path in options.notebooks:
        try:
            html = render_deck(prepare_notebook(path), "#")
        except SlideError as error:
            raise SystemExit(f"{path}: {error}") from None
        (site / get_deck_path(path)).write_text(html, encoding="utf-8")
    with launch_chromium() as browser:
        page = browser.new_page(viewport=SLIDE_SIZE)
        for path in options.notebooks:
            load_deck(page, (site / get_deck_path(path)).as_uri())
            sheet_path = site / f"{path.stem}.png"
            write_contact_sheet(page, sheet_path)
            print(f"{sheet_path}: {page.evaluate('Reveal.getTotalSlides()')} slides")
            for problem in find_overflowing_slides(page):
                print(f"  {problem}")
