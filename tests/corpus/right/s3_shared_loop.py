import math
from operator import mul

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum(map(mul, self._extend(row), coef_)))

    def _extend(self, row):
        return (1.0, *row) if self.fit_intercept else row

    def _descend(self, X, y, gradient):
        rows, labels = np.asarray(X).tolist(), np.asarray(y).tolist()
        coef = [0.0] * len(self._extend(rows[0]))
        for _ in range(self.n_epoch):
            for row, label in zip(rows, labels):
                step = self.l_rate * gradient(self.predict_proba(row, coef), label)
                coef = [c - step * x for c, x in zip(coef, self._extend(row))]
        self.coef_ = np.array(coef)

    def fit_mse(self, X_train, y_train):
        self._descend(X_train, y_train, lambda p, y: (p - y) * p * (1 - p))

    def fit_log_loss(self, X_train, y_train):
        n = len(y_train)
        self._descend(X_train, y_train, lambda p, y: (p - y) / n)

    def predict(self, X_test, cut_off=0.5):
        return np.fromiter((self.predict_proba(r, self.coef_) >= cut_off for r in np.asarray(X_test)), dtype=np.int8)


def main():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X_train, X_test, y_train, y_test = train_test_split((X - X.mean()) / X.std(), y, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=1000)
    for fit in (model.fit_mse, model.fit_log_loss):
        fit(X_train, y_train)
        print(fit.__name__)
        print({"coef_": model.coef_, "accuracy": accuracy_score(y_test, model.predict(X_test))})


if __name__ == "__main__":
    main()
