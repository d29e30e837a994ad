from checker.mistakes import Edit
from stages.row_by_row_mistakes import *  # noqa: F403
from stages.row_by_row_mistakes import AN_UPDATE


class _InDerivative(Edit):
    inside, look_for = "fit_mse", AN_UPDATE
    old = "(p - y) * p * (1 - p)"


class SigmoidSlopeMissing(_InDerivative):
    """The factor p * (1 - p), the derivative of the sigmoid, is missing from the step."""

    new = "p - y"


class OneMinusPMissing(_InDerivative):
    """The factor (1 - p) is missing. The step has (p - y) * p * (1 - p)."""

    new = "(p - y) * p"


class DividedByN(_InDerivative):
    """Each step is divided by the number of rows. The step of fit_mse has no 1/N."""

    look_for = r"/ *(len|N\b|n\b|m\b|\w+\.shape)"
    new = "(p - y) * p * (1 - p) / len(X_train)"


class OneAveragedUpdate(Edit):
    """The steps of all rows are averaged, and applied once per epoch. Here the weights move after every row,
    by that row's whole step."""

    look_for = AN_UPDATE
    old = "for row, label in", "row.dot(coef)", "derivative(p, label)"
    new = "start = coef\n            for row, label in", "row.dot(start)", "derivative(p, label) / len(rows)"
    inside = "_descend"
