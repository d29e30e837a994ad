"""The whole course with pandas, dataclasses and mixins. Every fit returns self, as scikit-learn's do."""

import math
from copy import deepcopy
from dataclasses import dataclass
from operator import mul
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import optimize, special
from sklearn import datasets, linear_model, metrics, model_selection, preprocessing


@dataclass
class Settings:
    fit_intercept: bool = True
    l_rate: float = 0.01
    n_epoch: int = 100
    penalty: str | None = None
    C: float = 1.0
    l1_ratio: float = 0.5
    class_weight: Any = None
    solver: str = "gd"
    tol: float | None = None
    warm_start: bool = False
    verbose: bool = False


class Linear(Settings):
    coef_: Any = None
    n_iter_ = 0

    sigmoid = staticmethod(lambda t: np.exp(-np.logaddexp(0, np.negative(t))))

    def design(self, X: Any) -> Any:
        frame = pd.DataFrame(np.array(X, dtype=float, ndmin=2))
        if self.fit_intercept:
            frame.insert(0, "bias", 1.0)
        return frame

    def scores(self, X: Any, coef: Any) -> Any:
        return self.design(X).to_numpy() @ np.asarray(coef)

    def predict_proba(self, row: Any, coef_: Any) -> Any:
        return self.sigmoid(self.scores(row, coef_)).squeeze()

    def predict(self, X_test: Any, cut_off: float = 0.5) -> Any:
        return pd.Series(self.sigmoid(self.scores(X_test, self.coef_))).ge(cut_off).astype(int)


class Stochastic(Linear):
    def fit_mse(self, X_train: Any, y_train: Any) -> Self:
        return self._sweep(X_train, y_train, self.l_rate, 1)

    def fit_log_loss(self, X_train: Any, y_train: Any) -> Self:
        return self._sweep(X_train, y_train, self.l_rate / len(y_train), 0)

    def _sweep(self, X: Any, y: Any, rate: float, squared: int) -> Self:
        """`seen_` is each row's probability before its update, in the first and the last epoch."""
        rows, labels = self.design(X).to_numpy().tolist(), np.asarray(y, dtype=float).tolist()
        coef = [0.0] * len(rows[0])
        epochs: list[list[float]] = []
        places = range(len(coef))
        for _ in range(self.n_epoch):
            seen = []
            for row, label in zip(rows, labels, strict=True):
                p = 0.5 + 0.5 * math.tanh(0.5 * sum(map(mul, row, coef)))
                seen.append(p)
                step = rate * (label - p) * (p - p * p if squared else 1.0)
                for j in places:
                    coef[j] += step * row[j]
            epochs[1:] = [seen]
        self.coef_, self.seen_ = np.array(coef), pd.DataFrame({"first": epochs[0], "last": epochs[-1]})
        return self


class Penalised(Linear):
    def _lambdas(self, size: int) -> Any:
        shares = {None: (0, 0), "l1": (1, 0), "l2": (0, 1), "elasticnet": (self.l1_ratio, 1 - self.l1_ratio)}
        return np.outer(shares[self.penalty], [not self.fit_intercept] + [1] * (size - 1)) / self.C

    def _weights(self, y: Any) -> Any:
        labels = pd.Series(np.asarray(y))
        if self.class_weight == "balanced":
            return labels.map(0.5 / labels.value_counts(normalize=True)).to_numpy()
        return labels.map(self.class_weight).to_numpy() if self.class_weight else 1

    def sigmoid_derivative(self, t: Any) -> Any:
        return self.sigmoid(t) * self.sigmoid(-t)

    def loss(self, X: Any, y: Any, coef_: Any) -> Any:
        l1, l2 = self._lambdas(len(coef_))
        likelihood = special.log_expit((2 * np.asarray(y) - 1) * self.scores(X, coef_))
        return (l1 @ abs(coef_) + l2 @ coef_**2 / 2) / len(y) - np.mean(self._weights(y) * likelihood)

    def gradient(self, X: Any, y: Any, coef_: Any) -> Any:
        return self._gradient_of(X, y)(coef_)

    def _gradient_of(self, X: Any, y: Any) -> Any:
        A, w, y = self.design(X).to_numpy(), self._weights(y), np.asarray(y)
        l2 = self._lambdas(A.shape[1])[1]
        return lambda b: np.mean(A.T * w * (self.sigmoid(A @ b) - y), axis=1) + l2 * b / len(y)

    def fit(self, X: Any, y: Any) -> Self:
        size = self.design(X).shape[1]
        b = np.array(self.coef_) if self.warm_start and self.coef_ is not None else np.zeros(size)
        gradient, band = self._gradient_of(X, y), self._lambdas(size)[0] * self.l_rate / len(y)
        if self.solver == "lbfgs":
            if band.any():
                raise ValueError(f"lbfgs does not support {self.penalty}")
            self.coef_ = optimize.fmin_l_bfgs_b(
                lambda b: self.loss(X, y, b), b, gradient, maxiter=self.n_epoch
            )[0]
            return self
        for epoch in range(self.n_epoch):
            old, b = b, b - self.l_rate * gradient(b)
            b -= b.clip(-band, band)
            self.coef_, self.n_iter_ = b, epoch + 1
            if self.verbose:
                print(f"{self.n_iter_}/{self.n_epoch}\n")
            if (abs(b - old) < (self.tol or 0)).all():
                break
        return self


class Grouped(Linear):
    def log_odds(self, successes: Any, failures: Any) -> Any:
        return np.log(pd.Series(successes)) - np.log(pd.Series(failures))

    def fit_log_odds(self, x: Any, successes: Any, failures: Any) -> Self:
        z = self.log_odds(successes, failures)
        self.coef_, self.r_squared_ = tuple(np.polyfit(x, z, 1)[::-1]), z.corr(pd.Series(x)) ** 2
        return self


class Perceptron(Linear):
    def fit_perceptron(self, X: Any, y: Any) -> Self:
        # The rate only scales the weights, so it is applied at the end.
        rows = self.design(X).to_numpy()
        total = np.zeros(rows.shape[1])
        for epoch in range(self.n_epoch):
            misses = []
            for row, label in zip(rows, y, strict=True):
                misses.append(label - np.heaviside(row @ total, 1))
                total += misses[-1] * row
            self.coef_, self.n_iter_ = self.l_rate * total, epoch + 1
            if not any(misses):
                break
        return self

    def margin(self, X: Any, y: Any) -> Any:
        unit = self.coef_ / np.sqrt(np.square(self.coef_[-np.shape(X)[1] :]).sum())
        return pd.Series(self.scores(X, unit)).mul(np.where(y, 1, -1)).min()


class CustomLogisticRegression(Stochastic, Penalised, Grouped, Perceptron):
    pass


def compare_regularization(models: dict[str, Any], X: Any, y: Any) -> dict[str, Any]:
    import matplotlib.pyplot as plt

    X_train, X_test, y_train, y_test = model_selection.train_test_split(X, y, test_size=0.2, random_state=42)
    scale = preprocessing.StandardScaler().set_output(transform="pandas").fit(X_train).transform
    fits = {name: deepcopy(model).fit(scale(X_train), y_train) for name, model in models.items()}
    said = {name: fit.predict(scale(X_test)) for name, fit in fits.items()}
    table = pd.DataFrame({name: np.ravel(fit.coef_)[-X.shape[1] :] for name, fit in fits.items()}, X.columns)

    axes = table.abs().plot(xlabel="feature", ylabel="absolute weight", legend=False)
    axes.axhline(0, color="grey")
    axes.figure.legend()
    plt.close()
    return {
        "accuracy": {name: metrics.accuracy_score(y_test, each) for name, each in said.items()},
        "report": {
            name: metrics.classification_report(y_test, said[name], output_dict=True) for name in said
        },
        "zeros": table.eq(0).sum().to_dict(),
        "coefficients": table,
        "models": fits,
    }


@dataclass
class CustomSoftmaxRegression:
    l_rate: float = 0.1
    n_epoch: int = 100
    C: float | None = None

    @staticmethod
    def softmax(t: Any) -> Any:
        return np.exp(t - special.logsumexp(t, axis=-1, keepdims=True))

    @staticmethod
    def cross_entropy(proba: Any, y: Any) -> Any:
        one_hot = np.eye(proba.shape[1])[y] if np.ndim(y) == 1 else y
        return -(one_hot * np.log(proba + 1e-12)).sum() / len(y)

    @property
    def coef_(self) -> Any:
        return np.column_stack([self.biases, self.weights.T])

    def fit(self, X: Any, y: Any) -> Self:
        dummies = pd.get_dummies(pd.Series(y), dtype=float)
        self.classes_ = dummies.columns
        self.biases, self.weights = np.zeros(dummies.shape[1]), np.zeros((X.shape[1], dummies.shape[1]))
        keep = 1 - self.l_rate / (self.C or np.inf) / len(X)
        for _ in range(self.n_epoch):
            missing = dummies.to_numpy() - self.predict_proba(X)
            self.biases += self.l_rate * missing.mean(axis=0)
            self.weights = keep * self.weights + self.l_rate * X.T @ missing / len(X)
        return self

    def predict_proba(self, X: Any) -> Any:
        return self.softmax(X @ self.weights + self.biases)

    def predict(self, X: Any) -> Any:
        return pd.DataFrame(self.predict_proba(X), columns=self.classes_).idxmax(axis=1)


class CustomOrdinalRegression:
    @staticmethod
    def class_probabilities(X: Any, thresholds: Any, coef: Any) -> Any:
        above = special.expit(np.subtract.outer(X @ coef, [-np.inf, *thresholds, np.inf]))
        return above[:, :-1] - above[:, 1:]

    def fit(self, X: Any, y: Any) -> Self:
        size, own = X.shape[1], pd.get_dummies(y).to_numpy()

        def surprise(guess: Any) -> Any:
            proba = self.class_probabilities(X, np.sort(guess[size:]), guess[:size])
            return -np.log(proba[own].clip(1e-12)).sum()

        start = np.append(np.zeros(size), np.linspace(-1, 1, own.shape[1] - 1))
        best = optimize.minimize(surprise, start, method="SLSQP").x
        self.coef_, self.thresholds_ = pd.Series(best[:size]), sorted(best[size:])
        return self

    def predict_proba(self, X: Any) -> Any:
        return self.class_probabilities(X, self.thresholds_, self.coef_.to_numpy())

    def predict(self, X: Any) -> Any:
        return pd.DataFrame(self.predict_proba(X)).idxmax(axis=1)


def report() -> dict[str, Any]:
    cancer = datasets.load_breast_cancer(as_frame=True).frame
    X = cancer[["worst concave points", "worst perimeter", "worst radius"]].apply(
        lambda x: (x - x.mean()) / x.std()
    )
    X_train, X_test, y_train, y_test = model_selection.train_test_split(
        X, cancer["target"], train_size=0.8, random_state=43
    )
    fits = {
        "mse": CustomLogisticRegression(n_epoch=1000).fit_mse(X_train, y_train),
        "logloss": CustomLogisticRegression(n_epoch=1000).fit_log_loss(X_train, y_train),
        "sklearn": linear_model.LogisticRegression().fit(X_train, y_train),
    }
    result = {
        f"{name}_accuracy": metrics.accuracy_score(y_test, fit.predict(X_test)) for name, fit in fits.items()
    }
    misses = {name: fits[name].seen_.sub(y_train.to_numpy(), axis=0).abs() for name in ("mse", "logloss")}
    for name, errors in (("mse", misses["mse"] ** 2), ("logloss", -np.log1p(-misses["logloss"]))):
        result |= (errors / len(errors)).add_prefix(f"{name}_error_").to_dict("list")
    return result


if __name__ == "__main__":
    print(report())
