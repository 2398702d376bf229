"""The library of the mlbook course: metrics, losses, gradient descent and regression in numpy.

Import what you need from a submodule, such as ``from mlbook.metrics import roc_auc_score``.
This package imports none of them, which keeps it quick and lets it run in a browser.
"""

__version__ = "0.2.0"
