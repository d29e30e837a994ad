from checker.mistakes import Edit
from stages.fit_mistakes import GRADIENT, L2_TERM

BALANCED = "len(y) / (2 * class_size)"
STRENGTHS = "return strength * l1_share, strength * (1 - l1_share)"
A_WEIGHTED_ERROR = r"\* *\(.*- *y|- *y\w*\) *\*"


class _InRatio(Edit):
    look_for = "l1_ratio"
    old = '"elasticnet": self.l1_ratio'


class RatioReversed(_InRatio):
    """l1_ratio is used as L2's share. It is L1's: λ1 = l1_ratio / C, and λ2 = (1 - l1_ratio) / C."""

    new = '"elasticnet": 1 - self.l1_ratio'


class RatioTypedIn(_InRatio):
    """Elastic net always mixes half and half. Use the model's own share: self.l1_ratio."""

    look_for = r"0?\.5\b|/ *2\b"
    new = '"elasticnet": 0.5'


class RatioForEveryPenalty(_InRatio):
    """l1_ratio mixes the penalties even with "l1" or "l2". Only "elasticnet" uses it."""

    old, new = '"l1": 1.0, "l2": 0.0', '"l1": self.l1_ratio, "l2": self.l1_ratio'


class ElasticNetIgnored(_InRatio):
    """With "elasticnet", no penalty is applied. Check that the name is spelled that way, and that both the L2 term and
    L1's move are made for it."""

    look_for = "elastic|penalty"
    old, new = STRENGTHS, f"strength *= self.penalty != 'elasticnet'; {STRENGTHS}"


class L1PartMissing(_InRatio):
    """With "elasticnet", only the L2 term acts. L1's move toward 0 must follow each step too."""

    look_for = r"== *[\"']l1"
    old, new = "return strength * l1_share,", "return strength * (self.penalty == 'l1'),"


class L2PartMissing(_InRatio):
    """With "elasticnet", only L1's move acts. The L2 term must be in the gradient too."""

    look_for = r"== *[\"']l2"
    old, new = "strength * (1 - l1_share)", "strength * (self.penalty == 'l2')"


class ClassWeightsIgnored(Edit):
    """The class weights have no effect. Multiply each row's p - y by its weight, before the sum over the rows."""

    look_for = r"- *y"
    old, new = "errors = row_weights *", "errors ="


class _InBalanced(Edit):
    look_for = r"/.*(\(2(\.0?)? *\*|count|sum\()"
    old = BALANCED


class BalancedInverted(_InBalanced):
    """The balanced weights are upside down, so the rare class counts even less. They are N / (2 * Nₖ)."""

    new = "2 * class_size / len(y)"


class BalancedByOtherClass(_InBalanced):
    """Each class gets the other's balanced weight. Nₖ counts the rows of the row's own class."""

    new = "len(y) / (2 * (len(y) - class_size))"


class BalancedWithoutTwo(_InBalanced):
    """The balanced weights are twice too large. They are N / (2 * Nₖ), so that they add up to N."""

    new = "len(y) / class_size"


class BalancedBrackets(_InBalanced):
    """Brackets are missing: N / 2 * Nₖ multiplies by Nₖ. Write N / (2 * Nₖ)."""

    look_for = r"/ *2(\.0?)? *\*"
    new = "len(y) / 2 * class_size"


class BalancedOnce(Edit):
    """fit replaces "balanced" in self.class_weight by that fit's numbers, so the next fit gets them too. Keep
    them in a local variable."""

    look_for = r"self\.class_weight *=[^=]"
    old = f"return {BALANCED}"
    new = f"self.class_weight = {{c: len(y) / (2 * np.sum(y == c)) for c in (0, 1)}}; {old}"


class _InDict(Edit):
    look_for = r"class_weight(\[|\.values)"
    old = "self.class_weight[1], self.class_weight[0]"


class DictSwapped(_InDict):
    """Each row gets the weight of the other class. A row with y = 1 gets class_weight[1]."""

    new = "self.class_weight[0], self.class_weight[1]"


class DictReadInOrder(_InDict):
    """The dict's values are taken in the order written. Look each one up by its label: class_weight[0] and
    class_weight[1]."""

    new = "*list(self.class_weight.values())[::-1]"


class WeightsCutToWholeNumbers(Edit):
    """The row weights are stored as whole numbers, so 0.5 becomes 0. An array made like y holds whole numbers:
    make it of floats."""

    look_for = r"_like\(|dtype=int|y\.copy"
    old, new = "errors = row_weights *", "errors = row_weights.astype(int) *"


class BiasNotWeighted(Edit):
    """The bias's gradient lacks the class weights. It is the sum of w * (p - y) too, over N."""

    look_for = r"(sum|mean)\(.*-|\[0\] *-?=|" + A_WEIGHTED_ERROR
    old = "errors @ rows +"
    new = "np.where(self._penalised(coef), errors @ rows, np.sum(errors / row_weights)) +"


class DividedByTotalWeight(Edit):
    """The gradient is divided by the sum of the row weights. Divide by N, the number of rows."""

    look_for = r"/.*sum\(|average\("
    old, new = (
        (GRADIENT, "l1 / len(rows)"),
        (f"(errors @ rows + {L2_TERM}) / row_weights.sum()", "l1 / self._row_weights(y).sum()"),
    )


class OnlyProbabilityWeighted(Edit):
    """The weight multiplies p alone. Put brackets around the difference: w * (p - y)."""

    look_for = r"\*.*- *y"
    old, new = "row_weights * (self.sigmoid(rows @ coef) - y)", "row_weights * self.sigmoid(rows @ coef) - y"
