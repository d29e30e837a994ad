from typing import Any

import numpy as np
from logistic import CustomLogisticRegression
from scipy.stats import linregress

from checker.evidence import evidence
from stages.experiments import bias_first, library_model

x = np.arange(1, 8)
successes, failures = np.array([20, 22, 38, 15, 28, 17, 10]), np.array([7, 18, 22, 20, 32, 23, 20])


def line(kind: Any = CustomLogisticRegression) -> Any:
    model = kind()
    model.fit_log_odds(x, successes, failures)
    return [*model.coef_, model.r_squared_]


@evidence(within=1e-12)
def oracle() -> Any:
    """scipy's linregress"""
    found = linregress(x, np.log(successes / failures))
    return line(), [found.intercept, found.slope, found.rvalue**2]


@evidence(within=5e-6)
def values() -> Any:
    """the example's line and R², as measured when the course was designed"""
    return line(), [1.04218, -0.24696, 0.81597]


@evidence(within=5e-6)
def rounded_by_hand() -> Any:
    """the example worked with three decimals at each step"""

    class Rounding(CustomLogisticRegression):
        def log_odds(self, successes: Any, failures: Any) -> Any:
            p = (successes / (successes + failures)).round(3)
            return np.log((p / (1 - p)).round(3)).round(3)

    return line(Rounding), [1.04286, -0.24711, 0.81636]


def by_likelihood() -> Any:
    model = CustomLogisticRegression(l_rate=0.3, n_epoch=3000)
    model.fit(
        np.repeat([*x, *x], [*successes, *failures])[:, None],
        np.repeat([1, 0], [sum(successes), sum(failures)]),
    )
    return model.coef_


@evidence(within=1e-6)
def likelihood_oracle() -> Any:
    """scikit-learn with no penalty, on 0/1 rows weighted by the counts"""
    model = library_model(C=np.inf, tol=1e-10)
    model.fit(np.tile(x, 2)[:, None], np.repeat([1, 0], 7), sample_weight=[*successes, *failures])
    return by_likelihood(), bias_first(model)


@evidence(within=5e-6)
def likelihood_values() -> Any:
    """the maximum-likelihood line that the task quotes"""
    return by_likelihood(), [1.00918, -0.23615]
