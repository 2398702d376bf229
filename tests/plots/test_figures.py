"""The markup of static figures, and the frames of sliders."""

import inspect
import itertools
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest

from mlbook import losses, plots
from mlbook.plots import colours
from mlbook.plots._rendering.ticks import TickCache

X = np.linspace(0, 1, 5)


def read_svg(html_path):
    return "".join(re.findall(r"<svg.*?</svg>", html_path.read_text(encoding="utf-8")))


def extract_texts(svg):
    return re.findall(r"<text[^>]*>([^<]*)</text>", svg)


def draw_line(k):
    plt.plot(X, k * X)


def test_svg_inherits_page_colours_and_keeps_text_elements(html_path):
    ax = plots.panel()
    ax.plot(X, X, "o", color="black", markerfacecolor="white", label="Rising")
    ax.legend()
    plots.show("Caption", file=html_path)
    svg = read_svg(html_path)
    assert "Rising" in extract_texts(svg)
    assert "currentColor" in svg
    assert "var(--mlbook-background)" in svg
    assert not re.search(f"#000000|#ffffff|{colours.ink}", svg)
    assert not plt.get_fignums()


def test_svg_ids_are_unique_and_deterministic(html_path):
    def get_ids(k):
        draw_line(k)
        plots.show(file=html_path)
        svg = read_svg(html_path)
        defined = set(re.findall(r' id="(.*?)"', svg))
        assert set(re.findall(r'(?:href="|url\()#([^")]*)', svg)) == defined != set()
        return defined

    assert get_ids(1) == get_ids(1)
    assert get_ids(1).isdisjoint(get_ids(2))


def test_each_panel_is_separate_svg_unless_suptitle_is_set(html_path):
    for ax, title in zip(plots.panels(3), "ABC", strict=True):
        ax.set_title(title)
    plots.show(file=html_path)
    assert [extract_texts(svg)[-1] for svg in read_svg(html_path).split("</svg>")[:-1]] == [
        "A",
        "B",
        "C",
    ]
    plots.panels(2)
    plt.suptitle("Both")
    plots.show(file=html_path)
    assert read_svg(html_path).count("<svg") == 1
    assert "Both" in extract_texts(read_svg(html_path))


def test_large_scatter_is_rasterised(html_path):
    plt.scatter(*np.random.default_rng(0).random((2, 5000)))
    plots.show(file=html_path)
    assert read_svg(html_path).count("<image") == 1
    assert read_svg(html_path).count("<use") < 50


def test_dollar_signs_in_labels_are_not_mathtext(html_path):
    plots.confusion_matrix(["$5 to $9", "free"], ["free", "free"])
    plots.show(file=html_path)
    assert extract_texts(read_svg(html_path)).count("$5 to $9") == 2


def test_show_raises_without_figure():
    with pytest.raises(ValueError, match="no figure"):
        plots.show("Caption")


def test_show_source_prints_outside_a_notebook(capsys):
    plots.show_source(losses.sigmoid)
    assert capsys.readouterr().out == inspect.getsource(losses.sigmoid)


def test_slider_defaults_need_only_function_and_values(render_slider):
    data = render_slider(draw_line, k=[1, 2, 3])
    assert len(set(data["svgs"])) == 3
    assert data["lines"] == ["k = 1", "k = 2", "k = 3"]
    assert not plt.get_fignums()


def test_two_parameters_give_frames_in_row_major_order(render_slider):
    ax = plots.panel()

    def draw(k, b):
        ax.text(0.5, 0.5, f"<{k}{b}>")
        return f"{k}{b}"

    data = render_slider(draw, k=[1, 2], b={"low": "x", "middle": "y", "high": "z"})
    assert data["lines"] == ["1x", "1y", "1z", "2x", "2y", "2z"]
    assert [extract_texts(p)[-1] for p in data["svgs"]] == [f"&lt;{s}&gt;" for s in data["lines"]]
    assert data["values"] == [["1", "2"], ["low", "middle", "high"]]


@pytest.mark.parametrize("has_base_figure", [True, False])
def test_autoscaled_limits_are_constant_and_contain_all_frames(render_slider, has_base_figure):
    if has_base_figure:
        plots.panel()
    first, widest, last = render_slider(draw_line, k=[1, 100, -20])["svgs"]
    assert extract_texts(first) == extract_texts(widest) == extract_texts(last)
    assert {"100", "−20"} <= set(extract_texts(first))
    assert len({re.search("<clipPath.*", svg)[0] for svg in (first, widest, last)}) == 1


def test_explicit_limits_are_preserved(render_slider):
    ax = plots.panel()
    narrow, wide = render_slider(lambda top: ax.set(xlim=(0, 1), ylim=(0, top)), top=[10, 500])[
        "svgs"
    ]
    assert "500" in extract_texts(wide)
    assert "500" not in extract_texts(narrow)


DRAW_FUNCTIONS = {
    "automatic colours": lambda ax, k: (ax.plot(X, k * X), ax.scatter(X, k * X)),
    "bars in a legend": lambda ax, k: (ax.bar(X, k, label=f"Bars {k}"), ax.legend()),
    "error bars": lambda ax, k: ax.errorbar(X, X, yerr=k / 10),
    "a title in one frame": lambda ax, k: k == 2 and ax.set_title("Two"),
    "an annotation": lambda ax, k: ax.annotate(k, (0, 0), (1, k), arrowprops={}),
    "an inset": lambda ax, k: ax.inset_axes((0.5, 0.5, 0.3, 0.3)).plot(X, k * X),
    "a twin": lambda ax, k: ax.twinx().plot(X, k * X),
    "a colour bar": lambda ax, k: plt.colorbar(ax.scatter(X, X, c=k * X), ax=ax),
    "a cleared plot": lambda ax, k: (ax.clear(), ax.plot(X, k * X)),
    "new tick labels": lambda ax, k: ax.set_xticks([0, 1], [f"From {k}", "To"]),
    "a confusion matrix": lambda ax, k: plots.confusion_counts([[k, 2], [3, 4]], ax=ax),
}


@pytest.mark.parametrize("name", DRAW_FUNCTIONS)
def test_artists_do_not_leak_between_frames(render_slider, name):
    ax = plots.panel()
    ax.plot(X, X, label="Base")
    first, other, repeated = render_slider(lambda k: DRAW_FUNCTIONS[name](ax, k), k=[1, 2, 1])[
        "svgs"
    ]
    assert first == repeated != other


def test_cached_ticks_equal_uncached_ticks(render_slider, monkeypatch):
    def render():
        left, right = plots.panels(2)
        left.grid()

        def draw(k):
            left.plot(X, k * X)
            right.set_xlabel("High" if k > 2 else "Low")

        return render_slider(draw, k=[1, 2, 3, 4])

    cached = render()
    monkeypatch.setattr(TickCache, "render", lambda self, figure, to_svg: to_svg(figure))
    assert cached == render()


def test_static_artists_are_stored_once(render_slider):
    plt.scatter(*np.random.default_rng(0).random((2, 300)))
    data = render_slider(draw_line, k=np.linspace(0, 1, 20))
    assert sum(map(len, data["parts"])) < 1.2 * len(data["svgs"][0])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0.1 + 0.2, 1 / 3], ["0.3", "0.333"]),
        ([1.0001, 1.0002], ["1.0001", "1.0002"]),
        ([-0.1, 2e-17, 1025.0], ["−0.1", "0", "1025"]),
        ([1e-20, 1.0], ["1e−20", "1"]),
        ([np.inf, 0.5, -1], ["∞", "0.5", "−1"]),
        (np.array([10, 20]), ["10", "20"]),
        ((name for name in ["l1", "l2"]), ["l1", "l2"]),
    ],
)
def test_value_labels_are_short_and_distinct(render_slider, values, expected):
    ax = plots.panel()
    assert render_slider(lambda k: ax.set_title("Same"), k=values)["values"] == [expected]


def test_initial_frame_is_nearest_to_start(render_slider, html_path):
    data = render_slider(draw_line, k=np.linspace(0, 1, 4), start={"k": 0.7}, labels={"k": "Slope"})
    assert read_svg(html_path).startswith(data["svgs"][2])
    assert 'aria-live="polite">Slope = 0.667<' in html_path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": range(251)}, "more than 250 frames"),
        ({"k": range(16), "b": range(16)}, "k and b make more than 250"),
        ({"k": itertools.count()}, "more than 250 frames"),
        ({}, "one or two parameters"),
        ({"a": [1, 2], "b": [1, 2], "c": [1, 2]}, "one or two parameters"),
        ({"k": 3}, "k must be a list"),
        ({"k": [3]}, "at least two"),
        ({"k": [1, 2], "start": {"k": 7}}, "range from 1 to 2"),
        ({"k": [1, 2], "start": 2}, "must be dictionaries"),
        ({"k": [1, 2], "labels": {"b": "B"}}, r"keys \['b'\]"),
        ({"k": [1, 2], "file": None}, "needs a file"),
    ],
)
def test_invalid_slider_arguments_raise_before_drawing(html_path, arguments, message):
    with pytest.raises(ValueError, match=message):
        plots.slider(lambda **_: pytest.fail("drawn"), **{"file": html_path, **arguments})


def test_draw_error_notes_frame_arguments(render_slider):
    with pytest.raises(ZeroDivisionError) as error_info:
        render_slider(lambda k: draw_line(1 / k), k=[1, 0])
    assert "{'k': 0}" in error_info.value.__notes__[0]
    assert not plt.get_fignums()


def test_draw_without_axes_raises(render_slider):
    with pytest.raises(ValueError, match="created no axes"):
        render_slider(lambda k: k, k=[1, 2])


def test_changing_shared_limits_does_not_redraw():
    axes = plots.panels(3, share=True)
    draw_events = []
    axes[0].figure.canvas.mpl_connect("draw_event", draw_events.append)
    axes[0].set_xlim(2, 5)
    assert [ax.get_xlim() for ax in axes] == [(2, 5)] * 3
    assert draw_events == []


def test_log_tick_labels_are_plain_text(html_path):
    plots.panel().set(xscale="log", xlim=(1e-2, 1e2), yscale="log", ylim=(2, 5))
    plots.show(file=html_path)
    assert {"10⁻²", "10⁰", "10²", "3\N{MULTIPLICATION SIGN}10⁰"} <= set(
        extract_texts(read_svg(html_path))
    )
