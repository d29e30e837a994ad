from functools import cache
from typing import Any

import numpy as np
from logistic import CustomLogisticRegression

from checker.evidence import evidence
from stages.experiments import bias_first, library_model, split_and_scaled

X, y, _, _ = split_and_scaled()


@cache
def coef(penalty: str, n_epoch: int) -> Any:
    model = CustomLogisticRegression(l_rate=1, n_epoch=n_epoch, penalty=penalty)
    model.fit(X, y)
    return model.coef_


@evidence(within=2e-6)
def l2_oracle() -> Any:
    """scikit-learn's LogisticRegression, tightly converged"""
    return coef("l2", 5000), bias_first(library_model(solver="newton-cholesky", tol=1e-12).fit(X, y))


@evidence(within=5e-6)
def l2_values() -> Any:
    """the first L2 weights, as measured when the course was designed"""
    return coef("l2", 5000)[:3], [0.44353, -0.42781, -0.39386]


@evidence(within=1e-7)
def l1_oracle() -> Any:
    """scikit-learn's saga with L1, tightly converged"""
    saga = library_model(1, solver="saga", tol=1e-11, max_iter=10**6, random_state=0)
    return coef("l1", 100_000), bias_first(saga.fit(X, y))


@evidence
def l1_zeros() -> Any:
    """the number of weights that L1 drops, as measured when the course was designed"""
    return np.sum(coef("l1", 100_000) == 0), 15
