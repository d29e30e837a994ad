from functools import cache
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from logistic import CustomLogisticRegression, compare_regularization
from sklearn.datasets import load_breast_cancer

from checker.evidence import evidence
from stages.experiments import library_model

plt.switch_backend("agg")


def compared(*models: Any) -> Any:
    named = dict(zip(["MLE", "L2", "L1"], models, strict=True))
    return compare_regularization(named, *load_breast_cancer(return_X_y=True, as_frame=True))


@cache
def library() -> Any:
    return compared(
        library_model(C=np.inf, max_iter=5000),
        library_model(max_iter=5000),
        library_model(1, solver="liblinear", max_iter=5000, random_state=0),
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
    """the published experiment's zeros with L1; liblinear's seed can change them by one"""
    return library()["zeros"]["L1"], 16


@evidence(within=5e-5)
def published_l2_weight() -> Any:
    """the published experiment's L2 weight of mean concave points"""
    return published_weight("L2"), -1.1198


@evidence(within=5e-2)
def published_l1_weight() -> Any:
    """the published experiment's L1 weight of mean concave points; liblinear is random in the third digit"""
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
