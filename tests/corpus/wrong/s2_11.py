import math

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class Classifier:
    def score(self, X, y):
        return float(np.mean(np.equal(self.predict(X), y)))


class CustomLogisticRegression(Classifier):
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        t = sum([x * w for x, w in zip(row, coef_[self.fit_intercept:])])
        return self.sigmoid(t + coef_[0] if self.fit_intercept else t)

    def _step(self, row, y):
        p = self.predict_proba(row, self.coef_)
        amount = self.l_rate * (y - p) * p * (1 - p)
        for j, x in enumerate([1.0] * self.fit_intercept + row):
            self.coef_[j] += amount * x

    def fit_mse(self, X_train, y_train):
        self.coef_ = [0.0] * (X_train.shape[1] + self.fit_intercept)
        pairs = tuple(zip(X_train.tolist(), y_train.tolist()))
        for _ in range(self.n_epoch):
            for pair in pairs:
                self._step(*pair)

    def predict(self, X_test, cut_off=0.5):
        return tuple(int(self.predict_proba(row, self.coef_) >= cut_off) for row in X_test)


if __name__ == '__main__':
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[['worst concave points', 'worst perimeter', 'worst radius']].values
    X = (X - X.mean(0)) / X.std(0)
    X_train, X_test, y_train, y_test = train_test_split(X, y.values, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=1000)
    model.fit_mse(X_train, y_train)
    accuracy = model.score(X_train, y_train)
    print({'coef_': model.coef_, 'accuracy': accuracy})
