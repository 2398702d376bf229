"""The colours are legible in both themes and to colour-blind readers; the style is not forced."""

import itertools
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from mlbook.plots import colours

TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
# Colour vision simulation matrices for linear RGB, from Machado, Oliveira and Fernandes's model.
VISION_MATRICES = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}


def to_linear_rgb(colour):
    rgb = np.array(to_rgb(colour))
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def to_cielab(rgb):
    x, y, z = np.cbrt(TO_XYZ @ np.clip(rgb, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("background", ["#ffffff", "#14181e"])
def test_every_colour_has_a_contrast_of_three_to_one(background):
    for colour in colours.cycle:
        dark, light = sorted(TO_XYZ[1] @ to_linear_rgb(c) + 0.05 for c in (colour, background))
        assert light / dark >= 3, colour


@pytest.mark.parametrize("vision_type", VISION_MATRICES)
def test_colour_pairs_have_minimum_cielab_distance(vision_type):
    for pair in itertools.combinations(colours.cycle, 2):
        first, second = (
            to_cielab(VISION_MATRICES[vision_type] @ to_linear_rgb(colour)) for colour in pair
        )
        assert np.linalg.norm(first - second) >= 15, pair


def test_import_changes_no_rcparams_and_loads_no_ipython():
    code = (
        "import sys, matplotlib.pyplot as plt; before = dict.copy(plt.rcParams);"
        "import mlbook.plots;"
        "print(dict.copy(plt.rcParams) == before, 'IPython' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout.split() == ["True", "False"], result.stderr
