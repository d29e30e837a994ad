"""The whole course in lists and loops: no numpy, no main guard, ddof=0, and errors taken after each update."""

import math
from operator import mul
from statistics import fmean, linear_regression, pstdev
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from scipy.optimize import minimize
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

Row = list[float]


def dot(a: Any, b: Any) -> float:
    return float(sum(map(mul, a, b)))


def logistic(t: float) -> float:
    return 1 / (1 + math.exp(-t)) if t >= 0 else math.exp(t) / (1 + math.exp(t))


def rows_of(X: Any, ones: bool) -> list[Row]:
    return [[1.0] * ones + [float(x) for x in row] for row in X]


def clipped_log_loss(p: float, y: float) -> float:
    p = min(max(p, 1e-15), 1 - 1e-15)
    return -math.log(p if y else 1 - p)


def largest(row: Row) -> int:
    return row.index(max(row))


class CustomLogisticRegression:
    def __init__(
        self,
        fit_intercept: bool = True,
        l_rate: float = 0.01,
        n_epoch: int = 100,
        penalty: Any = None,
        C: float = 1.0,
        l1_ratio: float = 0.5,
        class_weight: Any = None,
        solver: str = "gd",
        tol: Any = None,
        warm_start: bool = False,
        verbose: bool = False,
    ) -> None:
        self.fit_intercept, self.l_rate, self.n_epoch = fit_intercept, l_rate, n_epoch
        self.penalty, self.C, self.l1_ratio, self.class_weight = penalty, C, l1_ratio, class_weight
        self.solver, self.tol, self.warm_start, self.verbose = solver, tol, warm_start, verbose
        self.coef_: Row = []
        self.first = 1 if fit_intercept else 0
        self.l1 = self.l2 = 0.0
        if penalty == "l1":
            self.l1 = 1 / C
        elif penalty == "l2":
            self.l2 = 1 / C
        elif penalty == "elasticnet":
            self.l1, self.l2 = l1_ratio / C, (1 - l1_ratio) / C
        if solver == "lbfgs" and self.l1 > 0:
            raise ValueError("lbfgs cannot do L1")

    def sigmoid(self, t: float) -> float:
        return logistic(t)

    def sigmoid_derivative(self, t: float) -> float:
        return 0.25 / math.cosh(t / 2) ** 2

    def predict_proba(self, row: Any, coef_: Any) -> float:
        return self.sigmoid(dot(row, coef_[self.first :]) + (coef_[0] if self.fit_intercept else 0))

    def predict(self, X_test: Any, cut_off: float = 0.5) -> list[int]:
        return [int(self.predict_proba(row, self.coef_) >= cut_off) for row in X_test]

    def fit_mse(self, X_train: Any, y_train: Any) -> None:
        self.row_by_row(X_train, y_train, True)

    def fit_log_loss(self, X_train: Any, y_train: Any) -> None:
        self.row_by_row(X_train, y_train, False)

    def row_by_row(self, X: Any, y: Any, squared: bool) -> None:
        pairs = list(zip(rows_of(X, self.fit_intercept), map(float, y), strict=True))
        b = self.coef_ = [0.0] * len(pairs[0][0])
        places, n, rate = range(len(b)), len(pairs), self.l_rate
        self.curves: dict[int, Row] = {0: [], self.n_epoch - 1: []}
        for epoch in range(self.n_epoch):
            curve = self.curves.get(epoch)
            for row, label in pairs:
                t = 0.0
                for j in places:
                    t += b[j] * row[j]
                p = 1.0 / (1.0 + math.exp(-t))
                step = rate * (p - label) * (p * (1.0 - p) if squared else 1.0 / n)
                for j in places:
                    b[j] -= step * row[j]
                if curve is not None:
                    p = logistic(dot(b, row))
                    curve.append(((p - label) ** 2 if squared else clipped_log_loss(p, label)) / n)

    def weighted(self, X: Any, y: Any) -> list[tuple[Row, int, float]]:
        labels = [int(label) for label in y]
        by_class = self.class_weight or {0: 1, 1: 1}
        if by_class == "balanced":
            by_class = {label: len(labels) / 2 / labels.count(label) for label in set(labels)}
        rows = rows_of(X, self.fit_intercept)
        return [(row, label, by_class[label]) for row, label in zip(rows, labels, strict=True)]

    def loss(self, X: Any, y: Any, coef_: Any) -> float:
        total = sum(w * clipped_log_loss(logistic(dot(row, coef_)), c) for row, c, w in self.weighted(X, y))
        for b in coef_[self.first :]:
            total += self.l1 * abs(b) + self.l2 * b * b / 2
        return total / len(y)

    def gradient(self, X: Any, y: Any, coef_: Any) -> Row:
        gradient = [0.0 if j < self.first else self.l2 * b / len(y) for j, b in enumerate(coef_)]
        for row, label, weight in self.weighted(X, y):
            error = weight * (logistic(dot(row, coef_)) - label) / len(y)
            for j, x in enumerate(row):
                gradient[j] += error * x
        return gradient

    def fit(self, X: Any, y: Any) -> None:
        if not self.warm_start or not self.coef_:
            self.coef_ = [0.0] * (len(X[0]) + self.first)
        if self.solver == "lbfgs":
            found = minimize(
                lambda b: (self.loss(X, y, b), self.gradient(X, y, b)),
                self.coef_,
                jac=True,
                method="L-BFGS-B",
            )
            self.coef_ = found.x.tolist()
            return
        if self.verbose:
            print("epoch  loss")
        pull, self.n_iter_ = self.l_rate * self.l1 / len(y), 0
        while self.n_iter_ < self.n_epoch:
            self.n_iter_ += 1
            moved = 0.0
            for j, derivative in enumerate(self.gradient(X, y, self.coef_)):
                b = self.coef_[j] - self.l_rate * derivative
                if j >= self.first:
                    b = b - pull if b > pull else b + pull if b < -pull else 0
                moved, self.coef_[j] = max(moved, abs(b - self.coef_[j])), b
            if self.verbose:
                print(self.n_iter_, self.loss(X, y, self.coef_))
            if self.tol and moved < self.tol:
                return

    def log_odds(self, successes: Any, failures: Any) -> Row:
        shares = [round(s / (s + f), 3) for s, f in zip(successes, failures, strict=True)]
        return [round(math.log(round(p / (1 - p), 3)), 3) for p in shares]

    def fit_log_odds(self, x: Any, successes: Any, failures: Any) -> None:
        z = self.log_odds(successes, failures)
        slope, intercept = linear_regression([float(each) for each in x], z)
        self.coef_ = [intercept, slope]
        sse = sum((zi - intercept - slope * xi) ** 2 for xi, zi in zip(x, z, strict=True))
        self.r_squared_ = 1 - sse / (len(z) * pstdev(z) ** 2)

    def fit_perceptron(self, X: Any, y: Any) -> None:
        rows = rows_of(X, self.fit_intercept)
        self.coef_, self.n_iter_, wrong = [0.0] * len(rows[0]), 0, 1
        while wrong and self.n_iter_ < self.n_epoch:
            self.n_iter_, wrong = self.n_iter_ + 1, 0
            for row, label in zip(rows, y, strict=True):
                miss = int(label) - (dot(row, self.coef_) >= 0)
                self.coef_ = [b + self.l_rate * miss * x for b, x in zip(self.coef_, row, strict=True)]
                wrong += abs(miss)

    def margin(self, X: Any, y: Any) -> float:
        scores = [dot(row, self.coef_) for row in rows_of(X, self.fit_intercept)]
        worst = min(t if label else -t for t, label in zip(scores, y, strict=True))
        return worst / math.hypot(*self.coef_[self.first :])


def compare_regularization(models: dict[str, Any], X: Any, y: Any) -> dict[str, Any]:
    train, test, y_train, y_test = train_test_split(X.values, list(y), test_size=0.2, random_state=42)
    scaler = StandardScaler()
    train = scaler.fit_transform(train)
    result: dict[str, Any] = {
        "zeros": {},
        "report": {},
        "accuracy": {},
        "coefficients": pd.DataFrame(index=X.columns),
    }
    for name, model in models.items():
        model.fit(train, y_train)
        report = classification_report(y_test, model.predict(scaler.transform(test)), output_dict=True)
        own = isinstance(model, CustomLogisticRegression)
        weights = model.coef_[model.first :] if own else list(model.coef_[0])
        result["report"][name], result["accuracy"][name] = report, report["accuracy"]
        result["zeros"][name], result["coefficients"][name] = weights.count(0), weights
        plt.plot(list(X.columns), [abs(weight) for weight in weights])
    plt.xlabel("Feature")
    plt.ylabel("|weight|")
    plt.legend(list(models))
    plt.show()
    return result


class CustomSoftmaxRegression:
    def __init__(self, l_rate: float = 0.1, n_epoch: int = 100, C: Any = None) -> None:
        self.l_rate, self.n_epoch, self.C = l_rate, n_epoch, C

    def softmax(self, t: Any) -> list[Row]:
        powers = [[math.exp(score - max(row)) for score in row] for row in t]
        return [[power / sum(row) for power in row] for row in powers]

    def cross_entropy(self, proba: Any, y: Any) -> float:
        pairs = zip(proba, y, strict=True)
        return -fmean(
            math.log(dot(row, true) if hasattr(true, "__len__") else row[true]) for row, true in pairs
        )

    def fit(self, X: Any, y: Any) -> None:
        rows, self.classes_ = rows_of(X, True), sorted(set(y))
        self.coef_ = [[0.0] * len(rows[0]) for _ in self.classes_]
        for _ in range(self.n_epoch):
            proba = self.predict_proba(X)
            for k, (name, weights) in enumerate(zip(self.classes_, self.coef_, strict=True)):
                errors = [p[k] - (label == name) for p, label in zip(proba, y, strict=True)]
                for j, column in enumerate(zip(*rows, strict=True)):
                    decay = weights[j] / self.C if j and self.C else 0
                    weights[j] -= self.l_rate * (dot(errors, column) + decay) / len(rows)

    def predict_proba(self, X: Any) -> list[Row]:
        return self.softmax([[dot(row, weights) for weights in self.coef_] for row in rows_of(X, True)])

    def predict(self, X: Any) -> list[Any]:
        return [self.classes_[largest(row)] for row in self.predict_proba(X)]


class CustomOrdinalRegression:
    def class_probabilities(self, X: Any, thresholds: Any, coef: Any) -> list[Row]:
        steps = [[0, *(logistic(cut - dot(row, coef)) for cut in thresholds), 1] for row in X]
        return [[row[k + 1] - row[k] for k in range(len(row) - 1)] for row in steps]

    def fit(self, X: Any, y: Any) -> None:
        """Gradient descent, from the thresholds that the shares of the levels give."""
        rows, levels = rows_of(X, False), [int(level) for level in y]
        shares = [fmean(level <= k for level in levels) for k in range(max(levels))]
        cuts, b = [math.log(share / (1 - share)) for share in shares], [0.0] * len(rows[0])
        rate = 0.5 / len(rows)
        for _ in range(600):
            edges, before = [-math.inf, *cuts, math.inf], list(b)
            for row, level in zip(rows, levels, strict=True):
                score = dot(row, before)
                low, high = logistic(edges[level] - score), logistic(edges[level + 1] - score)
                if level < len(cuts):
                    cuts[level] += rate * high * (1 - high) / (high - low)
                if level > 0:
                    cuts[level - 1] -= rate * low * (1 - low) / (high - low)
                for j, x in enumerate(row):
                    b[j] -= rate * (1 - high - low) * x
        self.thresholds_, self.coef_ = cuts, b

    def predict_proba(self, X: Any) -> list[Row]:
        return self.class_probabilities(X, self.thresholds_, self.coef_)

    def predict(self, X: Any) -> list[int]:
        return [largest(row) for row in self.predict_proba(X)]


data = load_breast_cancer()
columns = []
for feature in ("worst concave points", "worst perimeter", "worst radius"):
    values = data.data[:, list(data.feature_names).index(feature)].tolist()
    mean, spread = fmean(values), pstdev(values)
    columns.append([(value - mean) / spread for value in values])
X_train, X_test, y_train, y_test = train_test_split(
    list(zip(*columns, strict=True)), data.target.tolist(), train_size=0.8, random_state=43
)

answer: dict[str, Any] = {
    "sklearn_accuracy": LogisticRegression().fit(X_train, y_train).score(X_test, y_test)
}
regression = CustomLogisticRegression(n_epoch=1000)
for title, method in (("mse", regression.fit_mse), ("logloss", regression.fit_log_loss)):
    method(X_train, y_train)
    answer[f"{title}_accuracy"] = fmean(
        a == b for a, b in zip(regression.predict(X_test), y_test, strict=True)
    )
    answer[f"{title}_error_first"], answer[f"{title}_error_last"] = regression.curves.values()
print(answer)
