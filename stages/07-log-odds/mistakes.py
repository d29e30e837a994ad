from typing import Any

import numpy as np
from logistic import CustomLogisticRegression

from checker.mistakes import Edit


class _InLogOdds(CustomLogisticRegression):
    look_for = r"log(10|2)?\(|return"


class LogOfProbability(_InLogOdds):
    """This is the logarithm of the probability. Turn the probability into odds first: p / (1 - p)."""

    def log_odds(self, successes: Any, failures: Any) -> Any:
        return np.log(successes / (successes + failures))


class LogBaseTen(_InLogOdds):
    """The logarithm has base 10. Use the natural one, np.log."""

    def log_odds(self, successes: Any, failures: Any) -> Any:
        return np.log10(successes / failures)


class LogBaseTwo(_InLogOdds):
    """The logarithm has base 2. Use the natural one, np.log."""

    def log_odds(self, successes: Any, failures: Any) -> Any:
        return np.log2(successes / failures)


class OddsInverted(_InLogOdds):
    """The odds are upside down. They are p / (1 - p), where p is the share of successes."""

    look_for = "/"

    def log_odds(self, successes: Any, failures: Any) -> Any:
        return np.log(failures / successes)


class OddsReturned(_InLogOdds):
    """log_odds returns the odds. Take their logarithm, with np.log."""

    def log_odds(self, successes: Any, failures: Any) -> Any:
        return successes / failures


class _InFit(Edit):
    inside = "fit_log_odds"


class SlopeFirst(_InFit):
    """coef_ has the slope first, as np.polyfit gives it. It should be [b0, b1], with the bias first."""

    look_for = r"polyfit|coef_ *="
    old, new = "[b0, b1]", "[b1, b0]"


class XCounted(_InFit):
    """The groups are assumed to be at x = 1, 2, 3 and so on. Use the argument x."""

    look_for = r"range\("
    old, new = "z = self.", "x = np.arange(1, len(x) + 1); z = self."


class LineThroughProbabilities(_InFit):
    """The line is fitted to the probabilities. Fit it to the log-odds."""

    look_for = "successes"
    old, new = "self.log_odds(successes, failures)", "successes / (successes + failures)"


class InterceptSign(_InFit):
    """The bias b0 adds b1 times the mean of x. It is the mean of z minus that."""

    look_for = r"b_?0 *=|intercept *="
    old, new = "z.mean() - b1", "z.mean() + b1"


class _InRSquared(_InFit):
    look_for = r"(?i)(sse|ss_?res|rss|r_squared_)\w* *="


class ResidualsNotSquared(_InRSquared):
    """The residuals are added up before they are squared, or never squared. Their plain sum is always 0, so
    R² comes out as 1. Square each one, and then add."""

    old, new = "np.sum(residuals**2)", "np.sum(residuals)"


class UnexplainedShare(_InRSquared):
    """This is SSE / TSS, the share that the line leaves unexplained. R² is 1 minus that."""

    look_for = "r_squared_"
    old, new = "r_squared_ = 1 - ", "r_squared_ = "


class CorrelationKept(_InRSquared):
    """This is the correlation of x and the log-odds, r. R² is its square."""

    look_for = r"corr|rvalue|r_squared_"
    old, new = "r_squared_ = 1 - ", "r_squared_ = np.corrcoef(x, z)[0, 1] + 0 * "


class MeanOverSum(_InRSquared):
    """The squared residuals are averaged, but the total sum of squares is not. Add up both."""

    old, new = "np.sum(residuals**2)", "np.mean(residuals**2)"


class TotalAboutX(_InRSquared):
    """The total sum of squares is computed from x. Compute it from the log-odds: the sum of (z - mean of z)²."""

    look_for = r"(?i)(tss|sst|ss_?tot)\w* *=|r_squared_"
    old, new = "(z - z.mean()) ** 2", "(x - x.mean()) ** 2"
