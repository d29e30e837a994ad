from math import exp, log10

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale


class SquaredError:
    @staticmethod
    def value(p, y, n):
        return (p - y) ** 2 / n

    @staticmethod
    def slope(p, y, n):
        return (p - y) * p * (1 - p)


class LogLoss:
    @staticmethod
    def value(p, y, n):
        return -(y * log10(p) + (1 - y) * log10(1 - p)) / n

    @staticmethod
    def slope(p, y, n):
        return (p - y) / n


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([x * w for x, w in zip(row, coef_)]))

    def _rows(self, X):
        return np.hstack([np.ones((len(X), int(self.fit_intercept))), X]).tolist()

    def _optimise(self, X, y, loss):
        rows, n = self._rows(X), len(X)
        self.coef_ = [0.0] * len(rows[0])
        self.curves = []
        for epoch in range(self.n_epoch):
            record = epoch in (0, self.n_epoch - 1)
            if record:
                self.curves.append([])
            for row, label in zip(rows, y.tolist()):
                step = self.l_rate * loss.slope(self.predict_proba(row, self.coef_), label, n)
                self.coef_ = [w - step * x for w, x in zip(self.coef_, row)]
                if record:
                    self.curves[-1].append(loss.value(self.predict_proba(row, self.coef_), label, n))
        return self

    def fit_mse(self, X_train, y_train):
        return self._optimise(X_train, y_train, SquaredError)

    def fit_log_loss(self, X_train, y_train):
        return self._optimise(X_train, y_train, LogLoss)

    def predict(self, X_test, cut_off=0.5):
        return np.array([self.predict_proba(r, self.coef_) >= cut_off for r in self._rows(X_test)])


if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(scale(X[:, [27, 22, 20]]), y, train_size=0.8, random_state=43)
    models = {
        "mse": CustomLogisticRegression(n_epoch=1000).fit_mse(X_train, y_train),
        "logloss": CustomLogisticRegression(n_epoch=1000).fit_log_loss(X_train, y_train),
        "sklearn": LogisticRegression().fit(X_train, y_train),
    }
    out = {f"{k}_accuracy": np.mean(m.predict(X_test) == y_test) for k, m in models.items()}
    for k in ("mse", "logloss"):
        out[f"{k}_error_first"], out[f"{k}_error_last"] = models[k].curves
    print(out)
