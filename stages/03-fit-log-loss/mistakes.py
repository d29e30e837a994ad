from typing import Any

from logistic import CustomLogisticRegression

from checker.mistakes import Edit
from stages.row_by_row_mistakes import *  # noqa: F403
from stages.row_by_row_mistakes import AN_UPDATE


class _InDerivative(Edit):
    inside, look_for = "fit_log_loss", AN_UPDATE
    old = "(p - y) / len(X_train)"


class NotDividedByN(_InDerivative):
    """The step is not divided by N, the number of training rows."""

    new = "p - y"


class DividedByNPlusOne(_InDerivative):
    """The step is divided by N + 1. N is the number of training rows, and the bias adds none."""

    look_for = r"len\(\w+\) *\+ *1|shape\[0\] *\+ *1|/"
    new = "(p - y) / (len(X_train) + 1)"


class DividedByFeatures(_InDerivative):
    """The step is divided by the number of features. N is the number of rows: len(X_train)."""

    look_for = r"shape\[1\]|len\((row|x)\)"
    new = "(p - y) / X_train.shape[1]"


class DividedByWeights(_InDerivative):
    """The step is divided by the number of weights. N is the number of rows: len(X_train)."""

    look_for = r"shape\[1\]|len\((row|x|self\.coef_)\)"
    new = "(p - y) / (X_train.shape[1] + self.fit_intercept)"


class MseUpdateKept(_InDerivative):
    """This is still the step of fit_mse. For log-loss it is (p - y) * x / N, with no p * (1 - p)."""

    look_for = r"\(1(\.0?)? *- *\w+\)|" + AN_UPDATE
    new = "(p - y) * p * (1 - p)"


class SigmoidSlopeKept(_InDerivative):
    """The factor p * (1 - p) is left over from fit_mse. In the gradient of log-loss it cancels out."""

    look_for = r"\(1(\.0?)? *- *\w+\)"
    new = "(p - y) * p * (1 - p) / len(X_train)"


class RateDividedInPlace(CustomLogisticRegression):
    """fit_log_loss divides self.l_rate itself by N, so every later fit gets a smaller rate. Keep the
    quotient in a local variable."""

    look_for = r"l_rate *(/=|= )"

    def fit_log_loss(self, X_train: Any, y_train: Any) -> None:
        super().fit_log_loss(X_train, y_train)
        self.l_rate /= len(X_train)


class RowsTypedIn(_InDerivative):
    """N is typed in as 455. Take it from the data: len(X_train)."""

    look_for = r"\b455\b"
    new = "(p - y) / 455"


class ProgramStillFitsMse(Edit):
    """These are the weights of stage 2. Have the program train with fit_log_loss, and print that result last."""

    in_program, look_for = True, r"\.fit_mse\("
    old, new = "model.fit_log_loss(", "model.fit_mse("
