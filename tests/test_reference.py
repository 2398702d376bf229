"""Reference pages with explicit `autofunction` entries cover every public function."""

import inspect
import re
from pathlib import Path

import pytest

from mlbook import metrics, plots

REFERENCE_DIRECTORY = Path(__file__).parent.parent / "book" / "reference" / "library"


@pytest.mark.parametrize("module", [metrics, plots], ids=lambda module: module.__name__)
def test_every_public_function_has_one_entry(module):
    page = REFERENCE_DIRECTORY / f"{module.__name__.removeprefix('mlbook.')}.md"
    listed = re.findall(r"autofunction:: (\w+)", page.read_text(encoding="utf-8"))
    public = [name for name in module.__all__ if inspect.isfunction(getattr(module, name))]
    assert sorted(listed) == sorted(public)
