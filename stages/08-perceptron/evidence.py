from typing import Any

from logistic import CustomLogisticRegression
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import scale

from checker.evidence import evidence
from stages.experiments import bias_first

iris = load_iris()
X, y = scale(iris.data[:100, :2]), iris.target[:100]


def perceptron() -> Any:
    model = CustomLogisticRegression(l_rate=0.01)
    model.fit_perceptron(X, y)
    return model


@evidence(within=1e-12)
def oracle() -> Any:
    """scikit-learn's Perceptron"""
    return perceptron().coef_, bias_first(Perceptron(eta0=0.01, shuffle=False).fit(X, y))


@evidence(within=5e-6)
def values() -> Any:
    """the weights, the epochs and the two margins on iris, as the task quotes them"""
    model, logistic = perceptron(), CustomLogisticRegression(l_rate=1, n_epoch=20_000)
    logistic.fit(X, y)
    ours = [model.coef_, model.n_iter_, model.margin(X, y), logistic.margin(X, y)]
    return ours, [[0.01, 0.03961, -0.02937], 5, 0.01975, 0.18672]
