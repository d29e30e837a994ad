from typing import Any

import numpy as np
from logistic import CustomSoftmaxRegression

from checker.mistakes import Edit
from stages.fit_mistakes import A_STRENGTH, AN_L2_TERM
from stages.row_by_row_mistakes import AN_UPDATE

LARGEST = "t.max(axis=1, keepdims=True)"
TOTAL = "powers.sum(axis=1, keepdims=True)"
PENALTY = "gradient[:, 1:] += l2 * self.coef_[:, 1:]"


class _InSoftmax(Edit):
    inside, look_for = "softmax", r"sum\("


class WrongAxis(_InSoftmax):
    """softmax makes each column add up to 1. Each row should: axis=1, with keepdims=True."""

    look_for = r"axis *= *0|sum\("
    old, new = "axis=1", "axis=0"


class SummedDownColumns(_InSoftmax):
    """softmax divides by each column's sum. Divide by each row's: axis=1, with keepdims=True."""

    old, new = TOTAL, "powers.sum(axis=0)"


class SumsNotAColumn(_InSoftmax):
    """The rows' sums are a flat array, which numpy lines up with the columns. Keep them as a column, with
    keepdims=True."""

    old, new = TOTAL, "powers.sum(axis=1)"


class OneSumForAll(_InSoftmax):
    """softmax divides by the sum of the whole matrix. Each row needs its own: axis=1, with keepdims=True."""

    old, new = TOTAL, "powers.sum()"


class OneVectorSoftmax(CustomSoftmaxRegression):
    """softmax treats the whole matrix as one list of scores. Take the largest and the sum of each row: axis=1,
    with keepdims=True."""

    look_for = r"sum\("

    def softmax(self, t: Any) -> Any:
        powers = np.exp(t - t.max())
        return powers / powers.sum()


class Overflow(_InSoftmax):
    """exp overflows at 1000, and gives 0 at -1000. Subtract each row's largest score before exp."""

    look_for = r"exp\("
    old, new = f" - {LARGEST}", ""


class OneMaximumForAll(_InSoftmax):
    """The largest score of the whole matrix is subtracted, so a row far below it becomes 0 / 0. Subtract each
    row's own: axis=1, with keepdims=True."""

    look_for = r"max\("
    old, new = LARGEST, "t.max()"


class SigmoidForEachClass(CustomSoftmaxRegression):
    """Each score goes through a sigmoid of its own, so a row does not add up to 1. Divide each exp(t) by the
    sum of the row's."""

    look_for = r"sigmoid|exp\("

    def softmax(self, t: Any) -> Any:
        return 1 / (1 + np.exp(-t))


class _InEntropy(Edit):
    inside, look_for = "cross_entropy", r"mean\(|sum\(|log\w*\("


class EntropySummed(_InEntropy):
    """cross_entropy is the sum over the rows. It should be their mean."""

    old, new = "np.mean", "np.sum"


class EntropySign(_InEntropy):
    """cross_entropy has lost its minus. The log of a probability is negative, and a loss is not."""

    old, new = "-np.mean", "np.mean"


class MeanOverAllEntries(_InEntropy):
    """With one-hot rows, the mean is taken over every entry of the matrix. Add up each row first, and take
    the mean over the rows."""

    old, new = "return float(", "return (1 / proba.shape[1] if y.ndim == 2 else 1) * float("


class WholeColumnsPicked(_InEntropy):
    """proba[:, y] picks whole columns. Pick one entry from each row: proba[np.arange(len(y)), y]."""

    look_for = r"\[:, *\w+\]"
    old, new = "np.arange(len(proba)), columns", ":, columns"


class _InFit(Edit):
    inside, look_for = "CustomSoftmaxRegression.fit", AN_UPDATE


class ClassesNotSorted(_InFit):
    """classes_ is in the order in which the labels first occur. Sort them: np.unique does."""

    look_for = "classes_ *="
    old, new = "np.unique(y)", "np.array(list(dict.fromkeys(y)))"


class BiasSlopeSummedOverClasses(_InFit):
    """The biases stay at 0. If their gradient is summed over the classes too, it is always 0: sum over the rows
    only, with axis=0."""

    look_for = r"(sum|mean)\("
    old, new = PENALTY, f"{PENALTY}; gradient[:, 0] = gradient[:, 0].sum()"


class BiasesPenalised(_InFit):
    """The penalty is applied to the biases too. Leave out their column: coef_[:, 1:] holds the weights."""

    look_for = AN_L2_TERM
    old, new = PENALTY, "gradient += l2 * self.coef_"


class FirstClassSpared(_InFit):
    """The penalty skips the first row of coef_, which is a class. The biases are the first column: penalise
    coef_[:, 1:]."""

    look_for = r"\[1:\]|\[0\]"
    old, new = PENALTY, "gradient[1:] += l2 * self.coef_[1:]"


class CUsedAsStrength(_InFit):
    """C itself is used as the strength. The strength is 1 / C."""

    look_for = A_STRENGTH
    old, new = "1 / self.C", "self.C"


class PenaltyNotOverN(_InFit):
    """The penalty is not divided by N. It belongs inside the brackets, with the sum over the rows."""

    look_for = AN_L2_TERM
    old, new = "1 / self.C", "len(rows) / self.C"


class SlopeNotOverN(_InFit):
    """The step is not divided by N, the number of rows."""

    old, new = " / len(rows)", ""


class Ascent(_InFit):
    """The step goes uphill. With (p - y) in the gradient, the step is subtracted from the weights."""

    old, new = "self.coef_ -=", "self.coef_ +="


class CoefTransposed(Edit):
    """coef_ has a column for each class. It should have a row for each: shape (classes, 1 + features)."""

    inside, look_for = "CustomSoftmaxRegression", r"zeros\("
    old = (
        "/ len(rows)\n",
        "self.softmax(self.coef_[:, 0] + X @ self.coef_[:, 1:].T)",
        "self.predict_proba(X) -",
    )
    new = (
        "/ len(rows)\n        self.coef_ = self.coef_.T\n",
        "self.softmax(self.coef_[0] + X @ self.coef_[1:])",
        "self.softmax(rows @ self.coef_.T) -",
    )


class IndicesForLabels(CustomSoftmaxRegression):
    """predict returns column numbers. Look up their labels: np.array(self.classes_)[indices]."""

    look_for = r"(return|append\().*argmax"

    def predict(self, X: Any) -> Any:
        return self.predict_proba(X).argmax(axis=1)
