from typing import Any

import numpy as np
from numpy.random import Generator

from checker.cases import Program, table
from stages import cancer

# Standardized rows of class 1. By a wide margin, they are missed by: the log-loss model; that and scikit-learn's;
# a model that has lost its bias; and every model, so that no accuracy is the one that the real data gives.
PLANTED = (
    3 * [(-1.6, 2.65, 0.1)] + 3 * [(-1.0, 4.6, -1.36)] + 4 * [(0.06, 0.06, 0.06)] + 2 * [(0.4, 0.4, 0.4)]
)


@table
def altered_cancer(rng: Generator) -> Any:
    """On the real data all three accuracies are equal, which would hide a wrong model or a pasted number."""
    from sklearn.datasets import load_breast_cancer
    from sklearn.model_selection import train_test_split

    data = load_breast_cancer(as_frame=True).frame[[*cancer.FEATURES, "target"]].copy()
    X = data[cancer.FEATURES].to_numpy()
    mean, std = X.mean(axis=0), X.std(axis=0)
    _, test = train_test_split(np.arange(len(X)), train_size=0.8, random_state=43)
    # The planted rows replace the test rows nearest to the classes' border, so that none is left at the cut-off.
    doubtful = test[np.argsort(abs(((X[test] - mean) / std).sum(axis=1) - 0.4))[: len(PLANTED)]]
    # Perimeter and radius are nearly one feature, and noise between them would swing their weights.
    X = X * rng.normal(1, 0.01, (len(X), 2))[:, [0, 1, 1]]
    X[doubtful] = mean + std * np.array(PLANTED)
    data[cancer.FEATURES] = X
    data.loc[doubtful, "target"] = 1
    return data


def altered_data(altered_cancer: Any) -> Any:
    return cancer.loader_giving(altered_cancer)


printout = Program(
    "the program prints three accuracies and four error curves",
    "logistic.py",
    altered_data,
    digits=10,
    least_digits_of={"mse_accuracy": 2, "logloss_accuracy": 2, "sklearn_accuracy": 2},
    each_key=True,
)
