from typing import Any

import numpy as np
from logistic import CustomOrdinalRegression

from checker.mistakes import Edit

DIFFERENCES = "np.diff(at_most, prepend=0, append=1)"
SEARCH = "best = minimize(cost, np.zeros(cuts + X.shape[1])).x"
KEEP = "self.thresholds_, self.coef_ = unpack(best)"


class _InProbabilities(Edit):
    inside, look_for = "class_probabilities", r"diff\(|return"
    # A learner's fit may have a formula of its own.
    shown_by = "three_levels"


class ScoreAdded(_InProbabilities):
    """The score is added to the thresholds, which flips the sign of every weight. It is sigmoid(θ - t)."""

    look_for = r"(thresh|theta)\w*.*\+|\+.*(thresh|theta)"
    old, new = "thresholds - (", "thresholds + ("


class DifferenceReversed(_InProbabilities):
    """The sigmoid is applied to t - θ, which is the probability of being above a level. Apply it to θ - t."""

    look_for = r"- *(thresh|theta)|exp\("
    old, new = "np.exp(-(", "np.exp(("


class CumulativeReturned(_InProbabilities):
    """These are the probabilities of each level or lower. Subtract from each column the one before it."""

    old, new = DIFFERENCES, "np.insert(at_most, len(thresholds), 1, axis=1)"


class SigmoidsReturned(_InProbabilities):
    """These are the sigmoids themselves, one for each threshold. Put a column of 0s before them and one of 1s
    after, and subtract neighbours."""

    old, new = DIFFERENCES, "at_most"


class LastLevelMissing(_InProbabilities):
    """The last level has no column. There is one more level than thresholds, and it gets what is left of 1."""

    old, new = ", append=1", ""


class FirstLevelMissing(_InProbabilities):
    """Level 0 has no column. Its probability is the first sigmoid itself, with nothing subtracted."""

    old, new = ", prepend=0", ""


class _InFit(Edit):
    inside, look_for = "CustomOrdinalRegression.fit", r"minimize\(|range\("


class StoppedEarly(_InFit):
    """The weights are still too small, as when the search stops early. Take more steps, or larger ones, until
    more of them change nothing. And add no penalty."""

    shown_by = "settled"
    old = SEARCH
    new = """from scipy.optimize import approx_fprime
        best = np.zeros(cuts + X.shape[1])
        for _ in range(100):
            best -= 0.01 * approx_fprime(best, cost)"""


class ThresholdsStartedTogether(_InFit):
    """The thresholds are all 0, as when the search starts them there. The levels between them then have
    probability 0, the loss is infinite, and the search cannot move. Start them apart, such as at 0, 1, 2."""

    shown_by = "fit_three"
    look_for = r"zeros\(|minimize\("
    old, new = KEEP, f"{KEEP}; self.thresholds_ = np.zeros(cuts)"


class GapsKeptAsThresholds(_InFit):
    """thresholds_ holds the numbers that were searched over: the first threshold, and the logarithms of the
    gaps. Turn them into thresholds, as your loss does."""

    look_for = "thresholds_"
    old, new = KEEP, "self.thresholds_, self.coef_ = best[:cuts], best[cuts:]"


class WeightsNegated(_InFit):
    """The weights have the wrong sign. fit should use the same formula as class_probabilities: sigmoid(θ - t)."""

    look_for = r"(thresh|theta)\w*.*\+|coef_ *="
    old, new = KEEP, f"{KEEP}; self.coef_ = -self.coef_"


class MedianLevel(CustomOrdinalRegression):
    """predict gives the level between whose thresholds the score lies. That is not always the most likely: take
    the largest of the row's probabilities, with argmax."""

    look_for = "return"

    def predict(self, X: Any) -> Any:
        return np.searchsorted(self.thresholds_, X @ self.coef_)


class LevelsFromOne(CustomOrdinalRegression):
    """predict counts the levels from 1. They start at 0, like the columns."""

    look_for = "return"

    def predict(self, X: Any) -> Any:
        return super().predict(X) + 1
