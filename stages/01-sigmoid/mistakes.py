from typing import Any

import numpy as np
from logistic import CustomLogisticRegression

from checker.mistakes import Edit
from stages.shared_mistakes import (  # noqa: F401
    STANDARDIZE,
    NotStandardized,
    PopulationStd,
    SignFlipped,
    StandardizedAfterSplit,
    StandardizedByTrainingRows,
    Stratified,
    WrongSeed,
)


class MissingBrackets(CustomLogisticRegression):
    """Brackets are missing. 1 / 1 + exp(-t) divides by 1 alone: write 1 / (1 + exp(-t))."""

    look_for = "/"

    def sigmoid(self, t: Any) -> Any:
        return 1 / 1 + np.exp(-t)


class MinusInDenominator(CustomLogisticRegression):
    """The denominator subtracts. It is 1 + exp(-t), which keeps the result between 0 and 1."""

    look_for = "/"

    def sigmoid(self, t: Any) -> Any:
        return 1 / (1 - np.exp(-t))


class SigmoidNotApplied(CustomLogisticRegression):
    """predict_proba returns t itself. Pass t through sigmoid, to turn it into a probability."""

    look_for = "return"

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        return coef_[0] + np.dot(row, coef_[1:]) if self.fit_intercept else np.dot(row, coef_)


class SigmoidAppliedTwice(CustomLogisticRegression):
    """The sigmoid is applied twice. Pass t through it once."""

    look_for = "sigmoid"

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        return self.sigmoid(super().predict_proba(row, coef_))


class _InBias(CustomLogisticRegression):
    look_for = r"\[1:\]|\[0\]|\[:?-1\]|dot|@"


class BiasLeftOut(_InBias):
    """The bias never reaches t. With fit_intercept=True, coef_[0] is added to the dot product."""

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        t = np.dot(row, coef_[1:]) if self.fit_intercept else np.dot(row, coef_)
        return self.sigmoid(t)


class BiasFromTheEnd(_InBias):
    """The bias is taken from the end of coef_. It comes first: coef_[0], and the weights are coef_[1:]."""

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        t = coef_[-1] + np.dot(row, coef_[:-1]) if self.fit_intercept else np.dot(row, coef_)
        return self.sigmoid(t)


class BiasSubtracted(_InBias):
    """The bias is subtracted. It is added: t = coef_[0] + the dot product."""

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        t = -coef_[0] + np.dot(row, coef_[1:]) if self.fit_intercept else np.dot(row, coef_)
        return self.sigmoid(t)


class BiasTypedIn(_InBias):
    """The example's bias is typed into the method. Take it from the argument: coef_[0]."""

    look_for = r"0\.77"

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        t = 0.77001597 + np.dot(row, coef_[1:]) if self.fit_intercept else np.dot(row, coef_)
        return self.sigmoid(t)


class WeightsTypedIn(CustomLogisticRegression):
    """predict_proba ignores its argument coef_, and always uses the example's weights."""

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        return self.sigmoid(0.77001597 * self.fit_intercept + np.dot(row[:2], [-2.12842434, -2.39305793]))


class BiasWithoutIntercept(CustomLogisticRegression):
    """coef_[0] is taken as a bias even with fit_intercept=False. Then there is none: t is just the dot
    product of the row and all of coef_."""

    look_for = r"\[0\]"

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        return self.sigmoid(coef_[0] + sum(x * b for x, b in zip(row, coef_[1:], strict=False)))


class TwoFeaturesAssumed(CustomLogisticRegression):
    """Only the first two features are used. A row can have any number of them: np.dot takes them all."""

    look_for = r"\[2\]|range\(2\)|:2\]|\[1\]"

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        return super().predict_proba(row[:2], coef_[: 2 + self.fit_intercept])


class LabelReturned(CustomLogisticRegression):
    """predict_proba returns a class, 0 or 1. Return the probability itself, and leave it unrounded."""

    look_for = r"0?\.5\b|round"

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        return int(super().predict_proba(row, coef_) >= 0.5)


class _InProgram(Edit):
    in_program = True


class StandardizedByRow(_InProgram):
    """Each row is standardized, across its features. Standardize each column: axis=0."""

    look_for = r"axis ?= ?1"
    old, new = STANDARDIZE, "X = ((X.T - X.mean(axis=1)) / X.std(axis=1, ddof=1)).T"


class StandardizedAsOne(_InProgram):
    """One mean and one standard deviation are taken over the whole table. Each column needs its own: axis=0."""

    look_for = r"mean\("
    old, new = STANDARDIZE, "X = (X - X.mean()) / X.std(ddof=1)"


class DividedByVariance(_InProgram):
    """The features are divided by their variance. Divide by the standard deviation, its square root."""

    look_for = r"var\("
    old, new = "X.std(", "X.var("


class MinMaxScaled(_InProgram):
    """The features are scaled to lie between 0 and 1. Standardizing is (x - mean) / std."""

    look_for = r"min\(|MinMax\w+\("
    old, new = STANDARDIZE, "X = (X - X.min(axis=0)) / np.ptp(X, axis=0)"


class FeaturesSwapped(_InProgram):
    """The two features are in the other order. The weights expect worst concave points, then worst perimeter."""

    look_for = "worst perimeter"
    old, new = '"worst concave points", "worst perimeter"]', '"worst perimeter", "worst concave points"]'


class TrainingRowsUsed(_InProgram):
    """These are the first ten training rows. Use the test rows: train_test_split gives X_train, X_test,
    y_train and y_test, in that order."""

    look_for = r"train\w*(\.\w+)?(\[:10|\(10\)|\[0:10)"
    old, new = "X_test[:10]", "X_train[:10]"


class RowsOffByOne(_InProgram):
    """These are test rows 1 to 10. Python counts from 0, so the first ten are [:10]."""

    look_for = r"\b1(:|, *)11\b"
    old, new = "X_test[:10]", "X_test[1:11]"


class NotShuffled(_InProgram):
    """The rows are split in their own order. train_test_split should shuffle them, as it does by default."""

    look_for = r"shuffle"
    old, new = "random_state=43", "shuffle=False"
