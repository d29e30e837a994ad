from functools import cache
from typing import Any

import numpy as np
from logistic import CustomSoftmaxRegression
from sklearn.datasets import load_wine

from checker.evidence import evidence
from stages.experiments import bias_first, library_model, split_and_scaled

X, y, X_test, y_test = split_and_scaled(load_wine)


@cache
def model() -> Any:
    fitted = CustomSoftmaxRegression(l_rate=1, n_epoch=5000, C=1)
    fitted.fit(X, y)
    return fitted


@evidence(within=1e-6)
def oracle() -> Any:
    """scikit-learn's multinomial LogisticRegression, tightly converged"""
    return model().coef_, bias_first(library_model(solver="newton-cg", tol=1e-12).fit(X, y))


@evidence(within=5e-6)
def values() -> Any:
    """the test accuracy and cross-entropy on wine, as the task quotes them"""
    accuracy = np.mean(model().predict(X_test) == y_test)
    return [accuracy, model().cross_entropy(model().predict_proba(X_test), y_test)], [1.0, 0.02847]
