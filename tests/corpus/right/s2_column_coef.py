import math

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def _augment(self, X):
        X = np.array(X, dtype=float)
        m, _ = X.shape
        return np.column_stack([np.ones(m), X]) if self.fit_intercept else X

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(self._augment(row) @ coef_).ravel()

    def fit_mse(self, X_train, y_train):
        A = self._augment(X_train).tolist()
        b = np.ravel(y_train).tolist()
        theta = [0.0] * len(A[0])
        for _ in range(self.n_epoch):
            for a, target in zip(A, b):
                # numpy is slow on single rows
                h = 1 / (1 + math.exp(-sum([u * v for u, v in zip(a, theta)])))
                g = self.l_rate * (h - target) * h * (1 - h)
                theta = [v - g * u for u, v in zip(a, theta)]
        self.coef_ = np.array(theta).reshape(-1, 1)
        return self

    def predict(self, X_test, cut_off=0.5):
        return np.heaviside(self.predict_proba(X_test, self.coef_) - cut_off, 1)


if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X_train, X_test, y_train, y_test = train_test_split((X - X.mean()) / X.std(), y, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=1000).fit_mse(X_train, y_train)
    print({"coef_": model.coef_, "accuracy": np.mean(model.predict(X_test) == y_test.values)})
