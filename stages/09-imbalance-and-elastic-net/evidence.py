from functools import cache
from typing import Any

import numpy as np
from logistic import CustomLogisticRegression

from checker.evidence import evidence
from stages.experiments import bias_first, library_model, split_and_scaled

X, y, _, _ = split_and_scaled()


@cache
def coef() -> Any:
    model = CustomLogisticRegression(l_rate=1, n_epoch=20_000, penalty="elasticnet", class_weight="balanced")
    model.fit(X, y)
    return model.coef_


@evidence(within=1e-8)
def oracle() -> Any:
    """scikit-learn's saga with elastic net and balanced classes, tightly converged"""
    saga = library_model(
        0.5, solver="saga", class_weight="balanced", tol=1e-12, max_iter=10**6, random_state=0
    )
    return coef(), bias_first(saga.fit(X, y))


@evidence(within=5e-6)
def values() -> Any:
    """the first weights and the number of zeros, as measured when the course was designed"""
    return [coef()[:3], np.sum(coef() == 0)], [[-0.03426, -0.25595, -0.23337], 4]
