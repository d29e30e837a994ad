from typing import Any

import numpy as np
from numpy.random import Generator

from checker.cases import Code, case, table
from stages.models import fitted
from stages.training_sets import X_and_y, as_columns

# For each fit. Any method is allowed, and gradient descent in plain Python is slow.
SECONDS = 10
# The weights that the rows are drawn with.
WEIGHTS = np.array([0.9, -0.7, 0.4])


def graded(rng: Generator, sizes: list[int], features: int) -> Any:
    """Features and noise are exactly uncorrelated, so on any seed the optimum is near WEIGHTS, and easy to reach."""
    drawn = rng.normal(size=(sum(sizes), features + 1))
    unit = np.linalg.qr(drawn - drawn.mean(axis=0))[0] * np.sqrt(len(drawn))
    X, noise = unit[:, :-1], 1.7 * unit[:, -1]
    rank = np.argsort(np.argsort(X @ WEIGHTS[:features] + noise))
    return as_columns(X.round(2), np.repeat(np.arange(len(sizes)), sizes)[rank])


three = table(lambda rng: graded(rng, [8, 21, 11], 2))
# For an average row, level 0 is the most likely by far, though it is not the median.
four = table(lambda rng: graded(rng, [18, 6, 8, 8], 3))
two = table(lambda rng: graded(rng, [25, 15], 1))
rows = table(lambda rng: {f"x{number}": rng.uniform(-1.5, 1.5, 3).round(2) for number in (1, 2)})


def estimates(model: Any) -> Any:
    return {"thresholds_": model.thresholds_, "coef_": model.coef_}


def probabilities(code: Code, rows: Any, thresholds: list[float]) -> Any:
    model = code.CustomOrdinalRegression()
    return model.class_probabilities(rows.to_numpy(), np.array(thresholds), np.array([0.8, -0.5]))


@case(weight=2)
def three_levels(code: Code, rows: Any) -> Any:
    """class_probabilities for three levels"""
    return probabilities(code, rows, [-0.6, 1.1])


@case
def five_levels(code: Code, rows: Any) -> Any:
    """class_probabilities for five levels"""
    return probabilities(code, rows, [-1.5, -0.2, 0.4, 2.0])


@case
def two_levels(code: Code, rows: Any) -> Any:
    """class_probabilities for two levels"""
    return probabilities(code, rows, [0.3])


@case(within=1e-2, digits=4, seconds=SECONDS, weight=2)
def fit_three(code: Code, three: Any) -> Any:
    """fit with three levels"""
    return estimates(fitted(code.CustomOrdinalRegression, three))


@case(within=1e-2, digits=4, seconds=SECONDS)
def fit_four(code: Code, four: Any) -> Any:
    """fit with four levels"""
    return estimates(fitted(code.CustomOrdinalRegression, four))


@case(within=1e-2, digits=4, seconds=2 * SECONDS)
def second_fit(code: Code, three: Any, two: Any) -> Any:
    """a second fit, with two levels"""
    model = fitted(code.CustomOrdinalRegression, three)
    model.fit(*X_and_y(two))
    # One threshold, or one weight, may be kept as a plain number.
    return {name: np.ravel(value) for name, value in estimates(model).items()}


@case(seconds=SECONDS, guard=True)
def settled(code: Code, three: Any) -> Any:
    """fit runs until it has converged"""
    # Every search stops early in a place of its own, but most stop short. This fails only from about 5% short,
    # which is far outside the tolerance.
    X, y = X_and_y(three)
    found = {
        name: np.ravel(value)
        for name, value in estimates(fitted(code.CustomOrdinalRegression, three)).items()
    }
    if [len(value) for value in found.values()] != [2, 2]:
        return found
    edges = np.array([-np.inf, *found["thresholds_"], np.inf])

    def likelihood(scale: float) -> Any:
        low, high = (1 / (1 + np.exp(scale * X @ found["coef_"] - edges[k])) for k in (y, y + 1))
        return np.prod(high - low)

    return "larger weights fit better" if likelihood(1.1) > likelihood(1) else "larger weights fit no better"


# Estimates that are each off by 0.01 move these probabilities by less than 0.02.
@case(within=2e-2, digits=4, seconds=SECONDS)
def predict_proba(code: Code, three: Any, rows: Any) -> Any:
    """predict_proba"""
    return fitted(code.CustomOrdinalRegression, three).predict_proba(rows.to_numpy())


@case(seconds=2 * SECONDS)
def predict(code: Code, three: Any, four: Any) -> Any:
    """predict gives the most likely level"""
    # Far out and at the centre, one level is well ahead, so no fit within the tolerance can tip it.
    X = np.outer([4, 0, -4], np.sign(WEIGHTS))
    return [
        fitted(code.CustomOrdinalRegression, three).predict(X[:, :2]),
        fitted(code.CustomOrdinalRegression, four).predict(X),
    ]
