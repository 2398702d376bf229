"""Publish the library's wheel, which the browser's Python and downloaded notebooks install."""

from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from mlbook_site.contents import ROOT
from mlbook_site.reader_notebooks import WHEEL_NAME


def publish_wheel(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        (path,) = WheelBuilder(str(ROOT)).build(directory=str(app.outdir), versions=["standard"])
        assert Path(path).name == WHEEL_NAME


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("build-finished", publish_wheel, priority=400)  # Before the runtime lists it.
    return {"parallel_read_safe": True}
