import math

import numpy as np


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([x * b for x, b in zip(self._full(row), coef_)]))

    def _full(self, row):
        return [1, *row] if self.fit_intercept else row

    def _start(self, X, y):
        pairs = list(zip(np.asarray(X).tolist(), np.asarray(y).tolist()))
        self.coef_ = [0.0 for _ in self._full(pairs[0][0])]
        return pairs * self.n_epoch

    def fit_mse(self, X_train, y_train):
        for row, y in self._start(X_train, y_train):
            p = self.predict_proba(row, self.coef_)
            for j, x in enumerate(self._full(row)):
                self.coef_[j] -= self.l_rate * (p - y) * p * (1 - p) * x

    def fit_log_loss(self, X_train, y_train):
        self.l_rate /= len(X_train)
        for row, y in self._start(X_train, y_train):
            p = self.predict_proba(row, self.coef_)
            for j, x in enumerate(self._full(row)):
                self.coef_[j] -= self.l_rate * (p - y) * x

    def predict(self, X_test, cut_off=0.5):
        return [int(self.predict_proba(r, self.coef_) >= cut_off) for r in np.asarray(X_test)]
