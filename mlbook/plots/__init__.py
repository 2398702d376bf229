"""The book's charts, its style, and interactive figures.

Every plot takes `ax=` and returns it; without `ax`, it creates a figure. Named colours are in
`mlbook.plots.colours`.
"""

from mlbook.plots import colours
from mlbook.plots._classification import (
    confusion_counts,
    confusion_matrix,
    decision_boundary,
    scatter_classes,
    score_histograms,
)
from mlbook.plots._curves import calibration_curve, precision_recall_curve, roc_curve
from mlbook.plots._descent import cost_contours, cost_curves, cost_surface, descent_path
from mlbook.plots._model_selection import (
    coefficient_intervals,
    coefficient_path,
    learning_curve,
    validation_curve,
)
from mlbook.plots._regression import coefficients, fitted_line, residuals
from mlbook.plots._rendering.display import show, show_source
from mlbook.plots._rendering.slider import slider
from mlbook.plots._style import panel, panels, use_style

__all__ = [
    "calibration_curve",
    "coefficient_intervals",
    "coefficient_path",
    "coefficients",
    "colours",
    "confusion_counts",
    "confusion_matrix",
    "cost_contours",
    "cost_curves",
    "cost_surface",
    "decision_boundary",
    "descent_path",
    "fitted_line",
    "learning_curve",
    "panel",
    "panels",
    "precision_recall_curve",
    "residuals",
    "roc_curve",
    "scatter_classes",
    "score_histograms",
    "show",
    "show_source",
    "slider",
    "use_style",
    "validation_curve",
]
