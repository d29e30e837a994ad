import math

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    @staticmethod
    def sigmoid(t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([x * c for x, c in zip(row, coef_)]))

    def _prep(self, X):
        return (np.c_[np.ones(len(X)), X] if self.fit_intercept else np.array(X)).tolist()

    def _loop(self, X, y, use_mse):
        X = self._prep(X)
        self.coef_ = [0.0] * len(X[0])
        for _ in range(self.n_epoch):
            for xi, yi in zip(X, y):
                p = self.predict_proba(xi, self.coef_)
                scale = p * (1 - p) if use_mse else 1 / len(X)
                self.coef_ = [c - self.l_rate * (p - yi) * scale * x for c, x in zip(self.coef_, xi)]

    def fit_mse(self, X_train, y_train):
        self._loop(X_train, y_train, True)

    def fit_logloss(self, X_train, y_train):
        self._loop(X_train, y_train, False)

    def predict(self, X_test, cut_off=0.5):
        return np.array([1 if self.predict_proba(x, self.coef_) >= cut_off else 0 for x in self._prep(X_test)])


df = load_breast_cancer(as_frame=True).frame
X = StandardScaler().fit_transform(df[["worst concave points", "worst perimeter", "worst radius"]])
X_train, X_test, y_train, y_test = train_test_split(X, df["target"], train_size=0.8, random_state=43)
model = CustomLogisticRegression(n_epoch=1000)
model.fit_logloss(X_train, y_train)
print({"coef_": model.coef_, "accuracy": (model.predict(X_test) == y_test).mean()})
