from dataclasses import dataclass
from math import exp
from operator import mul

import numpy as np
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


@dataclass
class CustomLogisticRegression:
    fit_intercept: bool = True
    l_rate: float = 0.01
    n_epoch: int = 100

    def sigmoid(self, t):
        return 1 / (1 + exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum(map(mul, (1, *row) if self.fit_intercept else row, coef_)))

    def _run(self, X, y, slope):
        """Train, and return the updated probabilities of the first and last epochs."""
        lead = [1.0] if self.fit_intercept else []
        w = [0.0] * (len(lead) + X.shape[1])
        kept = {0: [], self.n_epoch - 1: []}
        for epoch in range(self.n_epoch):
            for row, label in zip(X.tolist(), y.tolist()):
                step = self.l_rate * slope(self.predict_proba(row, w), label)
                w = [b - step * x for b, x in zip(w, lead + row)]
                if epoch in kept:
                    kept[epoch].append(self.predict_proba(row, w))
        self.coef_ = np.array(w)
        return np.array([kept[0], kept[self.n_epoch - 1]])

    def fit_mse(self, X_train, y_train):
        p = self._run(X_train, y_train, lambda p, y: (p - y) * p * (1 - p))
        self.errors_ = np.square(p - y_train) / y_train.size

    def fit_log_loss(self, X_train, y_train):
        n = y_train.size
        p = self._run(X_train, y_train, lambda p, y: (p - y) / n)
        self.errors_ = -np.log(np.where(y_train == 1, p, 1 - p)) / n

    def predict(self, X_test, cut_off=0.5):
        return np.array([self.predict_proba(r, self.coef_) >= cut_off for r in X_test])


def main():
    frame = datasets.load_breast_cancer(as_frame=True).frame
    X = StandardScaler().fit_transform(frame[["worst concave points", "worst perimeter", "worst radius"]])
    X_train, X_test, y_train, y_test = train_test_split(X, frame["target"].to_numpy(), train_size=0.8, random_state=43)

    report = {}
    model = CustomLogisticRegression(n_epoch=1000)
    for name, fit in {"mse": model.fit_mse, "logloss": model.fit_log_loss}.items():
        fit(X_train, y_train)
        report[f"{name}_accuracy"] = (model.predict(X_test) == y_test).mean()
        report[f"{name}_error_first"], report[f"{name}_error_last"] = model.errors_
    report["sklearn_accuracy"] = LogisticRegression().fit(X_train, y_train).score(X_test, y_test)
    print(report)


if __name__ == "__main__":
    main()
