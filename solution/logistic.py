"""Logistic regression from scratch. Run as a program, it prints the result of stage 4."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

Array = NDArray[Any]


class CustomLogisticRegression:
    """Two classes, 0 and 1. `coef_` holds the bias, if there is one, and then a weight for each feature."""

    def __init__(
        self,
        fit_intercept: bool = True,
        l_rate: float = 0.01,
        n_epoch: int = 100,
        penalty: str | None = None,
        C: float = 1.0,
        l1_ratio: float = 0.5,
        class_weight: dict[int, float] | str | None = None,
        solver: str = "gd",
        tol: float | None = None,
        warm_start: bool = False,
        verbose: bool = False,
    ) -> None:
        """Keep the settings. No fit changes them."""
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.penalty = penalty
        self.C = C
        self.l1_ratio = l1_ratio
        self.class_weight = class_weight
        self.solver = solver
        self.tol = tol
        self.warm_start = warm_start
        self.verbose = verbose

    def sigmoid(self, t: Any) -> Any:
        """Squeeze any number into a probability."""
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row: Array, coef_: Array) -> Any:
        """The probability that a row is of class 1."""
        if self.fit_intercept:
            return self.sigmoid(coef_[0] + np.dot(row, coef_[1:]))
        return self.sigmoid(np.dot(row, coef_))

    def fit_mse(self, X_train: Array, y_train: Array) -> None:
        """Lower the squared error, one row at a time."""
        self._descend(X_train, y_train, derivative=lambda p, y: (p - y) * p * (1 - p))

    def fit_log_loss(self, X_train: Array, y_train: Array) -> None:
        """Lower the log-loss, one row at a time."""
        self._descend(X_train, y_train, derivative=lambda p, y: (p - y) / len(X_train))

    def predict(self, X_test: Array, cut_off: float = 0.5) -> Array:
        """The class of each row."""
        p: Array = self.sigmoid(self._with_ones(X_test) @ self.coef_)
        return np.where(p >= cut_off, 1, 0)

    def _with_ones(self, X: ArrayLike) -> Array:
        """The bias is the weight of a feature that is always 1."""
        X = np.asarray(X, dtype=float)
        return np.insert(X, 0, 1.0, axis=1) if self.fit_intercept else X

    def _descend(self, X: Array, y: Array, derivative: Callable[[float, float], float]) -> None:
        """Step downhill after each row. `derivative` is that of the row's error with respect to t."""
        rows, labels = self._with_ones(X), np.asarray(y, dtype=float)
        coef = np.zeros(rows.shape[1])
        history = [coef]
        for _ in range(self.n_epoch):
            for row, label in zip(rows, labels, strict=True):
                p = self.sigmoid(row.dot(coef))
                coef = coef - self.l_rate * derivative(p, label) * row
                history.append(coef)
        self.coef_ = coef
        self.history_ = np.array(history)  # the weights before each step, for stage 4's curves

    def fit(self, X: Array, y: Array) -> None:
        """Minimise J: the log-loss and the penalty, over N."""
        rows, labels = self._with_ones(X), np.asarray(y)
        if not (self.warm_start and hasattr(self, "coef_")):
            self.coef_ = np.zeros(rows.shape[1])
        if self.solver == "lbfgs":
            self._solve_by_lbfgs(X, labels)
        else:
            self._solve_by_steps(rows, labels)

    def _solve_by_steps(self, rows: Array, y: Array) -> None:
        """Each epoch is one step down the smooth part of J, and then L1's move toward zero."""
        l1, _ = self._strengths()
        pull = self.l_rate * l1 / len(rows) * self._penalised(self.coef_)
        row_weights = self._row_weights(y)
        for epoch in range(1, self.n_epoch + 1):
            before = self.coef_
            stepped = before - self.l_rate * self._smooth_gradient(rows, y, row_weights, before)
            self.coef_ = np.sign(stepped) * np.maximum(np.abs(stepped) - pull, 0)
            self.n_iter_ = epoch
            moved = np.abs(self.coef_ - before).max()
            if self.verbose:
                print(f"epoch {epoch}: the largest move was {moved:.6f}")
            if self.tol is not None and moved < self.tol:
                break

    def _smooth_gradient(self, rows: Array, y: Array, row_weights: Array, coef: Array) -> Any:
        """The gradient of the smooth part of J, with one entry for each entry of `coef`."""
        _, l2 = self._strengths()
        errors = row_weights * (self.sigmoid(rows @ coef) - y)
        return (errors @ rows + l2 * coef * self._penalised(coef)) / len(rows)

    def _strengths(self) -> tuple[float, float]:
        """λ1 and λ2."""
        if self.penalty is None:
            return 0.0, 0.0
        strength = 1 / self.C
        l1_share = {"l1": 1.0, "l2": 0.0, "elasticnet": self.l1_ratio}[self.penalty]
        return strength * l1_share, strength * (1 - l1_share)

    def _penalised(self, coef: Array) -> Array:
        """True for each weight, and False for the bias."""
        return np.arange(len(coef)) >= int(self.fit_intercept)

    def _row_weights(self, y: Array) -> Any:
        """How much each row's log-loss counts."""
        if self.class_weight is None:
            return np.ones(len(y))
        if isinstance(self.class_weight, dict):
            return np.where(y == 1, self.class_weight[1], self.class_weight[0])
        class_size = np.where(y == 1, np.sum(y == 1), np.sum(y == 0))
        return len(y) / (2 * class_size)

    def log_odds(self, successes: Array, failures: Array) -> Any:
        """From each group's counts to its probability, its odds, and their logarithm."""
        probability = successes / (successes + failures)
        odds = probability / (1 - probability)
        return np.log(odds)

    def fit_log_odds(self, x: Array, successes: Array, failures: Array) -> None:
        """Fit a line to the log-odds, by least squares."""
        z = self.log_odds(successes, failures)
        b1 = np.sum((x - x.mean()) * z) / np.sum((x - x.mean()) ** 2)
        b0 = z.mean() - b1 * x.mean()
        residuals = z - (b0 + b1 * x)
        self.coef_ = np.array([b0, b1])
        self.r_squared_ = 1 - np.sum(residuals**2) / np.sum((z - z.mean()) ** 2)

    def fit_perceptron(self, X: Array, y: Array) -> None:
        """Move the weights at each wrong row, until an epoch has none."""
        rows = self._with_ones(X)
        coef = np.zeros(rows.shape[1])
        for epoch in range(1, self.n_epoch + 1):
            self.n_iter_ = epoch
            updated = False
            for row, label in zip(rows, y, strict=True):
                guess = int(row @ coef >= 0)
                if guess != label:
                    coef = coef + self.l_rate * (label - guess) * row
                    updated = True
            if not updated:
                break
        self.coef_ = coef

    def margin(self, X: Array, y: Array) -> float:
        """How far the worst row is from the boundary. It is negative if that row is on the wrong side."""
        t = self._with_ones(X) @ self.coef_
        length = np.linalg.norm(self.coef_[self._penalised(self.coef_)])
        return float(np.min((2 * y - 1) * t) / length)

    def sigmoid_derivative(self, t: Any) -> Any:
        """The derivative of the sigmoid."""
        return self.sigmoid(t) * (1 - self.sigmoid(t))

    def loss(self, X: Array, y: Array, coef_: Array) -> float:
        """J. A row's log-loss equals ln(1 + e^t) - y·t, which never takes the logarithm of 0."""
        t = self._with_ones(X) @ coef_
        losses = self._row_weights(y) * (np.logaddexp(0, t) - y * t)
        l1, l2 = self._strengths()
        b = coef_[self._penalised(coef_)]
        return float((losses.sum() + l1 * np.abs(b).sum() + l2 / 2 * (b**2).sum()) / len(y))

    def gradient(self, X: Array, y: Array, coef_: Array) -> Any:
        """The gradient of J without its L1 part, which has a corner at zero."""
        return self._smooth_gradient(self._with_ones(X), y, self._row_weights(y), coef_)

    def _solve_by_lbfgs(self, X: Array, y: Array) -> None:
        """Let scipy choose the steps."""
        l1, _ = self._strengths()
        if l1:
            raise ValueError("lbfgs needs a smooth loss, and L1 has a corner at zero. Use solver='gd'.")
        found = minimize(
            lambda coef: self.loss(X, y, coef),
            self.coef_,
            jac=lambda coef: self.gradient(X, y, coef),
            method="L-BFGS-B",
        )
        self.coef_, self.n_iter_ = found.x, found.nit


def weights_of(model: Any) -> Any:
    """A fitted model's weights, without its bias."""
    if hasattr(model, "intercept_"):
        return np.ravel(model.coef_)
    return model.coef_[1:] if model.fit_intercept else model.coef_


def compare_regularization(models: dict[str, Any], X: pd.DataFrame, y: pd.Series) -> dict[str, Any]:
    """Fit each model on the same scaled rows, score it on the rest, and draw the sizes of its weights."""
    import matplotlib.pyplot as plt  # slow to load, and needed only here

    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
    scaler = StandardScaler().fit(X_train)
    X_train, X_test = scaler.transform(X_train), scaler.transform(X_test)

    scores, reports, weights = {}, {}, {}
    for name, model in models.items():
        model.fit(X_train, y_train)
        predicted = model.predict(X_test)
        scores[name] = float(np.mean(predicted == y_test))
        reports[name] = classification_report(y_test, predicted, output_dict=True)
        weights[name] = weights_of(model)
    table = pd.DataFrame(weights, index=X.columns)
    zeros = {name: int(np.sum(weights[name] == 0)) for name in models}

    _, axes = plt.subplots()
    for name in models:
        axes.plot(np.abs(weights[name]), marker="o", label=name)
    axes.set_xlabel("feature")
    axes.set_ylabel("size of the weight")
    axes.legend()
    return {"accuracy": scores, "report": reports, "zeros": zeros, "coefficients": table}


class CustomSoftmaxRegression:
    """Any number of classes. `coef_` has a row for each: its bias, and then its weights."""

    def __init__(self, l_rate: float = 0.1, n_epoch: int = 100, C: float | None = None) -> None:
        """Keep the settings. No fit changes them."""
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.C = C

    def softmax(self, t: Array) -> Any:
        """Turn each row of scores into probabilities. Subtracting the largest keeps exp from overflowing."""
        powers = np.exp(t - t.max(axis=1, keepdims=True))
        return powers / powers.sum(axis=1, keepdims=True)

    def cross_entropy(self, proba: Array, y: Array) -> float:
        """The mean of -ln(the true class's probability). `y` holds column indices, or one-hot rows."""
        columns = y.argmax(axis=1) if y.ndim == 2 else y
        return float(-np.mean(np.log(proba[np.arange(len(proba)), columns])))

    def fit(self, X: Array, y: Array) -> None:
        """One step per epoch, down the cross-entropy and the L2 penalty."""
        self.classes_ = np.unique(y)
        one_hot = np.equal.outer(np.asarray(y), self.classes_)
        rows = np.insert(X, 0, 1.0, axis=1)
        l2 = 0.0 if self.C is None else 1 / self.C
        self.coef_ = np.zeros((len(self.classes_), rows.shape[1]))
        for _ in range(self.n_epoch):
            gradient = (self.predict_proba(X) - one_hot).T @ rows
            gradient[:, 1:] += l2 * self.coef_[:, 1:]
            self.coef_ -= self.l_rate * gradient / len(rows)

    def predict_proba(self, X: Array) -> Any:
        """A row for each row of X, and a column for each class."""
        return self.softmax(self.coef_[:, 0] + X @ self.coef_[:, 1:].T)

    def predict(self, X: Array) -> Any:
        """The label of each row's most likely class."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class CustomOrdinalRegression:
    """Levels 0, 1, 2, ... that have an order. They share the weights, and thresholds separate them."""

    def class_probabilities(self, X: Array, thresholds: Array, coef: Array) -> Any:
        """P(y = k) is P(y <= k) minus P(y <= k - 1). No row is below the first level, or above the last."""
        at_most = 1 / (1 + np.exp(-(thresholds - (X @ coef)[:, np.newaxis])))
        return np.diff(at_most, prepend=0, append=1)

    def fit(self, X: Array, y: Array) -> None:
        """Search for the thresholds and the weights that make the observed levels most likely."""
        cuts = y.max()

        def unpack(free: Array) -> tuple[Array, Array]:
            # The search moves the logarithms of the gaps, so the thresholds cannot cross.
            first, gaps, coef = free[:1], np.exp(free[1:cuts]), free[cuts:]
            return np.cumsum([*first, *gaps]), coef

        def cost(free: Array) -> float:
            proba = self.class_probabilities(X, *unpack(free))
            return float(-np.mean(np.log(proba[np.arange(len(y)), y])))

        best = minimize(cost, np.zeros(cuts + X.shape[1])).x
        self.thresholds_, self.coef_ = unpack(best)

    def predict_proba(self, X: Array) -> Any:
        """A row for each row of X, and a column for each level."""
        return self.class_probabilities(X, self.thresholds_, self.coef_)

    def predict(self, X: Array) -> Any:
        """Each row's most likely level."""
        return self.predict_proba(X).argmax(axis=1)


FEATURES = ["worst concave points", "worst perimeter", "worst radius"]


def load_data(features: list[str]) -> list[Array]:
    """X_train, X_test, y_train and y_test, with every feature standardized."""
    frame, target = load_breast_cancer(return_X_y=True, as_frame=True)
    X, y = frame[features].to_numpy(), target.to_numpy()
    X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    return list(train_test_split(X, y, train_size=0.8, random_state=43))


def accuracy(model: Any, X: Array, y: Array) -> float:
    return float(np.mean(model.predict(X) == y))


def squared_error(p: Array, y: Array) -> Any:
    return (p - y) ** 2


def log_loss(p: Array, y: Array) -> Any:
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


def error_curve(model: CustomLogisticRegression, X: Array, y: Array, error: Any, epoch: int) -> Any:
    """Each row's share of the error in one epoch, with the weights from just before its update."""
    N = len(X)
    weights = model.history_[epoch * N :][:N]
    p = np.array([model.predict_proba(row, coef) for row, coef in zip(X, weights, strict=True)])
    return (error(p, y) / N).tolist()


def main() -> None:
    X_train, X_test, y_train, y_test = load_data(FEATURES)
    by_mse = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
    by_mse.fit_mse(X_train, y_train)
    by_log_loss = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
    by_log_loss.fit_log_loss(X_train, y_train)
    library = LogisticRegression().fit(X_train, y_train)

    first, last = 0, 999
    result = {
        "mse_accuracy": accuracy(by_mse, X_test, y_test),
        "logloss_accuracy": accuracy(by_log_loss, X_test, y_test),
        "sklearn_accuracy": accuracy(library, X_test, y_test),
        "mse_error_first": error_curve(by_mse, X_train, y_train, squared_error, first),
        "mse_error_last": error_curve(by_mse, X_train, y_train, squared_error, last),
        "logloss_error_first": error_curve(by_log_loss, X_train, y_train, log_loss, first),
        "logloss_error_last": error_curve(by_log_loss, X_train, y_train, log_loss, last),
    }
    print(result)


if __name__ == "__main__":
    main()
