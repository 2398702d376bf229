"""The warnings and errors that are particular to mlbook. Other bad input raises ``ValueError``."""


class UndefinedWarning(UserWarning):
    """A value has no definition on this input, so it is NaN, or an interval is degenerate."""


class DependentColumnsWarning(UserWarning):
    """A column is a linear combination of others, so their coefficients are not identifiable."""


class ConvergenceWarning(UserWarning):
    """Gradient descent stopped before it reached the minimum of the cost."""


class SeparationError(ValueError):
    """A hyperplane separates the classes, so the cost has no finite minimiser."""


class DivergenceError(ValueError):
    """Gradient descent diverged, because the learning rate is too large."""


class ConvergenceError(ValueError):
    """The exact solver did not reach the optimum within ``max_iter`` iterations."""
