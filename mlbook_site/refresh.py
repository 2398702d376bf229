"""Execute notebooks and rewrite their stored outputs. A second run changes nothing."""

import argparse
import base64
import hashlib
import io
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_output
from PIL import Image

from mlbook_site.contents import ROOT
from mlbook_site.execution import CellError, execute_notebook
from mlbook_site.prose_numbers import describe_unchecked_numbers

NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
# Metadata that an editor or a kernel adds, and the author did not write.
TRANSIENT_KEYS = ("jupytext", "widgets", "execution", "collapsed", "scrolled", "jupyter", "trusted")
COLLAPSED_TAGS = {"hide-input", "hide-cell", "remove-input", "remove-cell"}
MAX_HTML_CHARACTERS = 20_000


def normalize_notebook(notebook: NotebookNode) -> None:
    """Reduce an executed notebook to what is committed."""
    notebook.nbformat_minor = 5
    notebook.metadata = drop_transient_keys(notebook.metadata) | NOTEBOOK_METADATA
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    digest_counts: Counter[str] = Counter()
    for cell in notebook.cells:
        digest = hashlib.sha256(cell.source.encode()).hexdigest()[:8]
        cell.id = f"{digest}-{digest_counts[digest]}" if digest_counts[digest] else digest
        digest_counts[digest] += 1
        cell.metadata = drop_transient_keys(cell.metadata)
        if COLLAPSED_TAGS & set(cell.metadata.get("tags", ())):
            cell.metadata["jupyter"] = {"source_hidden": True}
        if cell.cell_type == "code":
            cell.outputs = [stored for output in cell.outputs for stored in reduce_output(output)]


def drop_transient_keys(metadata: NotebookNode) -> dict[str, Any]:
    return {key: value for key, value in metadata.items() if key not in TRANSIENT_KEYS}


def reduce_output(output: NotebookNode) -> list[NotebookNode]:
    """Return the outputs to store: for a figure, a small PNG and then its caption."""
    data = output.get("data", {})
    figure = output.get("metadata", {}).get("mlbook")
    markup = data.get("text/html", "")
    if figure or len(markup) > MAX_HTML_CHARACTERS or "<script" in markup:
        data.pop("text/html", None)
    if not figure:
        return [output]
    del figure["body_span"]
    data["image/png"] = shrink_png(data["image/png"])
    caption = f"<p><em>{escape(figure['caption'])}</em></p>"
    if figure["line"]:
        caption = f"<p>{escape(figure['line'])} (Run the cell to move this figure.)</p>{caption}"
    return [output, new_output("display_data", {"text/html": caption})]


def shrink_png(encoded: str) -> str:
    """Halve the resolution of a base64 PNG, and quantise it to a palette."""
    image = Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB").reduce(2)
    buffer = io.BytesIO()
    palette = image.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    palette.save(buffer, "png", optimize=True)
    return base64.b64encode(buffer.getvalue()).decode()


def refresh_notebook(path: Path) -> bool:
    """Execute one notebook and store its outputs. Return whether the file changed."""
    old_text = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(old_text, as_version=4)
    execute_notebook(notebook)
    normalize_notebook(notebook)
    new_text: str = nbformat.writes(notebook) + "\n"
    if new_text != old_text:
        path.write_text(new_text, encoding="utf-8", newline="\n")
    return new_text != old_text


def refresh_and_report(path: Path) -> bool:
    """Refresh one notebook and print the outcome. Return whether it has no error."""
    try:
        print(f"{'rewritten' if refresh_notebook(path) else 'unchanged'}  {path}", flush=True)
    except CellError as error:
        print(f"FAILED     {path} (not modified)\n{error}", file=sys.stderr)
        return False
    if problem := describe_unchecked_numbers(nbformat.read(path, 4)):
        print(f"{path}: {problem}", file=sys.stderr)
    return not problem


def main(arguments: list[str] | None = None) -> int:
    """Refresh the notebooks named on the command line. One that raises is not modified."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all under book/")
    paths = parser.parse_args(arguments).notebooks or sorted(ROOT.glob("book/*/*.ipynb"))
    if invalid := [str(path) for path in paths if path.suffix != ".ipynb" or not path.is_file()]:
        parser.error(f"not a notebook: {', '.join(invalid)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        successes = list(pool.map(refresh_and_report, paths))
    return int(not all(successes))
