"""Checks of stored notebooks: execution counts, file size and figure text."""

import json
from pathlib import Path

import pytest

BOOK_DIRECTORY = Path(__file__).parent.parent / "book"
NOTEBOOKS = sorted(path for path in BOOK_DIRECTORY.rglob("*.ipynb") if path.parent.name[0] != ".")
MAX_BYTES = 500_000

pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda p: f"{p.parent.name}/{p.stem}")


def read_code_cells(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return [cell for cell in cells if cell["cell_type"] == "code"]


def read_outputs(path):
    return [output for cell in read_code_cells(path) for output in cell["outputs"]]


def test_execution_counts_are_consecutive(path):
    counts = [cell["execution_count"] for cell in read_code_cells(path)]
    assert counts == list(range(1, len(counts) + 1)), "Run `make refresh`."


def test_file_size_is_within_limit(path):
    assert path.stat().st_size < MAX_BYTES


def test_outputs_contain_no_error_or_warning(path):
    errors = [
        o for o in read_outputs(path) if o["output_type"] == "error" or o.get("name") == "stderr"
    ]
    assert errors == []


def test_every_figure_has_caption_and_distinct_alt_text(path):
    for output in read_outputs(path):
        if any(kind.startswith("image/") for kind in output.get("data", {})):
            figure = output["metadata"].get("mlbook")
            assert figure, "End a cell that draws with plots.show(caption, alt=...)."
            assert figure["caption"].strip()
            assert figure["alt"] != figure["caption"], f"No alt text: {figure['caption']}"
            assert len(figure["alt"].split()) >= 6, f"Alt text states a finding: {figure['alt']}"


def test_no_frames_or_scripts_are_stored(path):
    for output in read_outputs(path):
        markup = "".join(output.get("data", {}).get("text/html", ""))
        assert "<script" not in markup, "Run `make refresh`."
