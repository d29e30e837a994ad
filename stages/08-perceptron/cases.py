from typing import Any

import numpy as np
from numpy.random import Generator

from checker.cases import Code, case, table
from stages.models import fitted, settings_of
from stages.training_sets import X_and_y, as_columns

# With fewer, some t could be 0 on paper, and then rounding would decide the guess.
DECIMALS = 5


@table
def separable(rng: Generator) -> Any:
    y = rng.permutation(np.arange(20) % 2)
    across, along = (2 * y - 1) * rng.uniform(0.15, 1.2, 20), rng.uniform(-2, 2, 20)
    # The gap does not pass through the origin, so the bias takes some epochs to get there.
    X = np.outer(across + 1.3, [0.8, -0.6]) + np.outer(along, [0.6, 0.8])
    return as_columns(X.round(DECIMALS), y)


@table
def mixed(rng: Generator) -> Any:
    X = rng.normal(size=(12, 3))
    # A row of class 0 between two of class 1: no boundary can separate them.
    X[1] = 0.37 * X[0] + 0.63 * X[2] + rng.normal(scale=1e-3, size=3)
    return as_columns(X.round(DECIMALS), 1 - np.arange(12) % 2)


def perceptron(code: Code, rows: Any, **settings: Any) -> Any:
    model = code.CustomLogisticRegression(**settings)
    model.fit_perceptron(*X_and_y(rows))
    return model


@case
def one_epoch(code: Code, mixed: Any) -> Any:
    """fit_perceptron for one epoch"""
    return perceptron(code, mixed, l_rate=0.5, n_epoch=1).coef_


@case
def four_epochs(code: Code, mixed: Any) -> Any:
    """fit_perceptron on rows that no line separates"""
    return perceptron(code, mixed, l_rate=0.3, n_epoch=4).coef_


@case
def no_intercept(code: Code, mixed: Any) -> Any:
    """fit_perceptron with fit_intercept=False"""
    return perceptron(code, mixed, fit_intercept=False, l_rate=0.3, n_epoch=3).coef_


@case
def boundaries(code: Code, separable: Any) -> Any:
    """fit_perceptron and fit on rows that a line separates"""
    return {
        "perceptron": perceptron(code, separable, l_rate=0.5).coef_,
        "logistic": fitted(code.CustomLogisticRegression, separable, l_rate=1, n_epoch=200).coef_,
    }


@case(weight=2)
def epochs_run(code: Code, separable: Any, mixed: Any) -> Any:
    """n_iter_ counts the epochs run"""
    return [perceptron(code, separable, l_rate=0.5).n_iter_, perceptron(code, mixed, n_epoch=4).n_iter_]


@case
def second_fit(code: Code, mixed: Any) -> Any:
    """a second fit starts again from zero"""
    model = perceptron(code, mixed[::-1], l_rate=0.5, n_epoch=2)
    model.fit_perceptron(*X_and_y(mixed))
    return {"coef_": model.coef_, "n_iter_": model.n_iter_}


@case(guard=True)
def settings_kept(code: Code, separable: Any) -> Any:
    """a fit leaves the settings alone"""
    chosen = {"l_rate": 0.5, "n_epoch": 100}
    return settings_of(perceptron(code, separable, **chosen), chosen)


@case(weight=2)
def margin(code: Code, separable: Any, mixed: Any) -> Any:
    """margin"""
    return [
        perceptron(code, separable, l_rate=0.5).margin(*X_and_y(separable)),
        perceptron(code, mixed, l_rate=0.3, n_epoch=4).margin(*X_and_y(mixed)),
        fitted(code.CustomLogisticRegression, separable, l_rate=1, n_epoch=200).margin(*X_and_y(separable)),
    ]


@case
def margin_no_intercept(code: Code, separable: Any, mixed: Any) -> Any:
    """margin with fit_intercept=False"""
    return [
        perceptron(code, rows, fit_intercept=False, l_rate=0.3, n_epoch=3).margin(*X_and_y(rows[::2]))
        for rows in (separable, mixed)
    ]
