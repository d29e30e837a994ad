from typing import Any

from logistic import CustomLogisticRegression

from checker.mistakes import Edit
from stages.fit_mistakes import A_PULL, A_STRENGTH, AN_L2_TERM, GRADIENT, L2_TERM, PULL, SHRINK, STEP
from stages.row_by_row_mistakes import AN_UPDATE, BiasAlwaysTrained  # noqa: F401


class _InStep(Edit):
    look_for = AN_UPDATE


class Ascent(_InStep):
    """The step goes uphill. With (p - y) in the gradient, the step is subtracted from the weights."""

    old, new = "before - self.l_rate", "before + self.l_rate"


class SlopeNotOverN(_InStep):
    """The gradient is the sum over the rows. Divide it by N, the number of rows."""

    look_for = r"@|dot|sum\("
    old, new = GRADIENT, f"errors @ rows + {L2_TERM}"


class LogLossNotOverN(_InStep):
    """The penalty is divided by N, but the sum over the rows is not. The whole gradient is over N."""

    look_for = r"@|dot|sum\("
    old, new = "errors @ rows +", "errors @ rows * len(rows) +"


class RowByRow(_InStep):
    """The weights move after every row, as in fit_log_loss. fit takes one step per epoch: compute p for all
    the rows with the same weights, and then move."""

    old = STEP
    new = (
        "stepped = before\n            for i in range(len(y)): "
        "stepped = stepped - self.l_rate / len(y) * self._smooth_gradient(rows[[i]], y[[i]], 1, stepped)"
    )


class SigmoidSlopeKept(_InStep):
    """The factor p * (1 - p) is left over from fit_mse. The gradient of log-loss has just (p - y) * x."""

    look_for = r"\(1(\.0?)? *- *\w+\)"
    old, new = "errors = row_weights *", "errors = self.sigmoid_derivative(rows @ coef) *"


class ExtraEpoch(Edit):
    """It trains for one epoch too many. range(self.n_epoch) runs exactly n_epoch times."""

    inside, look_for = "_solve_by_steps", "n_epoch"
    old, new = "range(1, ", "range(0, "


class EpochMissing(Edit):
    """It trains for one epoch too few. range(self.n_epoch) runs exactly n_epoch times."""

    inside, look_for = "_solve_by_steps", "n_epoch"
    old, new = "range(1, ", "range(2, "


class WeightsKept(Edit):
    """A second fit continues from the weights of the first. Set coef_ to zeros at the start of every fit."""

    look_for = r"is None|hasattr|zeros"
    old, new = "self.warm_start and ", ""


class PenaltyUnasked(Edit):
    """With penalty=None, the L2 term is still added. Both strengths are 0 then, whatever C is."""

    look_for = A_STRENGTH
    old, new = "return 0.0, 0.0", "return 0.0, 1 / self.C"


class L2Missing(Edit):
    """penalty="l2" has no effect: these are the weights of penalty=None. Add the L2 term to the gradient. The name
    has a small letter L, and then a 2."""

    look_for = "penalty"
    old, new = "strength * (1 - l1_share)", "0"


class L1Missing(Edit):
    """penalty="l1" has no effect: these are the weights of penalty=None. Move the weights toward 0 after each
    step, and keep the result. The name has a small letter L, and then a 1."""

    look_for = "penalty"
    old, new = "strength * l1_share", "0"


class CAsL2Strength(Edit):
    """C itself is used as L2's strength. The strength is 1 / C, so that a smaller C penalises more."""

    look_for = A_STRENGTH
    old, new = "strength * (1 - l1_share)", "self.C * (1 - l1_share)"


class CAsL1Strength(Edit):
    """C itself is used as L1's strength. The strength is 1 / C, so that a smaller C penalises more."""

    look_for = A_STRENGTH
    old, new = "strength * l1_share", "self.C * l1_share"


class COverwritten(CustomLogisticRegression):
    """fit replaces self.C by 1 / C, so the next fit gets another strength. Keep it in a local variable."""

    look_for = r"self\.C *=[^=]"

    def fit(self, X: Any, y: Any) -> None:
        super().fit(X, y)
        self.C = 1 / self.C


class PenaltiesSwapped(Edit):
    """L1 and L2 have changed places. "l2" adds a term to the gradient; "l1" moves the weights toward 0 after
    the step."""

    look_for = r"[\"']l[12][\"']"
    old, new = '"l1": 1.0, "l2": 0.0', '"l1": 0.0, "l2": 1.0'


class _InL2(Edit):
    look_for = AN_L2_TERM
    old = L2_TERM


class BiasPenalisedByL2(_InL2):
    """The L2 term is added to the bias's gradient too. The bias is never penalised: leave out coef_[0]."""

    new = "l2 * coef"


class L2NotOverN(_InL2):
    """The L2 term is not divided by N. It belongs inside the brackets, with the sum over the rows."""

    new = f"len(rows) * {L2_TERM}"


class L2Doubled(_InL2):
    """The L2 term is twice too large. The 2 from the square cancels the 1/2 in J, which leaves λ2 * b."""

    new = f"2 * {L2_TERM}"


class L2Halved(_InL2):
    """The L2 term is half of what it should be. The 1/2 belongs to J; in the gradient, the term is λ2 * b."""

    new = f"0.5 * {L2_TERM}"


class L2Subtracted(_InL2):
    """The L2 term has the wrong sign, so it makes the weights grow. Add λ2 * b to the gradient."""

    new = f"-{L2_TERM}"


class L2AfterTheStep(Edit):
    """The L2 term uses the weights after the step. It is part of the gradient, so it uses those before."""

    look_for = AN_L2_TERM
    old = L2_TERM, STEP
    new = "0", f"{STEP}; stepped *= 1 - self.l_rate * self._strengths()[1] / len(y) * self._penalised(before)"


class FirstWeightSpared(Edit):
    """With fit_intercept=False, coef_[0] is not penalised. There is no bias then: it is a weight like the
    others."""

    look_for = r"\[1:\]|\[0\]|range\(1,"
    old, new = ">= int(self.fit_intercept)", ">= 1"


class _InPull(Edit):
    look_for = A_PULL
    old = PULL


class BiasPenalisedByL1(_InPull):
    """L1 moves the bias toward 0 too. The bias is never penalised: leave out coef_[0]."""

    look_for = r"sign\(|" + A_PULL
    new = "self.l_rate * l1 / len(rows)"


class L1NotOverN(_InPull):
    """L1's move is not divided by N. It is l_rate * λ1 / N."""

    new = f"len(rows) * {PULL}"


class L1WithoutRate(_InPull):
    """L1's move lacks the learning rate. It is l_rate * λ1 / N."""

    new = f"{PULL} / self.l_rate"


class _InShrink(Edit):
    look_for = r"sign\(|abs\(|max(imum)?\("
    old = SHRINK


class L1BySubgradient(_InShrink):
    """L1 is added to the gradient, as λ1 * sign(b), so the weights jump around 0 and never stay there. Take the
    step without it; then move each weight toward 0, and stop at 0."""

    new = "stepped - pull * np.sign(before)"


class L1CrossesZero(_InShrink):
    """L1 moves a small weight past 0, to the other side. It should stop at exactly 0."""

    new = "stepped - pull * np.sign(stepped)"


class L1OnlyCuts(_InShrink):
    """L1 sets small weights to 0, but leaves the others alone. Those move toward 0 too, by the same amount."""

    new = "np.where(np.abs(stepped) > pull, stepped, 0)"


class L1LosesSign(_InShrink):
    """L1 makes negative weights positive. After shrinking a weight's size, give it back its sign."""

    new = "np.where(pull > 0, np.maximum(np.abs(stepped) - pull, 0), stepped)"


class L1BeforeTheStep(_InShrink):
    """L1's move comes before the step downhill, which then undoes the zeros. Step first, and move second."""

    new = "np.sign(before) * np.maximum(np.abs(before) - pull, 0) + stepped - before"


class L1OnlyAtTheEnd(_InShrink):
    """L1's move is made once, after the last epoch. Indent it, so that it follows the step in every epoch."""

    new = f"{SHRINK} if epoch == self.n_epoch else stepped"
