from dataclasses import dataclass
from math import exp

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


@dataclass
class CustomLogisticRegression:
    fit_intercept: bool = True
    l_rate: float = 0.01
    n_epoch: int = 100

    def sigmoid(self, t):
        return 1 / (1 + exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([a * b for a, b in zip([1] * self.fit_intercept + list(row), coef_)]))

    def _sgd(self, X, y, grad):
        n, k = X.shape
        self.coef_ = [0.0] * (k + self.fit_intercept)
        for _ in range(self.n_epoch):
            for row, label in zip(X.tolist(), y.tolist()):
                g = self.l_rate * grad(self.predict_proba(row, self.coef_), label, n)
                self.coef_ = [c - g * x for c, x in zip(self.coef_, [1] * self.fit_intercept + row)]

    def fit_mse(self, X_train, y_train):
        self._sgd(X_train, y_train, mse_gradient)

    def fit_log_loss(self, X_train, y_train):
        self._sgd(X_train, y_train, log_loss_gradient)

    def predict(self, X_test, cut_off=0.5):
        return np.array([self.predict_proba(r, self.coef_) for r in X_test]) >= cut_off


def mse_gradient(p, y, n):
    return (p - y) * p * (1 - p)


def log_loss_gradient(p, y, n):
    return (p - y) * p * (1 - p) / n


if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True)
    X = X[:, [27, 22, 20]]
    X_train, X_test, y_train, y_test = train_test_split((X - X.mean(0)) / X.std(0), y, train_size=0.8, random_state=43)
    clf = CustomLogisticRegression(n_epoch=1000)
    clf.fit_log_loss(X_train, y_train)
    print({"coef_": np.array(clf.coef_), "accuracy": np.mean(clf.predict(X_test) == y_test)})
