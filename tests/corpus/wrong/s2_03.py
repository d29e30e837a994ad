from dataclasses import dataclass
from math import exp
from typing import Optional

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


@dataclass
class CustomLogisticRegression:
    fit_intercept: bool = True
    l_rate: float = 0.01
    n_epoch: int = 100
    coef_: Optional[list] = None

    def sigmoid(self, t):
        return 1 / (1 + exp(-t))

    def _x(self, row):
        return [1.0, *row] if self.fit_intercept else row

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([x * c for x, c in zip(self._x(row), coef_)]))

    def fit_mse(self, X_train, y_train):
        rows = np.asarray(X_train).tolist()
        if self.coef_ is None:
            self.coef_ = [0.0] * len(self._x(rows[0]))
        for _ in range(self.n_epoch):
            for row, y in zip(rows, y_train):
                p = self.predict_proba(row, self.coef_)
                step = self.l_rate * (p - y) * p * (1 - p)
                self.coef_ = [c - step * x for c, x in zip(self.coef_, self._x(row))]

    def predict(self, X_test, cut_off=0.5):
        return [self.predict_proba(row, self.coef_) >= cut_off for row in np.asarray(X_test)]


if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = StandardScaler().fit_transform(X[["worst concave points", "worst perimeter", "worst radius"]])
    X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=1000)
    model.fit_mse(X_train, y_train)
    print({"coef_": np.array(model.coef_), "accuracy": (y_test == model.predict(X_test)).mean()})
