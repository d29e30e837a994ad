"""What the evidence of stages 1 to 4 shares."""

from functools import cache
from pathlib import Path
from typing import Any

from logistic import FEATURES, CustomLogisticRegression, load_data

from checker.course.fixtures import Fixtures
from checker.course.layout import load_course

# Published weights have eight decimals.
EIGHT_DECIMALS = 1e-8
FIVE_DECIMALS = 0.5e-5

ACCURACY = 0.9649122807017544


@cache
def trained(fit: str, n_epoch: int, fit_intercept: bool = True) -> CustomLogisticRegression:
    """The reference after the training that the programs do."""
    X_train, _, y_train, _ = load_data(FEATURES)
    model = CustomLogisticRegression(fit_intercept=fit_intercept, l_rate=0.01, n_epoch=n_epoch)
    getattr(model, fit)(X_train, y_train)
    return model


def fixtures(stage: int) -> Fixtures:
    return Fixtures(load_course(Path(__file__).parent.parent).stage(stage))


def answer(stage: int, case: str, variant: str = "reference") -> Any:
    """What the reference gave, by way of the fixture, which `verify` also holds to the reference."""
    return next(each for each in fixtures(stage).expected.cases if each.id == case).answer(variant)
