from collections import defaultdict
from math import exp, log
from pprint import pprint

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

curves = defaultdict(list)


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + exp(-t))

    def predict_proba(self, row, coef_):
        t = coef_[0] if self.fit_intercept else 0
        for j, x in enumerate(row, self.fit_intercept):
            t += coef_[j] * x
        return self.sigmoid(t)

    def _learn(self, row, d):
        for j, x in enumerate([1] + row if self.fit_intercept else row):
            self.coef_[j] -= self.l_rate * d * x

    def fit_mse(self, X_train, y_train):
        N, K = np.shape(X_train)
        self.coef_ = [0.0] * (K + self.fit_intercept)
        for e in range(1, self.n_epoch + 1):
            for row, y in zip(np.array(X_train).tolist(), np.array(y_train).tolist()):
                p = self.predict_proba(row, self.coef_)
                self._learn(row, (p - y) * p * (1 - p))
                if e in (1, self.n_epoch):
                    remember('mse', e, (y - self.predict_proba(row, self.coef_)) ** 2 / N)

    def fit_log_loss(self, X_train, y_train):
        N, K = np.shape(X_train)
        self.coef_ = [0.0] * (K + self.fit_intercept)
        for e in range(1, self.n_epoch + 1):
            for row, y in zip(np.array(X_train).tolist(), np.array(y_train).tolist()):
                p = self.predict_proba(row, self.coef_)
                self._learn(row, (p - y) / N)
                if e in (1, self.n_epoch):
                    remember('logloss', e, -log(p if y else 1 - p) / N)

    def predict(self, X_test, cut_off=0.5):
        return [self.predict_proba(r, self.coef_) >= cut_off for r in np.array(X_test)]


def remember(name, epoch, value):
    curves[name + ('_error_first' if epoch == 1 else '_error_last')].append(round(value, 6))


def accuracy(model):
    return round(float(np.mean(model.predict(X_test) == y_test)), 2)


X = load_breast_cancer().data[:, [27, 22, 20]]
y = load_breast_cancer().target
X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)

a, b, c = CustomLogisticRegression(n_epoch=1000), CustomLogisticRegression(n_epoch=1000), LogisticRegression()
a.fit_mse(X_train, y_train)
b.fit_log_loss(X_train, y_train)
c.fit(X_train, y_train)
pprint(dict(curves, mse_accuracy=accuracy(a), logloss_accuracy=accuracy(b), sklearn_accuracy=accuracy(c)), compact=True)
