"""Compute a figure's layout once, at a width and with tick labels that suit a narrow screen."""

import re

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatterSciNotation

# The widest SVG, in inches, whose text the style sheet can enlarge to 11 px on a 375 px screen
# without overlaps.
MAX_SVG_WIDTH = 5.6
# A figure up to this width is reduced to MAX_SVG_WIDTH. A wider one scrolls on a narrow screen.
_MAX_REDUCIBLE_WIDTH = 7.0
_POWER_PATTERN = re.compile(r"\$\\mathdefault\{(?:([\d.]+)\\times)?(\d+)\^\{(-?\d+)\}\}\$")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class UnicodeLogFormatter(LogFormatterSciNotation):
    """Format powers as plain text, which CSS can resize and which renders faster than mathtext."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        label = super().__call__(x, pos)
        if not (match := _POWER_PATTERN.fullmatch(label)):
            return label
        coefficient, base, exponent = match.groups()
        power = base + exponent.translate(_SUPERSCRIPTS)
        return f"{coefficient}\N{MULTIPLICATION SIGN}{power}" if coefficient else power


def replace_log_formatters(figure: Figure) -> None:
    """Replace the default formatters of each logarithmic axis with `UnicodeLogFormatter`."""
    for axis in (axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)):
        for ticker in (axis.major, axis.minor):
            if type(ticker.formatter) is LogFormatterSciNotation:
                formatter = UnicodeLogFormatter()
                vars(formatter).update(vars(ticker.formatter))  # The base has no public getter.
                ticker.formatter = formatter


def limit_width(figure: Figure) -> None:
    """Scale a figure that is slightly wider than `MAX_SVG_WIDTH` down to that width."""
    width = figure.get_figwidth()
    if MAX_SVG_WIDTH < width <= _MAX_REDUCIBLE_WIDTH and not figure.subfigs:
        figure.set_size_inches(figure.get_size_inches() * MAX_SVG_WIDTH / width)
        if figure.get_layout_engine() is None:
            figure.set_layout_engine("tight")  # The default margins are too small at this size.


def freeze_layout(figure: Figure) -> None:
    """Run the layout engine once, then remove it."""
    if figure.get_layout_engine() is not None:
        figure.draw_without_rendering()
    remove_layout_engine(figure)


def remove_layout_engine(figure: Figure) -> None:
    """Remove the layout engine. With any engine, even "none", `savefig` renders twice."""
    with mpl.rc_context({"figure.constrained_layout.use": False, "figure.autolayout": False}):
        figure.set_layout_engine(None)
