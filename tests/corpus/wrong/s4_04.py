import math

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        head = [1.0] if self.fit_intercept else []
        return self.sigmoid(sum([u * v for u, v in zip(head + list(row), coef_)]))

    def _one_epoch(self, rows, labels, derivative, cost):
        head = [1.0] if self.fit_intercept else []
        error, curve = 0.0, []
        for row, y in zip(rows, labels):
            p = self.predict_proba(row, self.coef_)
            error += cost(p, y) / len(rows)
            curve.append(error)
            step = self.l_rate * derivative(p, y)
            self.coef_ = [v - step * u for u, v in zip(head + row, self.coef_)]
        return curve

    def _train(self, X, y, derivative, cost):
        rows, labels = np.asarray(X).tolist(), np.asarray(y).tolist()
        self.coef_ = [0.0] * (len(rows[0]) + self.fit_intercept)
        first = last = self._one_epoch(rows, labels, derivative, cost)
        for _ in range(self.n_epoch - 1):
            last = self._one_epoch(rows, labels, derivative, cost)
        return first, last

    def fit_mse(self, X_train, y_train):
        return self._train(X_train, y_train, lambda p, y: (p - y) * p * (1 - p), lambda p, y: (p - y) ** 2)

    def fit_log_loss(self, X_train, y_train):
        n = len(X_train)
        return self._train(X_train, y_train, lambda p, y: (p - y) / n, lambda p, y: -math.log(1 - abs(p - y)))

    def predict(self, X_test, cut_off=0.5):
        return np.array([self.predict_proba(r, self.coef_) >= cut_off for r in np.asarray(X_test)])


def main():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X = (X - X.mean()) / X.std(ddof=0)
    X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=1000)

    mse_first, mse_last = model.fit_mse(X_train, y_train)
    mse_acc = (model.predict(X_test) == y_test).mean()
    log_first, log_last = model.fit_log_loss(X_train, y_train)
    log_acc = (model.predict(X_test) == y_test).mean()
    sk_acc = LogisticRegression().fit(X_train, y_train).score(X_test, y_test)

    print(dict(mse_accuracy=mse_acc, logloss_accuracy=log_acc, sklearn_accuracy=sk_acc,
               mse_error_first=mse_first, mse_error_last=mse_last,
               logloss_error_first=log_first, logloss_error_last=log_last))


if __name__ == "__main__":
    main()
