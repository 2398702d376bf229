"""Every test uses Agg and the book's style, then closes its figures and restores rcParams."""

import json
import re

import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest

from mlbook import plots


@pytest.fixture(autouse=True)
def _apply_style():
    mpl.use("agg")
    with mpl.rc_context():
        plots.use_style()
        yield
    plt.close("all")


@pytest.fixture
def html_path(tmp_path):
    """Return the path that a figure is written to."""
    return tmp_path / "figure.html"


@pytest.fixture
def render_slider(html_path):
    """Return a function that renders a slider and returns its data, with each frame's SVG."""

    def render(draw, **arguments):
        plots.slider(draw, file=html_path, **arguments)
        markup = html_path.read_text(encoding="utf-8")
        data = json.loads(re.search(r'application/json">(.*?)</script>', markup)[1])
        data["svgs"] = ["".join(data["parts"][i] for i in frame) for frame in data["frames"]]
        return data

    return render
