from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from logistic import CustomLogisticRegression, compare_regularization
from sklearn.datasets import load_breast_cancer

from checker.evidence import evidence
from stages.experiments import library_model

plt.switch_backend("agg")


class L1WithPenalisedBias:
    """The published L1 model used liblinear, which scikit-learn 1.10 deprecates. That solver penalises the bias
    too, so saga has the same minimum if the bias is the weight of a column of 1s."""

    def fit(self, X: Any, y: Any) -> None:
        self.model = library_model(
            1, solver="saga", fit_intercept=False, tol=1e-5, max_iter=10**5, random_state=0
        )
        self.model.fit(np.insert(X, 0, 1.0, axis=1), y)
        self.intercept_, self.coef_ = self.model.coef_[:, 0], self.model.coef_[:, 1:]

    def predict(self, X: Any) -> Any:
        return self.model.predict(np.insert(X, 0, 1.0, axis=1))


def compared(*models: Any) -> Any:
    named = dict(zip(["MLE", "L2", "L1"], models, strict=True))
    return compare_regularization(named, *load_breast_cancer(return_X_y=True, as_frame=True))


@cache
def library() -> Any:
    return compared(
        library_model(C=np.inf, max_iter=5000),
        library_model(max_iter=5000),
        L1WithPenalisedBias(),
    )


@cache
def own() -> Any:
    return compared(
        *(CustomLogisticRegression(l_rate=1, n_epoch=20_000, penalty=each) for each in (None, "l2", "l1"))
    )


def scores(result: Any) -> Any:
    return [list(result[key].values()) for key in ("accuracy", "zeros")]


def published_weight(name: str) -> Any:
    return library()["coefficients"].loc["mean concave points", name]


@evidence(within=5e-6)
def published_accuracies() -> Any:
    """the published experiment's accuracies"""
    return list(library()["accuracy"].values()), [0.93860, 0.97368, 0.97368]


@evidence(within=1.5)
def published_zeros() -> Any:
    """the published experiment's zeros with L1; its solver stops early, with one more than at the minimum"""
    return library()["zeros"]["L1"], 16


@evidence(within=5e-5)
def published_l2_weight() -> Any:
    """the published experiment's L2 weight of mean concave points"""
    return published_weight("L2"), -1.1198


@evidence(within=5e-2)
def published_l1_weight() -> Any:
    """the published experiment's L1 weight of mean concave points; its solver is random in the third digit"""
    return published_weight("L1"), -2.41


@evidence(within=0.5)
def published_mle_weight() -> Any:
    """the published experiment's unpenalised weight of mean concave points, which is where the solver stops"""
    return published_weight("MLE"), -266.18


@evidence(within=5e-6)
def own_scores() -> Any:
    """the accuracies and zeros in the task's table"""
    return scores(own()), [[0.93860, 0.97368, 0.96491], [0, 0, 14]]


@evidence(within=2e-2)
def library_agrees() -> Any:
    """scikit-learn's default has the weights of L2, as the task says"""
    return own()["coefficients"]["L2"], library()["coefficients"]["L2"]


@evidence(within=5e-5)
def own_largest_weights() -> Any:
    """the largest weights in the task's table"""
    return own()["coefficients"].abs().max(), [8.9635, 1.3422, 2.8038]
