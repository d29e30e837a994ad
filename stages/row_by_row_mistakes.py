"""Mistakes that fit_mse and fit_log_loss have in common."""

from typing import Any

import numpy as np
from logistic import CustomLogisticRegression

from checker.mistakes import Edit
from stages.shared_mistakes import (  # noqa: F401
    NotStandardized,
    PopulationStd,
    SignFlipped,
    StandardizedByTrainingRows,
    WrongSeed,
)

STEP = "self.l_rate * derivative(p, label)"
UPDATE = f"coef = coef - {STEP} * row"
START = "coef = np.zeros(rows.shape[1])"
EPOCHS = "range(self.n_epoch)"

# What a learner's update, start and loop over epochs look like.
AN_UPDATE = r"[-+]=.*(rate|step|grad|delta)|l_rate *\*|\* *self\.l_rate"
A_MOVE = r"-=|= .*\w *- *[\w.]*(step|rate|grad|delta)"
A_START = r"zeros|\[0(\.0?)?\] *\*|ones|rand"
A_BIAS_UPDATE = r"\[0\] *(-=|\+=|=[^=])|insert|ones|hstack|c_\["


class _InFit(Edit):
    inside, look_for = "_descend", AN_UPDATE


class BiasAlwaysTrained(Edit):
    """A bias is trained even with fit_intercept=False. Then there is none: coef_ has one weight per feature."""

    inside, look_for = "_with_ones", A_BIAS_UPDATE
    old, new = "if self.fit_intercept", "if True"


class BiasNeverTrained(Edit):
    """No bias is trained, although fit_intercept is True. The fit is given the features alone, so it must
    make the place for the bias itself: coef_ is one longer than a row."""

    inside, look_for = "_with_ones", A_START
    old, new = "if self.fit_intercept", "if False"


class UnusedBiasTrained(_InFit):
    """With fit_intercept=False, coef_ still has a bias in front, and it is still updated. Make coef_ one
    weight per feature, and skip the bias step."""

    look_for = A_BIAS_UPDATE
    old = "history = [coef]", UPDATE, "self.coef_ = coef"
    new = (
        "history, bias = [coef], 0",
        f"bias -= {STEP}; {UPDATE}",
        "self.coef_ = coef if self.fit_intercept else np.insert(coef, 0, bias)",
    )


class BiasStepOnFirstWeight(_InFit):
    """With fit_intercept=False, the bias step is still applied, and lands on the first feature's weight.
    Take that step only if self.fit_intercept."""

    look_for = A_BIAS_UPDATE
    old, new = UPDATE, f"{UPDATE}; coef[0] -= 0 if self.fit_intercept else {STEP}"


class FirstWeightTakenForBias(_InFit):
    """With fit_intercept=False, coef_[0] is still updated as a bias. It is then the first feature's weight,
    and its step is multiplied by that feature."""

    look_for = A_BIAS_UPDATE
    old, new = f"{STEP} * row", f"{STEP} * np.append(1, row[1:])"


class WeightsShifted(_InFit):
    """With fit_intercept=False, coef_[0] is still updated as a bias, and each other weight with the feature
    before its own. There is no bias then: weight j goes with feature j."""

    look_for = A_BIAS_UPDATE
    old, new = f"{STEP} * row", f"{STEP} * (row if self.fit_intercept else np.append(1, row[:-1]))"


class BiasNeverUpdated(_InFit):
    """The bias stays at 0. It takes the same step as the weights, with x = 1."""

    look_for = A_MOVE
    old, new = UPDATE, f"{UPDATE}; coef[0] *= not self.fit_intercept"


class ThreeFeaturesAssumed(_InFit):
    """The number of weights is fixed for three features. Take it from the data: X_train.shape[1]."""

    look_for = r"\b[34]\b|0\.?0?, *0"
    old, new = START, "coef = np.zeros(3 + self.fit_intercept)"


class FourWeightsIndexed(_InFit):
    """It works for three features only: with more, an index runs past the end. Take the number of weights
    from the data: X_train.shape[1]."""

    old, new = START, "coef = np.zeros(4)[list(range(rows.shape[1]))]"


class WeightsNeverMove(_InFit):
    """coef_ is still all zeros after the fit. Check that each update is stored in self.coef_, and that it holds
    floats: an array of whole numbers cuts every step to 0."""

    look_for = r"array\(\[0|dtype=int|zeros_like|full\(|" + AN_UPDATE
    old, new = "self.coef_ = coef", "self.coef_ = 0 * coef"


class OnlyLastRow(_InFit):
    """Only the last row of each epoch moves the weights. Indent the update, so that it is inside the loop
    over the rows."""

    look_for = A_MOVE
    old, new = "zip(rows, labels,", "zip(rows[-1:], labels[-1:],"


class FeatureLeftOut(_InFit):
    """Every weight takes the bias's step. Each weight's step is also multiplied by its own feature."""

    look_for = A_MOVE
    old, new = f"{STEP} * row", STEP


class ThreeFeaturesUsed(_InFit):
    """Only the first three features are trained. Take their number from the data: X_train.shape[1]."""

    look_for = r"\b[34]\b|0\.?0?, *0"
    old, new = "self._with_ones(X)", "self._with_ones(X[:, :3])"


class OneUpdateAnEpoch(_InFit):
    """The steps of all rows are summed, and applied once per epoch. Here the weights move after every row, so
    that the next row uses the new weights."""

    old = "for row, label in", "row.dot(coef)"
    new = "start = coef\n            for row, label in", "row.dot(start)"


class Ascent(_InFit):
    """The step goes uphill. With (p - y), it is subtracted from the weights."""

    old, new = "coef - self.l_rate", "coef + self.l_rate"


class StrayTwo(_InFit):
    """Each step is twice too large. The task's formula has no factor 2."""

    look_for = r"\b2(\.0?)? *\*[^*]|[^*]\* *2\b"
    old, new = STEP, f"2 * {STEP}"


class RecomputedBetweenWeights(_InFit):
    """p is computed again after each weight moves. Compute it once per row, and use it for all the weights."""

    look_for = r"predict_proba|sigmoid"
    old = UPDATE
    new = "for j in range(len(row)): coef[j] -= self.l_rate * derivative(self.sigmoid(row @ coef), label) * row[j]"


class RecomputedAfterBias(_InFit):
    """p is computed again after the bias moves. Compute it once per row, and use it for all the weights."""

    look_for = r"predict_proba|sigmoid"
    old = UPDATE
    new = (
        f"k = int(self.fit_intercept); coef[:k] -= {STEP}; p = self.sigmoid(row @ coef); "
        f"coef[k:] -= {STEP} * row[k:]"
    )


class RateTypedIn(_InFit):
    """The learning rate is always 0.01. Use the model's own: self.l_rate."""

    look_for = r"0?\.01\b|1e-2"
    old, new = "self.l_rate", "0.01"


class RateLeftOut(_InFit):
    """The step is not multiplied by the learning rate, self.l_rate."""

    look_for = "-="
    old, new = "self.l_rate * ", ""


class EpochsTypedIn(_InFit):
    """It always trains for 1000 epochs. Use the model's own number: self.n_epoch."""

    look_for = r"\b1000\b"
    old, new = EPOCHS, "range(1000)"


class ExtraEpoch(_InFit):
    """It trains for one epoch too many. range(self.n_epoch) runs exactly n_epoch times."""

    look_for = "n_epoch"
    old, new = EPOCHS, "range(self.n_epoch + 1)"


class EpochMissing(_InFit):
    """It trains for one epoch too few. range(self.n_epoch) runs exactly n_epoch times."""

    look_for = "n_epoch"
    old, new = EPOCHS, "range(1, self.n_epoch)"


class LastRowSkipped(_InFit):
    """The last row is never trained on. range(n) already stops at n - 1."""

    look_for = r"- ?1\b"
    old, new = "zip(rows, labels,", "zip(rows[:-1], labels[:-1],"


class WeightsKept(_InFit):
    """A second fit continues from the weights of the first. Set coef_ to zeros at the start of every fit."""

    look_for = r"is None|hasattr|if not self\.|" + A_START
    old, new = START, 'coef = getattr(self, "coef_", np.zeros(rows.shape[1]))'


class ResetEachEpoch(_InFit):
    """The weights go back to zero at the start of every epoch. Set them once, before the loop over epochs."""

    look_for = A_START
    old, new = "for row, label in", "coef = 0 * coef\n            for row, label in"


class StartNotZero(_InFit):
    """The weights do not start at zero. Start every fit from zeros, and not from random numbers or ones."""

    look_for, shown_by = r"rand|ones\(|normal|uniform|empty\(", "zero_start"
    old, new = START, "coef = np.random.rand(rows.shape[1])"


class RowsShuffled(_InFit):
    """Two fits on the same data end differently, as when rows are shuffled. Take the rows in the order
    given, and let each fit start from its own zeros."""

    look_for, shown_by = r"shuffle|permutation|sample|rand", "repeatable"
    old, new = "zip(rows, labels, strict=True)", "sorted(zip(rows, labels), key=lambda _: np.random.rand())"


class _InPredict(CustomLogisticRegression):
    look_for = r"[<>]|round"


class StrictCutOff(_InPredict):
    """A probability exactly at the cut-off gives 0, as with >. It should give 1: compare with >=."""

    def predict(self, X_test: Any, cut_off: float = 0.5) -> Any:
        return np.where(self.predict_proba(X_test, self.coef_) > cut_off, 1, 0)


class CutOffIgnored(_InPredict):
    """predict always cuts at 0.5. Compare with its argument, cut_off."""

    def predict(self, X_test: Any, cut_off: float = 0.5) -> Any:
        return super().predict(X_test, 0.5)


class ClassesSwapped(_InPredict):
    """predict gives 0 for 1, and 1 for 0. A row is of class 1 where p >= cut_off."""

    def predict(self, X_test: Any, cut_off: float = 0.5) -> Any:
        return 1 - super().predict(X_test, cut_off)


class BiasLeftOutOfPredict(_InPredict):
    """predict leaves the bias out. Let it call predict_proba with all of self.coef_."""

    look_for = r"\[1:\]"

    def predict(self, X_test: Any, cut_off: float = 0.5) -> Any:
        weights = self.coef_[1:] if self.fit_intercept else self.coef_
        return np.where(self.sigmoid(np.dot(X_test, weights)) >= cut_off, 1, 0)


class ProbabilitiesReturned(_InPredict):
    """predict returns probabilities. Turn each into a class: 1 where p >= cut_off, else 0."""

    look_for = "return"

    def predict(self, X_test: Any, cut_off: float = 0.5) -> Any:
        return self.predict_proba(X_test, self.coef_)


class _InProgram(Edit):
    in_program = True


class DefaultEpochs(_InProgram):
    """The program trains for 100 epochs, the default. Make the model with n_epoch=1000."""

    look_for = r"= *CustomLogisticRegression\("
    old, new = "n_epoch=1000", "n_epoch=100"


class TrainingAccuracy(_InProgram):
    """The accuracy is the one that the training rows give. Measure it on the test rows."""

    look_for = r"(predict|score|accuracy)\w*\(.*train"
    old, new = "model, X_test, y_test", "model, X_train, y_train"
