"""Mistakes that can show in any of stages 1 to 4. A stage imports those that its cases can detect."""

from typing import Any

import numpy as np
from logistic import CustomLogisticRegression

from checker.mistakes import Edit, Variant

STANDARDIZE = "X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)"
SPLIT = "return list(train_test_split(X, y, train_size=0.8, random_state=43))"


class PopulationStd(Variant):
    """The standard deviation may divide by N, as numpy and StandardScaler do, or by N - 1, as pandas does."""

    old, new = "ddof=1", "ddof=0"


class SignFlipped(CustomLogisticRegression):
    """The exponent in sigmoid has the wrong sign. It is 1 / (1 + exp(-t)), so that a large t gives nearly 1."""

    look_for = r"exp|\*\*"

    def sigmoid(self, t: Any) -> Any:
        return 1 / (1 + np.exp(t))


class _InProgram(Edit):
    in_program = True


class NotStandardized(_InProgram):
    """The features are not standardized. Each column needs (x - mean) / std, with those brackets."""

    look_for = r"std\b|train_test_split\("
    # Training on raw features is chaotic in stage 2, so no numbers can show this mistake there.
    lacks = (
        r"(?i)std|stdev|var\b|variance|sqrt|\*\* *\(?(0?\.5|1 */ *2)|norm|scale|z_?score|transform|describe"
    )
    old, new = STANDARDIZE, ""


class _AfterSplit(_InProgram):
    look_for = r"\.(std|fit|fit_transform)\(|\bz_?score\("
    old = STANDARDIZE, SPLIT


def _after_split(of_test: str) -> tuple[str, str]:
    scaled = "({0} - {1}.mean(axis=0)) / {1}.std(axis=0, ddof=1)".format
    split = "a, b, *labels = train_test_split(X, y, train_size=0.8, random_state=43)"
    return "", f"{split}; return [{scaled('a', 'a')}, {scaled('b', of_test)}, *labels]"


class StandardizedByTrainingRows(_AfterSplit):
    """The mean and the standard deviation come from the training rows alone. That is good practice, but this
    task standardizes all 569 rows first, and splits afterwards."""

    new = _after_split(of_test="a")


class StandardizedAfterSplit(_AfterSplit):
    """The test rows are standardized by themselves, after the split. Standardize all 569 rows first."""

    new = _after_split(of_test="b")


class WrongSeed(_InProgram):
    """The split is made with random_state=42. This task uses 43, which picks other rows."""

    look_for = "random_state"
    old, new = "random_state=43", "random_state=42"


class Stratified(_InProgram):
    """The split is stratified, which picks other rows. Give train_test_split only train_size and random_state."""

    look_for = "stratify"
    old, new = "random_state=43", "random_state=43, stratify=y"
