import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import minimize
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score, classification_report
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100,
                 penalty=None, C=1.0, l1_ratio=0.5, class_weight=None,
                 solver="gd", tol=None, warm_start=False, verbose=False):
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
        self.coef_ = None

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def sigmoid_derivative(self, t):
        return self.sigmoid(t) * (1 - self.sigmoid(t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            t = coef_[0] + np.dot(row, coef_[1:])
        else:
            t = np.dot(row, coef_)
        return self.sigmoid(t)

    def predict(self, X_test, cut_off=0.5):
        return (self.predict_proba(X_test, self.coef_) >= cut_off).astype(int)

    def add_ones(self, X):
        if self.fit_intercept:
            return np.insert(X, 0, 1.0, axis=1)
        return X

    def lambdas(self):
        if self.penalty == "l1":
            return 1 / self.C, 0
        if self.penalty == "l2":
            return 0, 1 / self.C
        if self.penalty == "elasticnet":
            return self.l1_ratio / self.C, (1 - self.l1_ratio) / self.C
        return 0, 0

    def row_weights(self, y):
        if self.class_weight is None:
            return np.ones(len(y))
        if self.class_weight == "balanced":
            counts = np.bincount(y.astype(int))
            return len(y) / (2 * counts[y.astype(int)])
        return np.where(y == 1, self.class_weight[1], self.class_weight[0])

    def loss(self, X, y, coef_):
        l1, l2 = self.lambdas()
        t = self.add_ones(X) @ coef_
        losses = np.logaddexp(0, t) - y * t
        b = coef_[1:] if self.fit_intercept else coef_
        penalty = l1 * np.sum(np.abs(b)) + l2 / 2 * np.sum(b ** 2)
        return (np.sum(self.row_weights(y) * losses) + penalty) / len(y)

    def gradient(self, X, y, coef_):
        l1, l2 = self.lambdas()
        X = self.add_ones(X)
        p = self.sigmoid(X @ coef_)
        w = self.row_weights(y)
        g = X.T @ (w * (p - y)) / len(y)
        b = coef_.copy()
        if self.fit_intercept:
            b[0] = 0
        return g + l2 * b / len(y)

    def fit(self, X, y):
        l1, l2 = self.lambdas()
        first = 1 if self.fit_intercept else 0
        start = np.zeros(X.shape[1] + first)
        if self.solver == "lbfgs":
            if l1 > 0:
                raise ValueError("lbfgs does not work with L1")
            self.coef_ = minimize(lambda b: self.loss(X, y, b), start, method="L-BFGS-B",
                                  jac=lambda b: self.gradient(X, y, b)).x
            return
        if not self.warm_start or self.coef_ is None:
            self.coef_ = start
        for epoch in range(self.n_epoch):
            old = self.coef_.copy()
            self.coef_ -= self.l_rate * self.gradient(X, y, self.coef_)
            if l1 > 0:
                move = self.l_rate * l1 / len(y)
                b = self.coef_[first:]
                self.coef_[first:] = np.sign(b) * np.maximum(np.abs(b) - move, 0)
            self.n_iter_ = epoch + 1
            if self.verbose:
                print("epoch", epoch + 1)
            if self.tol is not None and np.max(np.abs(self.coef_ - old)) < self.tol:
                break

    def log_odds(self, successes, failures):
        p = successes / (successes + failures)
        return np.log(p / (1 - p))

    def fit_log_odds(self, x, successes, failures):
        z = self.log_odds(successes, failures)
        dx = x - x.mean()
        dz = z - z.mean()
        b1 = np.sum(dx * dz) / np.sum(dx ** 2)
        b0 = z.mean() - b1 * x.mean()
        self.coef_ = np.array([b0, b1])
        line = b0 + b1 * x
        self.r_squared_ = 1 - np.sum((z - line) ** 2) / np.sum(dz ** 2)

    def fit_perceptron(self, X, y):
        X = self.add_ones(X)
        self.coef_ = np.zeros(X.shape[1])
        for epoch in range(1, self.n_epoch + 1):
            updated = False
            for row, label in zip(X, y):
                y_hat = 1 if row @ self.coef_ >= 0 else 0
                if y_hat != label:
                    self.coef_ += self.l_rate * (label - y_hat) * row
                    updated = True
            if not updated:
                break
        self.n_iter_ = epoch

    def margin(self, X, y):
        scores = self.add_ones(X) @ self.coef_
        weights = self.coef_[1:] if self.fit_intercept else self.coef_
        return np.min((2 * y - 1) * scores) / np.linalg.norm(weights)


def compare_regularization(models, X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
    scaler = StandardScaler()
    X_train = scaler.fit_transform(X_train)
    X_test = scaler.transform(X_test)
    accuracy, report, zeros, coefficients = {}, {}, {}, {}
    plt.figure()
    for name, model in models.items():
        model.fit(X_train, np.asarray(y_train))
        predicted = model.predict(X_test)
        if hasattr(model, "intercept_"):
            weights = model.coef_[0]
        elif model.fit_intercept:
            weights = model.coef_[1:]
        else:
            weights = model.coef_
        accuracy[name] = accuracy_score(y_test, predicted)
        report[name] = classification_report(y_test, predicted, output_dict=True)
        zeros[name] = int(np.sum(weights == 0))
        coefficients[name] = weights
        plt.plot(np.abs(weights), label=name)
    plt.xlabel("feature")
    plt.ylabel("absolute weight")
    plt.legend()
    return {"accuracy": accuracy, "report": report, "zeros": zeros,
            "coefficients": pd.DataFrame(coefficients, index=X.columns)}


class CustomSoftmaxRegression:
    def __init__(self, l_rate=0.1, n_epoch=100, C=None):
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.C = C

    def softmax(self, t):
        e = np.exp(t - t.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)

    def cross_entropy(self, proba, y):
        if y.ndim == 2:
            y = y.argmax(axis=1)
        return -np.mean(np.log(proba[np.arange(len(y)), y]))

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        one_hot = (y[:, None] == self.classes_).astype(float)
        X = np.insert(X, 0, 1.0, axis=1)
        self.coef_ = np.zeros((len(self.classes_), X.shape[1]))
        lam = 0 if self.C is None else 1 / self.C
        for _ in range(self.n_epoch):
            proba = self.softmax(X @ self.coef_.T)
            grad = (proba - one_hot).T @ X
            grad[:, 1:] += lam * self.coef_[:, 1:]
            self.coef_ -= self.l_rate / len(X) * grad

    def predict_proba(self, X):
        return self.softmax(np.insert(X, 0, 1.0, axis=1) @ self.coef_.T)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class CustomOrdinalRegression:
    def class_probabilities(self, X, thresholds, coef):
        t = X @ coef
        below = 1 / (1 + np.exp(-(thresholds[None, :] - t[:, None])))
        below = np.hstack([np.zeros((len(X), 1)), below, np.ones((len(X), 1))])
        return np.diff(below, axis=1)

    def fit(self, X, y):
        k = len(np.unique(y)) - 1

        def loss(params):
            a = params[:k]
            thresholds = np.cumsum([a[0], *np.exp(a[1:])])
            proba = self.class_probabilities(X, thresholds, params[k:])
            return -np.mean(np.log(proba[np.arange(len(y)), y]))

        best = minimize(loss, np.zeros(k + X.shape[1])).x
        self.thresholds_ = np.cumsum([best[0], *np.exp(best[1:k])])
        self.coef_ = best[k:]

    def predict_proba(self, X):
        return self.class_probabilities(X, self.thresholds_, self.coef_)

    def predict(self, X):
        return np.argmax(self.predict_proba(X), axis=1)


if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter"]]
    X = (X - X.mean()) / X.std()
    X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
    coef_ = np.array([0.77001597, -2.12842434, -2.39305793])
    model = CustomLogisticRegression()
    print([float(model.predict_proba(row, coef_)) for row in X_test.to_numpy()[:10]])
