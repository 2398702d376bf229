"""Build some pages of the book, quickly, and take screenshots of them.

    python -m scripts.preview book/2-metrics/roc-auc.ipynb --shots light phone-dark

Every other page is reduced to its headings, so that the menu and the links still work.
"""

import argparse
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import jupytext
import yaml
from playwright.sync_api import Page

from mlbook_site.browser import DESKTOP, PHONE, launch_chromium, load_page, serve_directory
from mlbook_site.build import run_jupyter_book
from mlbook_site.contents import ROOT, get_html_path, list_pages

VIEWS = ["light", "dark", "phone-light", "phone-dark"]
SLICE_HEIGHT = 1500
SLICE_OVERLAP = 70  # Pixels of each slice that the sticky header covers.
HEADING_OR_LABEL = re.compile(r"^(?:#+ .*|\([\w-]+\)=)$", re.MULTILINE)
# A Python comment in a code block looks like a heading.
PYTHON_BLOCK = re.compile(r"^```python$.*?^```$", re.MULTILINE | re.DOTALL)


def extract_outline(page: Path) -> str:
    """Return the headings and labels of a page, which are what other pages link to."""
    try:
        cells = jupytext.read(page).cells
    except (OSError, ValueError):  # The file is missing or malformed.
        cells = []
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return "\n\n".join(HEADING_OR_LABEL.findall(PYTHON_BLOCK.sub("", text))) or f"# {page.stem}"


def write_outline(name: str, source_directory: Path) -> None:
    """Write a stub of the page `name` that has only its headings and labels."""
    target = source_directory / name
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.suffix == ".md":
        target.write_text(extract_outline(ROOT / name), encoding="utf-8")
    else:
        notebook = jupytext.reads(extract_outline(ROOT / name), fmt="md")
        notebook.metadata = {"mystnb": {"execution_mode": "off"}}
        jupytext.write(notebook, target)


def assemble_sources(pages: list[Path], source_directory: Path) -> list[str]:
    """Copy the book with only `pages` in full, and return their relative paths."""
    shutil.copytree(ROOT / "book", source_directory / "book")
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    toc_names = list_pages()
    names = []
    for page in pages:
        is_in_book = page.is_relative_to(ROOT / "book")
        path = page.relative_to(ROOT) if is_in_book else Path("book", "drafts", page.name)
        (source_directory / path).parent.mkdir(exist_ok=True)
        shutil.copy(page, source_directory / path)
        names.append(path.as_posix())
    for name in set(toc_names) - set(names):
        write_outline(name, source_directory)
    if drafts := [{"file": name} for name in names if name not in toc_names]:
        toc["parts"].append({"caption": "Drafts", "chapters": drafts})
    (source_directory / "_toc.yml").write_text(yaml.safe_dump(toc), encoding="utf-8")
    return names


def build_preview(source_directory: Path, output_directory: Path, *, execute: bool) -> None:
    """Build `source_directory` with the book's configuration, and print any warnings."""
    config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    config["execute"]["execute_notebooks"] = "force" if execute else "off"
    config["sphinx"]["local_extensions"] = {"mlbook_site.mathjax": str(ROOT)}
    (source_directory / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    run_jupyter_book(source_directory, "--quiet", "--path-output", output_directory, quiet=True)


def capture_slices(page: Page, stem: Path) -> Iterator[Path]:
    """Save screenshots of `page`, each `SLICE_HEIGHT` pixels high, and yield their paths."""
    height = page.evaluate("document.documentElement.scrollHeight")
    for number, top in enumerate(
        range(0, height - SLICE_OVERLAP, SLICE_HEIGHT - SLICE_OVERLAP), start=1
    ):
        path = Path(f"{stem}-{number:02}.png")
        page.evaluate("top => scrollTo({top, behavior: 'instant'})", top)
        page.screenshot(path=path, animations="disabled")
        yield path


def capture_screenshots(
    names: list[str], views: list[str], output_directory: Path, slider_key: str | None
) -> None:
    """Save screenshots of the built pages in the `shots` subdirectory, and print their paths."""
    with serve_directory(output_directory / "_build" / "html") as url, launch_chromium() as browser:
        for view in views:
            viewport = PHONE if view.startswith("phone") else DESKTOP
            page = browser.new_page(
                viewport={"width": viewport["width"], "height": SLICE_HEIGHT},
                color_scheme="dark" if view.endswith("dark") else "light",
            )
            for name in names:
                load_page(page, url + get_html_path(name))
                if slider_key:
                    for slider in page.locator("article input[type=range]").all():
                        slider.press(slider_key)
                stem = "-".join([*Path(name).with_suffix("").parts[1:], view])
                print(*capture_slices(page, output_directory / "shots" / stem), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("pages", nargs="+", type=Path, help=".ipynb or .md files")
    parser.add_argument("--out", type=Path, help="where to build (default: a temporary directory)")
    parser.add_argument("--shots", nargs="+", choices=VIEWS, default=[], help="take screenshots")
    parser.add_argument("--sliders", choices=["Home", "End"], help="press this key on each slider")
    parser.add_argument("--no-run", action="store_true", help="show the stored outputs")
    options = parser.parse_args()
    if missing := [str(page) for page in options.pages if not page.is_file()]:
        parser.error(f"no such page: {', '.join(missing)}")

    output_directory = (
        options.out or Path(tempfile.mkdtemp(prefix="mlbook-"))
    ).resolve() / "preview"
    shutil.rmtree(output_directory, ignore_errors=True)
    names = assemble_sources(
        [page.resolve() for page in options.pages], output_directory / "source"
    )
    build_preview(output_directory / "source", output_directory, execute=not options.no_run)
    print(*(output_directory / "_build" / "html" / get_html_path(name) for name in names), sep="\n")
    if options.shots:
        capture_screenshots(names, options.shots, output_directory, options.sliders)
