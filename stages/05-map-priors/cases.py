from typing import Any

import numpy as np

from checker.cases import Code, case, table
from stages.models import defaults_and_choices, fitted, settings_of
from stages.training_sets import X_and_y, labelled_rows, with_a_rare_class

train = table(lambda rng: with_a_rare_class(rng, 9, 3, rare=3))
wide = table(lambda rng: with_a_rare_class(rng, 11, 5, rare=4))
test = table(lambda rng: labelled_rows(rng, 12, 3))


@case(guard=True)
def settings(code: Code) -> Any:
    """the constructor keeps penalty and C"""
    return defaults_and_choices(code.CustomLogisticRegression, penalty="l1", C=0.25)


@case
def one_epoch(code: Code, train: Any) -> Any:
    """fit for one epoch, with no penalty"""
    return fitted(code.CustomLogisticRegression, train, l_rate=0.7, n_epoch=1).coef_


@case
def no_penalty(code: Code, train: Any) -> Any:
    """fit for five epochs, with no penalty"""
    return fitted(code.CustomLogisticRegression, train, l_rate=0.7, n_epoch=5, C=0.4).coef_


@case(weight=2)
def l2(code: Code, train: Any) -> Any:
    """fit with L2"""
    return fitted(code.CustomLogisticRegression, train, l_rate=0.7, n_epoch=4, penalty="l2", C=0.4).coef_


@case(weight=2)
def l1(code: Code, train: Any) -> Any:
    """fit with a weak L1"""
    return fitted(code.CustomLogisticRegression, train, l_rate=0.7, n_epoch=4, penalty="l1", C=4).coef_


@case
def strong_l1(code: Code, wide: Any) -> Any:
    """fit with a stronger L1"""
    return fitted(code.CustomLogisticRegression, wide, l_rate=0.7, n_epoch=6, penalty="l1", C=0.8).coef_


@case
def exact_zeros(code: Code, wide: Any) -> Any:
    """L1 leaves weights at exactly 0"""
    coef = fitted(code.CustomLogisticRegression, wide, l_rate=0.7, n_epoch=6, penalty="l1", C=0.8).coef_
    return ["not 0" if weight else "exactly 0" for weight in np.ravel(coef)]


@case
def l2_no_intercept(code: Code, train: Any) -> Any:
    """L2 with fit_intercept=False"""
    chosen = {"fit_intercept": False, "l_rate": 0.6, "n_epoch": 3, "penalty": "l2", "C": 0.4}
    return fitted(code.CustomLogisticRegression, train, **chosen).coef_


@case
def l1_no_intercept(code: Code, train: Any) -> Any:
    """L1 with fit_intercept=False"""
    chosen = {"fit_intercept": False, "l_rate": 0.6, "n_epoch": 3, "penalty": "l1", "C": 4}
    return fitted(code.CustomLogisticRegression, train, **chosen).coef_


@case
def second_fit(code: Code, train: Any, test: Any) -> Any:
    """a second fit starts again from zero"""
    model = fitted(code.CustomLogisticRegression, test, l_rate=0.7, n_epoch=2)
    model.fit(*X_and_y(train))
    return model.coef_


@case(guard=True)
def settings_kept(code: Code, train: Any) -> Any:
    """a fit leaves the settings alone"""
    chosen = {"l_rate": 0.7, "n_epoch": 2, "penalty": "l2", "C": 0.4}
    return settings_of(fitted(code.CustomLogisticRegression, train, **chosen), chosen)


@case
def predict(code: Code, train: Any, test: Any) -> Any:
    """predict after fit"""
    return fitted(code.CustomLogisticRegression, train, l_rate=0.7, n_epoch=5).predict(X_and_y(test)[0])
