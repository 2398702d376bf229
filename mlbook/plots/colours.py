"""The book's colours, named for what they mean.

They are `positive` (orange), `negative` and `data` (blue), `model` (green), `accent` (pink),
`extra` (bronze) and `muted` (grey).

Each has a contrast of at least 3:1 on a white page and on a dark one. They differ in lightness
as well as hue, so that a reader with red-green colour blindness can tell any two apart. `ink` and
`paper` turn into the page's own text and background colours when a figure is shown.
"""

from matplotlib.colors import Colormap, LinearSegmentedColormap, to_rgba

positive = "#ea6a14"  # Orange: the positive class.
negative = "#2470ec"  # Blue: the negative class.
data = negative  # Examples that have no class.
model = "#36a56c"  # Green: whatever was fitted.
accent = "#b83d96"  # Pink: the thing to look at, such as a threshold or a residual.
extra = "#856d2c"  # Bronze: one more series.
muted = "#8b8f93"  # Grey: baselines and context.
ink = "#1f2328"
paper = "#ffffff"

cycle = (negative, positive, model, accent, extra, muted)
series = (model, accent, negative, extra, positive, muted)  # Models or runs that are compared.


def shades(colour: str = data, strongest: float = 0.6) -> Colormap:
    """Return a colour map from transparent to `colour`, which suits a page of any colour."""
    endpoints = [to_rgba(colour, 0.0), to_rgba(colour, strongest)]
    return LinearSegmentedColormap.from_list("shades", endpoints)
