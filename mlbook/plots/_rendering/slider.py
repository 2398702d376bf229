"""Interactive figures whose frames are rendered in advance."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np

from mlbook.plots._rendering import html
from mlbook.plots._rendering.display import is_in_notebook, publish_figure, render_png
from mlbook.plots._rendering.frames import FrameArguments, FrameRenderer
from mlbook.plots._rendering.svg import render_svg_parts
from mlbook.plots._rendering.ticks import TickCache

MAX_FRAMES = 250


def slider(
    draw: Callable[..., object],
    /,
    *,
    caption: str = "",
    alt: str = "",
    start: Mapping[str, Any] | None = None,
    labels: Mapping[str, str] | None = None,
    file: str | Path | None = None,
    **parameters: Iterable[Any],
) -> None:
    """Show a figure with a slider for each of one or two parameters. It needs no kernel.

    `draw` is called with every value, or pair of values, by keyword. It draws with matplotlib,
    and may return a line of text that states the frame's numbers. Whatever was drawn before the
    call to `slider` stays behind every frame. There can be at most 250 frames::

        def draw(k):
            plt.plot(x, k * x)
            return f"The slope is {k}."

        slider(draw, k=[0, 1, 2, 3])

    Values given as a dictionary are shown by their keys. `start` and `labels` give a parameter
    its first value and a readable name. `caption`, `alt` and `file` are as for `show`.
    """
    renderer = FrameRenderer(draw)
    try:
        choices = _validate_parameters(parameters)
        controls = _build_controls(choices, start or {}, labels or {})
        if file is None and not is_in_notebook():
            raise ValueError('Outside a notebook, a slider needs a file: pass file="slider.html".')
        frames, initial_frame, initial_png = _render_frames(renderer, choices, controls)
    finally:
        renderer.close()
    alt = alt or caption or f"A figure that changes with {' and '.join(c.label for c in controls)}"
    body = html.render_slider_html(frames, initial_frame, controls, alt)
    publish_figure(body, initial_png, caption=caption, alt=alt, file=file, line=initial_frame.line)


Choices = dict[str, list[tuple[str, Any]]]  # Each parameter's values, with the text for each.


def _validate_parameters(parameters: Mapping[str, Iterable[Any]]) -> Choices:
    if len(parameters) not in (1, 2):
        raise ValueError(
            "A slider takes the values of one or two parameters, as in slider(draw, k=[1, 2, 3]), "
            f"but got {list(parameters) or 'none'}."
        )
    choices: Choices = {}
    for name, values in parameters.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ValueError(f"{name} must be a list of values, not {values!r}.")
        items = list(itertools.islice(values, MAX_FRAMES + 1))
        if len(items) < 2:
            raise ValueError(f"{name} needs at least two values, but has {len(items)}.")
        if isinstance(values, Mapping):
            choices[name] = [(str(key), values[key]) for key in items]
        else:
            choices[name] = list(zip(_format_values(items), items, strict=True))
    if math.prod(map(len, choices.values())) > MAX_FRAMES:
        raise ValueError(
            f"The values of {' and '.join(choices)} make more than {MAX_FRAMES} frames, and every "
            "frame is stored in the page. Use about 30 values for one slider, or 11 each for two."
        )
    return choices


def _format_values(values: list[Any]) -> list[str]:
    """Format numbers with the fewest significant digits, at least 3, that keep them distinct."""
    if not all(isinstance(v, Real) for v in values) or all(isinstance(v, Integral) for v in values):
        return [str(value) for value in values]
    numbers = np.array(values, dtype=float)
    # A range that passes through zero often has a rounding error such as 1e-17 instead.
    max_magnitude = np.abs(numbers[np.isfinite(numbers)]).max(initial=0)
    numbers[(np.abs(numbers) <= 1e-14 * max_magnitude) & (numbers.min() < 0)] = 0
    for digits in range(3, 16):
        rounded = [float(f"{n:.{max(digits, len(f'{abs(n):.0f}'))}g}") for n in numbers]
        if len(set(rounded)) == len(set(numbers)):
            break
    return [f"{n:.15g}".replace("inf", "∞").replace("-", "−") for n in rounded]


def _build_controls(
    choices: Choices, start: Mapping[str, Any], labels: Mapping[str, str]
) -> list[html.Control]:
    if not isinstance(start, Mapping) or not isinstance(labels, Mapping):
        example = {next(iter(choices)): "..."}
        raise ValueError(
            f"start and labels must be dictionaries keyed by parameter, such as {example}, "
            f"but got start={start!r} and labels={labels!r}."
        )
    if unknown := [name for name in (*start, *labels) if name not in choices]:
        raise ValueError(f"start or labels has keys {unknown}, which are not in {list(choices)}.")
    return [
        html.Control(
            label=labels.get(name, name.replace("_", " ")),
            values=[text for text, _ in pairs],
            start=_find_start_index(name, pairs, start[name]) if name in start else 0,
        )
        for name, pairs in choices.items()
    ]


def _find_start_index(name: str, pairs: list[tuple[str, Any]], start_value: Any) -> int:
    """Return the index of `start_value` in `pairs`, or of the nearest number within their range."""
    numbers = [value for _, value in pairs]
    if all(isinstance(number, Real) for number in (start_value, *numbers)):
        if start_value in numbers:
            return numbers.index(start_value)
        index = min(range(len(numbers)), key=lambda i: abs(float(numbers[i]) - start_value))
        if min(numbers) <= start_value <= max(numbers) or math.isclose(numbers[index], start_value):
            return index
    texts = [text for text, _ in pairs]
    for index, (text, value) in enumerate(pairs):
        if str(start_value) in (text, str(value)):
            return index
    raise ValueError(
        f"{name} cannot start at {start_value!r}: its values range from {texts[0]} to {texts[-1]}."
    )


def _render_frames(
    renderer: FrameRenderer, choices: Choices, controls: list[html.Control]
) -> tuple[list[html.Frame], html.Frame, bytes]:
    """Return every frame, the initial frame, and a PNG of the initial frame."""
    index_tuples = list(itertools.product(*(range(len(pairs)) for pairs in choices.values())))

    def get_arguments(indices: tuple[int, ...]) -> FrameArguments:
        return {name: choices[name][i][1] for name, i in zip(choices, indices, strict=True)}

    renderer.compute_limits([get_arguments(indices) for indices in index_tuples])
    start_indices = tuple(control.start for control in controls)
    frames, tick_cache = {}, TickCache()
    for indices in dict.fromkeys([start_indices, *index_tuples]):
        with renderer.draw_frame(get_arguments(indices)) as (figure, line):
            values = (f"{c.label} = {c.values[i]}" for c, i in zip(controls, indices, strict=True))
            frames[indices] = html.Frame(
                render_svg_parts(figure, tick_cache), line or ", ".join(values)
            )
            if indices == start_indices:
                initial_png = render_png(figure)
    return [frames[indices] for indices in index_tuples], frames[start_indices], initial_png
