from typing import Any

import numpy as np
from logistic import CustomLogisticRegression

from checker.mistakes import Edit

LOG_LOSS = "(np.logaddexp(0, t) - y * t)"
MOVED = "np.abs(self.coef_ - before).max()"


class DerivativeOfProbability(CustomLogisticRegression):
    """sigmoid_derivative takes its argument for a probability. It is t: find p = sigmoid(t) first, and return
    p * (1 - p)."""

    look_for = "return"

    def sigmoid_derivative(self, t: Any) -> Any:
        return t * (1 - t)


# Where lbfgs ends with a wrong loss or gradient is up to scipy, so each of those is shown by one direct call.
class _InLoss(Edit):
    inside, look_for = "loss", r"log(addexp|1p)?\("


class LogOfZero(_InLoss):
    """Far from zero, p is rounded to exactly 0 or 1, and the loss takes log(0). Use np.logaddexp(0, t) - y * t,
    or clip p."""

    old, new = LOG_LOSS, "log_loss(self.sigmoid(t), y)"


class ExpOverflows(_InLoss):
    """np.exp(1000) is infinite, and so is its logarithm. np.logaddexp(0, t) gives ln(1 + e^t) without it."""

    old, new = "np.logaddexp(0, t)", "np.log(1 + np.exp(t))"


class LossSummed(_InLoss):
    """The loss is a sum over the rows. J is that sum, with the penalty, divided by N."""

    shown_by = "loss"
    look_for = r"sum\(|return"
    old, new = " / len(y)", ""


class LossSign(_InLoss):
    """The log-loss has lost its leading minus. The log of a probability is negative, and a loss is not."""

    shown_by = "loss"
    old, new = LOG_LOSS, f"-{LOG_LOSS}"


class _InPenalty(_InLoss):
    shown_by = "penalised_loss"
    look_for = r"\*\* *2|abs\(|square|norm"


class PenaltyNotInLoss(_InPenalty):
    """loss leaves out the penalty, so it disagrees with gradient. Add both of J's penalty terms."""

    look_for = "return"
    old, new = "self._strengths()", "0, 0"


class L1NotInLoss(_InPenalty):
    """loss leaves out the L1 part. Only gradient does that: loss is the whole of J."""

    old, new = "l1 * np.abs", "0 * np.abs"


class PenaltyNotOverN(_InPenalty):
    """In loss, the penalty is added after the division by N. It belongs inside the brackets, and is divided too."""

    old, new = "self._strengths()", "np.multiply(self._strengths(), len(y))"


class HalfMissing(_InPenalty):
    """In loss, the L2 term lacks its 1/2, so it disagrees with gradient. It is λ2 / 2 times the sum of squares."""

    look_for = r"\*\* *2|square|norm|l2 *\*"
    old, new = "l2 / 2", "l2"


class BiasPenalisedInLoss(_InPenalty):
    """loss penalises the bias too. Leave out coef_[0], when there is a bias."""

    old, new = "coef_[self._penalised(coef_)]", "coef_"


class FirstWeightSparedInLoss(_InPenalty):
    """With fit_intercept=False, loss leaves coef_[0] out of the penalty. There is no bias then."""

    look_for = r"\[1:\]"
    old, new = "self._penalised(coef_)", "1:"


class ClassWeightsNotInLoss(_InLoss):
    """loss ignores the class weights. Multiply each row's log-loss by its weight."""

    shown_by = "weighted_loss"
    old, new = "self._row_weights(y) * ", ""


class _InGradient(CustomLogisticRegression):
    look_for = r"@|dot|return"


class GradientSummed(_InGradient):
    """The gradient is not divided by N, so it disagrees with loss."""

    shown_by = "gradient"

    def gradient(self, X: Any, y: Any, coef_: Any) -> Any:
        return len(y) * super().gradient(X, y, coef_)


class GradientSign(_InGradient):
    """gradient has the wrong sign. It uses p - y and points uphill, and fit subtracts it."""

    shown_by = "gradient"
    look_for = r"y\w* *- |return"

    def gradient(self, X: Any, y: Any, coef_: Any) -> Any:
        return -super().gradient(X, y, coef_)


class L1InGradient(_InGradient):
    """gradient includes λ1 * sign(b). Leave the L1 part out: fit deals with it after the step."""

    shown_by = "penalised_gradient"
    look_for = r"sign\("

    def gradient(self, X: Any, y: Any, coef_: Any) -> Any:
        l1, _ = self._strengths()
        return super().gradient(X, y, coef_) + l1 * np.sign(coef_) * self._penalised(coef_) / len(y)


class L2NotInGradient(_InGradient):
    """gradient leaves out the L2 term, so it disagrees with loss. Add λ2 * b / N for each weight."""

    shown_by = "penalised_gradient"

    def gradient(self, X: Any, y: Any, coef_: Any) -> Any:
        self.penalty = None
        return super().gradient(X, y, coef_)


class ClassWeightsNotInGradient(_InGradient):
    """gradient ignores the class weights, so it disagrees with loss. Multiply each row's p - y by its weight."""

    shown_by = "gradient"

    def gradient(self, X: Any, y: Any, coef_: Any) -> Any:
        self.class_weight = None
        return super().gradient(X, y, coef_)


class _InTol(Edit):
    inside, look_for = "_solve_by_steps", r"[<>].*tol|tol *[<>]"


class TolIgnored(_InTol):
    """fit runs all its epochs, though nothing moves by tol any more. Leave the loop then, with break."""

    look_for = "tol|n_epoch"
    old, new = "break", "pass"


class BeforeNotCopied(_InTol):
    """fit always stops after one epoch, as if nothing had moved. If the old weights are kept with =, then -=
    changes them too: keep a .copy()."""

    look_for = r"(old|prev|before|last)\w* *="
    old, new = MOVED, "0"


class BiasNotWatched(_InTol):
    """tol looks at the weights alone. The bias must also move by less than tol."""

    old, new = MOVED, "np.abs(self.coef_ - before)[self._penalised(before)].max()"


class SmallestMove(_InTol):
    """fit stops as soon as one entry moves by less than tol. That must hold for all of them: compare the
    largest move with tol."""

    old, new = MOVED, "np.abs(self.coef_ - before).min()"


class StopsAtExactlyTol(_InTol):
    """A move of exactly tol stops the fit. Only a smaller one should: compare with <."""

    old, new = "moved < self.tol", "moved <= self.tol"


class LengthOfTheMove(_InTol):
    """tol is compared with the length of the whole move. Compare it with the largest move of any one entry."""

    old, new = MOVED, "np.linalg.norm(self.coef_ - before)"


class SignedMove(_InTol):
    """A move downward counts as no move. Take absolute values before the largest."""

    old, new = MOVED, "(self.coef_ - before).max()"


class SlopeForTheMove(_InTol):
    """tol is compared with the gradient. Compare it with how far each entry of coef_ moved in the epoch."""

    old, new = MOVED, "np.abs(stepped - before).max() / self.l_rate"


class MoveWithoutL1(_InTol):
    """The move is measured before L1 has pulled the weights back. Measure it at the end of the epoch."""

    old, new = MOVED, "np.abs(stepped - before).max()"


class LastMoveDropped(_InTol):
    """fit stops before it stores the last epoch's weights. Keep that move too."""

    old, new = "break", "self.coef_ = before; break"


class EpochsCountedFromZero(_InTol):
    """n_iter_ is one too small. range counts from 0, so after epoch number e, e + 1 epochs have run."""

    look_for = "n_iter_"
    old, new = "n_iter_ = epoch", "n_iter_ = epoch - 1"


class LastEpochNotCounted(_InTol):
    """n_iter_ leaves out the epoch in which fit stops. Count the epoch before you stop."""

    look_for = "n_iter_"
    old, new = "break", "self.n_iter_ -= 1; break"


class WarmStartIgnored(Edit):
    """With warm_start=True, the second fit still starts from zeros. Keep coef_ if there is one."""

    look_for = "zeros"
    old, new = "self.warm_start and ", "False and "


class AlwaysWarm(Edit):
    """Even with warm_start=False, a second fit continues from the first. It should start from zeros."""

    look_for = "warm_start|hasattr|zeros"
    old, new = "self.warm_start and ", ""


class AlwaysVerbose(Edit):
    """fit prints even with verbose=False. Put each print under `if self.verbose:`."""

    look_for = r"print\("
    old, new = "if self.verbose:", "if True:"


class SolverIgnored(Edit):
    """With solver="lbfgs", fit still takes the steps of gradient descent. Call minimize in their place."""

    old, new = 'self.solver == "lbfgs"', "False"


class ElasticNetNotRefused(Edit):
    """lbfgs refuses "l1", but not "elasticnet", which has an L1 part too. Raise whenever λ1 > 0."""

    look_for = r"[\"']l1[\"']"
    old, new = "if l1:", 'if self.penalty == "l1":'


class L1NotRefused(Edit):
    """lbfgs runs even with an L1 part, which gradient leaves out. Raise ValueError whenever λ1 > 0."""

    look_for = r"minimize\("
    old, new = "if l1:", "if False:"
