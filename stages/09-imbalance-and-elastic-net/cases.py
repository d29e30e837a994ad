from typing import Any

from checker.cases import Code, case, table
from stages.models import defaults_and_choices, fitted, settings_of
from stages.training_sets import X_and_y, with_a_rare_class

train = table(lambda rng: with_a_rare_class(rng, 11, 4, rare=3))
other = table(lambda rng: with_a_rare_class(rng, 9, 4, rare=7))


def coef(code: Code, rows: Any, **settings: Any) -> Any:
    return fitted(code.CustomLogisticRegression, rows, l_rate=0.7, n_epoch=4, **settings).coef_


@case(guard=True)
def settings(code: Code) -> Any:
    """the constructor keeps l1_ratio and class_weight"""
    return defaults_and_choices(code.CustomLogisticRegression, l1_ratio=0.2, class_weight="balanced")


@case(weight=2)
def elastic_net(code: Code, train: Any) -> Any:
    """fit with elastic net"""
    return coef(code, train, penalty="elasticnet", C=0.6, l1_ratio=0.2)


@case
def ends_of_the_ratio(code: Code, train: Any) -> Any:
    """elastic net with l1_ratio at 0 and at 1"""
    return [coef(code, train, penalty="elasticnet", C=1.5, l1_ratio=ratio) for ratio in (0.0, 1.0)]


@case(guard=True)
def ratio_ignored(code: Code, train: Any) -> Any:
    """L1 and L2 ignore l1_ratio"""
    return [coef(code, train, penalty=penalty, C=1.5, l1_ratio=0.2) for penalty in ("l1", "l2")]


@case(weight=2)
def weights_by_label(code: Code, train: Any) -> Any:
    """class weights from a dict"""
    return [coef(code, train, class_weight=weights) for weights in ({0: 0.5, 1: 3.0}, {1: 2, 0: 1})]


@case(weight=2)
def balanced(code: Code, train: Any, other: Any) -> Any:
    """balanced class weights"""
    return [coef(code, rows, class_weight="balanced") for rows in (train, other)]


@case
def both(code: Code, train: Any) -> Any:
    """elastic net with class weights"""
    chosen = {"penalty": "elasticnet", "C": 0.8, "l1_ratio": 0.3, "class_weight": {0: 1.0, 1: 4.0}}
    return [coef(code, train, **chosen), coef(code, train, fit_intercept=False, **chosen)]


@case
def second_fit(code: Code, train: Any, other: Any) -> Any:
    """a second fit is balanced for its own rows"""
    model = fitted(code.CustomLogisticRegression, other, l_rate=0.7, n_epoch=3, class_weight="balanced")
    model.fit(*X_and_y(train))
    return model.coef_


@case(guard=True)
def settings_kept(code: Code, train: Any) -> Any:
    """a fit leaves the settings alone"""
    chosen = {"penalty": "l1", "l1_ratio": 0.2, "class_weight": "balanced"}
    return settings_of(fitted(code.CustomLogisticRegression, train, n_epoch=2, **chosen), chosen)
