"""Logistic regression from scratch. Run as a program, it prints the result of stage 4."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

Array = NDArray[Any]


class CustomLogisticRegression:
    def __init__(self, fit_intercept: bool = True, l_rate: float = 0.01, n_epoch: int = 100) -> None:
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t: Any) -> Any:
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row: Array, coef_: Array) -> Any:
        if self.fit_intercept:
            return self.sigmoid(coef_[0] + np.dot(row, coef_[1:]))
        return self.sigmoid(np.dot(row, coef_))

    def fit_mse(self, X_train: Array, y_train: Array) -> None:
        self._descend(X_train, y_train, slope=lambda p, y: (p - y) * p * (1 - p))

    def fit_log_loss(self, X_train: Array, y_train: Array) -> None:
        self._descend(X_train, y_train, slope=lambda p, y: (p - y) / len(X_train))

    def predict(self, X_test: Array, cut_off: float = 0.5) -> Array:
        p = self.sigmoid(self._with_ones(X_test) @ self.coef_)
        return np.where(p >= cut_off, 1, 0)

    def _with_ones(self, X: ArrayLike) -> Array:
        """The bias is the weight of a feature that is always 1."""
        X = np.asarray(X, dtype=float)
        return np.insert(X, 0, 1.0, axis=1) if self.fit_intercept else X

    def _descend(self, X: Array, y: Array, slope: Callable[[float, float], float]) -> None:
        """Step downhill after each row. `slope` is how fast that row's error grows with t."""
        rows, labels = self._with_ones(X), np.asarray(y, dtype=float)
        coef = np.zeros(rows.shape[1])
        history = [coef]
        for _ in range(self.n_epoch):
            for row, label in zip(rows, labels, strict=True):
                p = self.sigmoid(row.dot(coef))
                coef = coef - self.l_rate * slope(p, label) * row
                history.append(coef)
        self.coef_ = coef
        self.history_ = np.array(history)  # the weights before each step, for stage 4's curves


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
    """Each row's share of the error in one epoch, with the weights that the row met."""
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
