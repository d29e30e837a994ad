from checker.mistakes import Edit
from stages.row_by_row_mistakes import AN_UPDATE

GUESS = "int(row @ coef >= 0)"
UPDATE = "coef = coef + self.l_rate * (label - guess) * row"


class _InFit(Edit):
    inside, look_for = "fit_perceptron", AN_UPDATE


class SigmoidForTheStep(_InFit):
    """The update uses the sigmoid's probability. The perceptron's prediction is just 1 where t >= 0, and else 0."""

    look_for = "sigmoid|predict_proba"
    old, new = GUESS, "self.sigmoid(row @ coef)"


class StrictStep(_InFit):
    """At t = 0, as on the very first row, the prediction is 0. It should be 1: compare with >=."""

    look_for = r"(>|<=) *0(\.0?)?(?![.\d])|heaviside|sign\("
    old, new = ">= 0", "> 0"


class StepAtOneHalf(_InFit):
    """t is compared with 0.5. That is the cut-off for a probability; for t it is 0."""

    look_for = r"\.5\b"
    old, new = ">= 0", ">= 0.5"


class MovesOnRightRows(_InFit):
    """The weights move on every row. They should move only when the prediction is wrong."""

    old = "if guess != label:", UPDATE, "updated = True"
    new = "if True:", "coef = coef + self.l_rate * (2 * label - 1) * row", "updated |= guess != label"


class WrongDirection(_InFit):
    """The update goes the wrong way. With (y - prediction), it is added to the weights."""

    old, new = "(label - guess)", "(guess - label)"


class StepDoubled(_InFit):
    """Each update is twice too large, as with labels of -1 and 1. Keep y and the prediction at 0 or 1."""

    old, new = "(label - guess)", "2 * (label - guess)"


class RateLeftOut(_InFit):
    """The update is not multiplied by the learning rate, self.l_rate."""

    look_for = r"\+="
    old, new = "self.l_rate * ", ""


class DividedByN(_InFit):
    """The update is divided by the number of rows. The perceptron's has no 1/N."""

    old, new = "self.l_rate * ", "self.l_rate / len(rows) * "


class OneUpdateAnEpoch(_InFit):
    """All the predictions of an epoch use the same weights. Update after each row, so that the next one uses the
    new weights."""

    old, new = ("updated = False", "row @ coef"), ("updated, start = False, coef", "row @ start")


class BiasNeverUpdated(_InFit):
    """The bias stays at 0. It takes the same update as the weights, with x = 1."""

    old, new = UPDATE, f"{UPDATE} * self._penalised(coef)"


class WeightsKept(_InFit):
    """A second fit continues from the weights of the first. Set coef_ to zeros at the start of every fit."""

    look_for = r"is None|hasattr|zeros"
    old, new = "np.zeros(rows.shape[1])", 'getattr(self, "coef_", np.zeros(rows.shape[1]))'


class NeverStops(_InFit):
    """It runs all n_epoch epochs. Stop after the first one with no update, and reset your flag for updates at
    the start of each epoch."""

    look_for = r"break|n_epoch"
    old, new = "break", "pass"


class LastEpochNotCounted(_InFit):
    """n_iter_ leaves out the epoch with no update. Count the epoch before you stop."""

    look_for = "n_iter_"
    old, new = "break", "self.n_iter_ -= 1; break"


class EpochsCountedFromZero(_InFit):
    """n_iter_ is one too small. range counts from 0, so after epoch number e, e + 1 epochs have run."""

    look_for = "n_iter_"
    old, new = "n_iter_ = epoch", "n_iter_ = epoch - 1"


class CountKept(_InFit):
    """n_iter_ keeps counting from the previous fit. Start it at 0 in every fit."""

    look_for = "n_iter_"
    old, new = "n_iter_ = epoch", 'n_iter_ = getattr(self, "n_iter_", 0) + 1'


class _InMargin(Edit):
    inside, look_for = "margin", r"norm\(|sqrt|hypot|\*\* *0?\.5"


class BiasInTheNorm(_InMargin):
    """The bias is under the root too. Only the weights are: coef_[1:], when there is a bias."""

    old, new = "self.coef_[self._penalised(self.coef_)]", "self.coef_"


class FirstWeightOutOfTheNorm(_InMargin):
    """With fit_intercept=False, coef_[0] is left out of the root. There is no bias then: use all of coef_."""

    look_for = r"\[1:\]"
    old, new = "self._penalised(self.coef_)", "1:"


class NotDividedByTheNorm(_InMargin):
    """The result is not divided by the length of the weights, so it is not a distance."""

    look_for = "return"
    old, new = " / length", ""


class RootLeftOut(_InMargin):
    """The result is divided by the sum of the squared weights. Take the square root of that sum."""

    look_for = r"\*\* *2|dot|@"
    old, new = " / length", " / length**2"


class SideIgnored(_InMargin):
    """The distance has no sign, so a row on the wrong side counts as right. Multiply t by 2 * y - 1, in place
    of taking its absolute value."""

    look_for = r"abs\("
    old, new = "(2 * y - 1) * t", "np.abs(t)"


class LabelsNotSigned(_InMargin):
    """t is multiplied by y, which is 0 for one class. Multiply by 2 * y - 1, which is -1 or 1."""

    look_for = r"\by\w* *\*|\* *y"
    old, new = "(2 * y - 1) * t", "y * t"


class MeanDistance(_InMargin):
    """This is the mean over the rows. The margin is that of the worst row: the minimum."""

    look_for = "mean|sum"
    old, new = "np.min(", "np.mean("
