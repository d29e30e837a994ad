import argparse
import enum
import itertools
import math
from functools import partialmethod

import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class Cost(enum.Enum):
    MSE = enum.auto()
    LOG_LOSS = enum.auto()


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100, *, debug=False):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.debug = debug

    @staticmethod
    def sigmoid(t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_=None):
        coef_ = self.coef_ if coef_ is None else coef_
        row = (1, *row) if self.fit_intercept else tuple(row)
        if len(row) != len(coef_):
            raise ValueError(f"{len(row)} inputs but {len(coef_)} weights")
        return self.sigmoid(sum([x * b for x, b in zip(row, coef_)]))

    def _fit(self, X_train, y_train, *, cost):
        table = pd.DataFrame(X_train)
        n, k = table.shape
        samples = list(zip(table.values.tolist(), pd.Series(y_train).tolist()))
        lead = [1] if self.fit_intercept else []
        self.coef_ = (0.0,) * (k + len(lead))
        squared = cost is Cost.MSE
        for _, (row, y) in itertools.product(range(self.n_epoch), samples):
            p = self.predict_proba(row)
            step = self.l_rate * (p - y) * (p * (1 - p) if squared else 1 / n)
            self.coef_ = tuple([b - step * x for b, x in zip(self.coef_, lead + row)])
        if self.debug:
            print(cost, self.coef_)

    fit_mse = partialmethod(_fit, cost=Cost.MSE)
    fit_log_loss = partialmethod(_fit, cost=Cost.LOG_LOSS)

    def predict(self, X_test, cut_off=0.5):
        return pd.DataFrame(X_test).apply(self.predict_proba, axis="columns") >= cut_off


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--epochs", type=int, default=1000)
    parser.add_argument("--debug", action="store_true")
    args = parser.parse_args()

    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X_train, X_test, y_train, y_test = train_test_split((X - X.mean()) / X.std(), y, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=args.epochs, debug=args.debug)
    model.fit_log_loss(X_train, y_train)
    print({"coef_": list(model.coef_), "accuracy": model.predict(X_test).eq(y_test).mean()})
