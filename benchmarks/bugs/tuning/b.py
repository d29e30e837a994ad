import numpy as np
import pandas as pd
from matplotlib import pyplot as plt
from scipy.optimize import minimize
from sklearn.metrics import accuracy_score, classification_report
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


class CustomLogisticRegression:
    """Binary logistic regression, with numpy."""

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

    def _design(self, X):
        if not self.fit_intercept:
            return X
        return np.hstack([np.ones((X.shape[0], 1)), X])

    def _mask(self, size):
        # 1 for the weights, 0 for the bias
        mask = np.ones(size)
        if self.fit_intercept:
            mask[0] = 0
        return mask

    def _strengths(self):
        if self.penalty is None:
            return 0.0, 0.0
        ratio = {"l1": 1.0, "l2": 0.0, "elasticnet": self.l1_ratio}[self.penalty]
        return ratio / self.C, (1 - ratio) / self.C

    def _sample_weights(self, y):
        if self.class_weight is None:
            return np.ones(len(y))
        if self.class_weight == "balanced":
            per_class = len(y) / (2 * np.bincount(y.astype(int)))
        else:
            per_class = np.array([self.class_weight[0], self.class_weight[1]])
        return per_class[y.astype(int)]

    @staticmethod
    def _soft_threshold(b, amount):
        return np.sign(b) * np.maximum(np.abs(b) - amount, 0)

    def sigmoid(self, t):
        return 1.0 / (1.0 + np.exp(-t))

    def sigmoid_derivative(self, t):
        return self.sigmoid(t) * (1 - self.sigmoid(t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            row = np.insert(row, 0, 1)
        return self.sigmoid(np.dot(row, coef_))

    def predict(self, X_test, cut_off=0.5):
        proba = self.sigmoid(self._design(X_test) @ self.coef_)
        return (proba >= cut_off).astype(int)

    def fit_mse(self, X_train, y_train):
        A = self._design(X_train)
        self.coef_ = np.zeros(A.shape[1])
        for _ in range(self.n_epoch):
            for x, target in zip(A, y_train):
                p = self.sigmoid(x @ self.coef_)
                self.coef_ -= self.l_rate * (p - target) * p * (1 - p) * x

    def fit_log_loss(self, X_train, y_train):
        A = self._design(X_train)
        n_rows, n_cols = A.shape
        self.coef_ = np.zeros(n_cols)
        for _ in range(self.n_epoch):
            for i in range(n_rows):
                p = self.sigmoid(A[i] @ self.coef_)
                step = (p - y_train[i]) * A[i] / n_rows
                self.coef_ -= self.l_rate * step

    def loss(self, X, y, coef_):
        lam1, lam2 = self._strengths()
        t = self._design(X) @ coef_
        row_losses = np.logaddexp(0, t) - y * t
        b = coef_ * self._mask(len(coef_))
        penalty = lam1 * np.abs(b).sum() + 0.5 * lam2 * np.sum(b ** 2)
        return (self._sample_weights(y) @ row_losses + penalty) / len(y)

    def gradient(self, X, y, coef_):
        _, lam2 = self._strengths()
        A = self._design(X)
        residual = self._sample_weights(y) * (self.sigmoid(A @ coef_) - y)
        ridge = lam2 * coef_ * self._mask(len(coef_))
        return (A.T @ residual + ridge) / len(y)

    def _fit_lbfgs(self, X, y, start):
        if self._strengths()[0] > 0:
            raise ValueError("L-BFGS needs a smooth loss")
        self.coef_ = minimize(
            lambda b: self.loss(X, y, b),
            start,
            jac=lambda b: self.gradient(X, y, b),
            method="L-BFGS-B",
        ).x

    def _fit_gd(self, X, y, start):
        lam1, _ = self._strengths()
        amount = self.l_rate * lam1 / len(y) * self._mask(len(start))
        coef = start
        for epoch in range(1, self.n_epoch + 1):
            stepped = coef - self.l_rate * self.gradient(X, y, coef)
            new = self._soft_threshold(stepped, amount)
            move = np.abs(new - coef).max()
            coef = new
            self.n_iter_ = epoch
            if self.verbose:
                print(f"epoch {epoch}: moved {move:.6f}")
            if self.tol is not None and move < self.tol:
                break
        self.coef_ = coef

    def fit(self, X, y):
        start = np.zeros(self._design(X).shape[1])
        if self.solver == "lbfgs":
            self._fit_lbfgs(X, y, start)
        else:
            if self.warm_start and hasattr(self, "coef_"):
                start = self.coef_
            self._fit_gd(X, y, start)
        return self

    def log_odds(self, successes, failures):
        return np.log(successes / failures)

    def fit_log_odds(self, x, successes, failures):
        z = self.log_odds(successes, failures)
        dx = x - x.mean()
        dz = z - z.mean()
        slope = np.sum(dx * dz) / np.sum(dx ** 2)
        intercept = z.mean() - slope * x.mean()
        errors = z - (intercept + slope * x)
        self.coef_ = np.array([intercept, slope])
        self.r_squared_ = 1 - np.sum(errors ** 2) / np.sum(dz ** 2)

    def _perceptron_epoch(self, A, y):
        updates = 0
        for x, target in zip(A, y):
            guess = int(x @ self.coef_ >= 0)
            self.coef_ += self.l_rate * (target - guess) * x
            updates += int(guess != target)
        return updates

    def fit_perceptron(self, X, y):
        A = self._design(X)
        self.coef_ = np.zeros(A.shape[1])
        self.n_iter_ = 0
        while self.n_iter_ < self.n_epoch:
            self.n_iter_ += 1
            if self._perceptron_epoch(A, y) == 0:
                break

    def margin(self, X, y):
        t = self._design(X) @ self.coef_
        norm = np.linalg.norm(self.coef_ * self._mask(len(self.coef_)))
        return np.min((2 * y - 1) * t) / norm


def _weights_of(model):
    if hasattr(model, "intercept_"):
        return model.coef_.ravel()
    return model.coef_[1:] if model.fit_intercept else model.coef_


def _plot_weights(weights):
    fig, ax = plt.subplots()
    for name, w in weights.items():
        ax.plot(np.abs(w), label=name)
    ax.set_xlabel("Feature")
    ax.set_ylabel("|weight|")
    ax.legend()


def compare_regularization(models, X, y):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.2, random_state=42
    )
    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    predictions, weights = {}, {}
    for name, model in models.items():
        model.fit(train, np.asarray(y_train))
        predictions[name] = model.predict(test)
        weights[name] = _weights_of(model)
    _plot_weights(weights)
    return {
        "accuracy": {k: accuracy_score(y_test, p) for k, p in predictions.items()},
        "report": {k: classification_report(y_test, p, output_dict=True) for k, p in predictions.items()},
        "zeros": {k: int(np.sum(w == 0)) for k, w in weights.items()},
        "coefficients": pd.DataFrame(weights, index=X.columns),
    }


class CustomSoftmaxRegression:
    def __init__(self, l_rate=0.1, n_epoch=100, C=None):
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.C = C

    @staticmethod
    def _with_ones(X):
        return np.c_[np.ones(len(X)), X]

    def softmax(self, t):
        e = np.exp(t - t.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)

    def cross_entropy(self, proba, y):
        if y.ndim == 2:
            y = y.argmax(axis=1)
        return -np.mean(np.log(proba[np.arange(len(y)), y]))

    def fit(self, X, y):
        self.classes_, index = np.unique(y, return_inverse=True)
        Y = np.eye(len(self.classes_))[index]
        A = self._with_ones(X)
        lam = 0.0 if self.C is None else 1.0 / self.C
        self.coef_ = np.zeros((Y.shape[1], A.shape[1]))
        for _ in range(self.n_epoch):
            P = self.softmax(A @ self.coef_.T)
            shrinkage = self.coef_.copy()
            shrinkage[:, 0] = 0
            grad = (P - Y).T @ A + lam * shrinkage
            self.coef_ -= self.l_rate / len(A) * grad
        return self

    def predict_proba(self, X):
        return self.softmax(self._with_ones(X) @ self.coef_.T)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class CustomOrdinalRegression:
    def class_probabilities(self, X, thresholds, coef):
        s = X @ coef
        cumulative = 1 / (1 + np.exp(-(thresholds[None, :] - s[:, None])))
        n = len(X)
        padded = np.hstack([np.zeros((n, 1)), cumulative, np.ones((n, 1))])
        return np.diff(padded, axis=1)

    def _unpack(self, params, d):
        coef, raw = params[:d], params[d:]
        steps = np.concatenate([raw[:1], np.exp(raw[1:])])
        return np.cumsum(steps), coef

    def _nll(self, params, X, y):
        thresholds, coef = self._unpack(params, X.shape[1])
        P = self.class_probabilities(X, thresholds, coef)
        own = P[np.arange(len(y)), y]
        return -np.log(np.clip(own, 1e-15, None)).mean()

    def fit(self, X, y):
        levels = y.max() + 1
        start = np.zeros(X.shape[1] + levels - 1)
        result = minimize(self._nll, start, args=(X, y))
        self.thresholds_, self.coef_ = self._unpack(result.x, X.shape[1])
        return self

    def predict_proba(self, X):
        return self.class_probabilities(X, self.thresholds_, self.coef_)

    def predict(self, X):
        return np.argmax(self.predict_proba(X), axis=1)
