from typing import Any

import numpy as np
from logistic import CustomLogisticRegression
from scipy.optimize import approx_fprime
from sklearn.metrics import log_loss

from checker.evidence import evidence
from stages.experiments import bias_first, library_model, split_and_scaled

X, y, _, _ = split_and_scaled()
SOMEWHERE = np.linspace(-0.3, 0.3, 31)


@evidence
def epochs() -> Any:
    """the number of epochs that the task quotes"""
    model = CustomLogisticRegression(l_rate=1, n_epoch=5000, penalty="l2", tol=1e-6)
    model.fit(X, y)
    return model.n_iter_, 2671


@evidence(within=1e-2)
def lbfgs_oracle() -> Any:
    """scikit-learn's LogisticRegression, tightly converged"""
    model = CustomLogisticRegression(penalty="l2", solver="lbfgs")
    model.fit(X, y)
    return model.coef_, bias_first(library_model(solver="newton-cholesky", tol=1e-12).fit(X, y))


@evidence(within=1e-12)
def loss_oracle() -> Any:
    """scikit-learn's log_loss"""
    model = CustomLogisticRegression()
    return model.loss(X, y, SOMEWHERE), log_loss(y, model.predict_proba(X, SOMEWHERE))


@evidence(within=1e-6)
def gradient_oracle() -> Any:
    """scipy's finite differences of the loss"""
    model = CustomLogisticRegression(penalty="l2", C=0.1, class_weight="balanced")
    return model.gradient(X, y, SOMEWHERE), approx_fprime(SOMEWHERE, lambda coef: model.loss(X, y, coef))
