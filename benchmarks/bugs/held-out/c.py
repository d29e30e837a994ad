"""Logistic regression from scratch."""
import numpy as np
import pandas as pd
from matplotlib import pyplot as plt
from scipy import optimize
from sklearn import datasets, metrics, model_selection, preprocessing


def logistic(u):
    return 1.0 / (1.0 + np.exp(-u))


def with_bias(X):
    """Put a column of ones in front."""
    return np.column_stack([np.ones(len(X)), X])


def shrink(values, amount):
    """Move toward zero, and stop there."""
    return np.where(np.abs(values) <= amount, 0.0, values - amount * np.sign(values))


def sum_of_squares(values):
    return float(np.sum(values ** 2))


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100,
                 penalty=None, C=1.0, l1_ratio=0.5, class_weight=None,
                 solver="gd", tol=None, warm_start=False, verbose=False):
        self.fit_intercept, self.l_rate, self.n_epoch = fit_intercept, l_rate, n_epoch
        self.penalty, self.C = penalty, C
        self.l1_ratio, self.class_weight = l1_ratio, class_weight
        self.solver, self.tol = solver, tol
        self.warm_start, self.verbose = warm_start, verbose
        self.coef_ = None

    def sigmoid(self, t):
        return logistic(t)

    def sigmoid_derivative(self, t):
        p = logistic(t)
        return p * (1 - p)

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            row = np.append(1.0, row)
        return self.sigmoid(np.sum(row * coef_))

    def predict(self, X_test, cut_off=0.5):
        return [int(self.predict_proba(row, self.coef_) >= cut_off) for row in X_test]

    def _design(self, X):
        return with_bias(X) if self.fit_intercept else X

    def _mask(self, size):
        # 1 for a weight, 0 for the bias
        mask = np.ones(size)
        if self.fit_intercept:
            mask[0] = 0
        return mask

    def _strengths(self):
        shares = {None: (0, 0), "l1": (1, 0), "l2": (0, 1),
                  "elasticnet": (self.l1_ratio, 1 - self.l1_ratio)}
        share1, share2 = shares[self.penalty]
        return share1 / self.C, share2 / self.C

    def _sample_weights(self, y):
        table = self.class_weight
        if table is None:
            table = {0: 1.0, 1: 1.0}
        elif table == "balanced":
            table = {k: len(y) / (2 * np.sum(y == k)) for k in (0, 1)}
        return np.array([table[label] for label in y])

    def loss(self, X, y, coef_):
        lam1, lam2 = self._strengths()
        scores = self._design(X) @ coef_
        weights = coef_ * self._mask(len(coef_))
        data_part = self._sample_weights(y) @ (np.logaddexp(0, scores) - y * scores)
        return (data_part
                + lam1 * np.abs(weights).sum()
                + 0.5 * lam2 * sum_of_squares(weights)) / len(y)

    def gradient(self, X, y, coef_):
        _, lam2 = self._strengths()
        A = self._design(X)
        residual = self._sample_weights(y) * (logistic(A @ coef_) - y)
        return (A.T @ residual + lam2 * coef_ * self._mask(len(coef_))) / len(y)

    def _step(self, X, y, coef):
        lam1, _ = self._strengths()
        coef = coef - self.l_rate * self.gradient(X, y, coef)
        return shrink(coef, self._mask(len(coef)) * self.l_rate * lam1 / len(y))

    def fit(self, X, y):
        coef = np.zeros(self._design(X).shape[1])
        if self.solver == "lbfgs":
            if self._strengths()[0] > 0:
                raise ValueError("L-BFGS needs a smooth loss")
            self.coef_ = optimize.minimize(lambda b: self.loss(X, y, b), coef, method="L-BFGS-B",
                                           jac=lambda b: self.gradient(X, y, b)).x
            return self
        if self.warm_start and self.coef_ is not None:
            coef = self.coef_
        for n in range(1, self.n_epoch + 1):
            new_coef = self._step(X, y, coef)
            moved = np.abs(new_coef - coef)
            coef = new_coef
            if self.verbose:
                print(f"{n}: moved {moved.max():.5f}")
            if self.tol is not None and (moved < self.tol).all():
                break
        self.coef_, self.n_iter_ = coef, n
        return self

    def log_odds(self, successes, failures):
        return np.log(successes / failures)

    def fit_log_odds(self, x, successes, failures):
        z = self.log_odds(successes, failures)
        slope, intercept = np.polyfit(x, z, 1)
        self.coef_ = np.array([intercept, slope])
        sse = sum_of_squares(z - (intercept + slope * x))
        tss = sum_of_squares(z - np.mean(z))
        self.r_squared_ = 1 - sse / tss

    def fit_perceptron(self, X, y):
        A = self._design(X)
        b = np.zeros(A.shape[1])
        self.n_iter_ = 0
        for _ in range(self.n_epoch):
            self.n_iter_ += 1
            errors = []
            for i, row in enumerate(A):
                error = y[i] - int(np.dot(row, b) >= 0)
                b = b + self.l_rate * error * row
                errors.append(error)
            if not any(errors):
                break
        self.coef_ = b

    def margin(self, X, y):
        signs = np.where(y == 1, 1, -1)
        norm = np.sqrt(sum_of_squares(self.coef_ * self._mask(len(self.coef_))))
        return min(signs * (self._design(X) @ self.coef_) / norm)


def weights_of(model):
    if hasattr(model, "intercept_"):
        return model.coef_.ravel()
    return model.coef_[1:] if model.fit_intercept else model.coef_


def draw(weights):
    fig, ax = plt.subplots()
    for name, values in weights.items():
        ax.plot(np.abs(values), label=name)
    ax.set_xlabel("feature")
    ax.set_ylabel("|weight|")
    ax.legend()


def compare_regularization(models, X, y):
    X_tr, X_te, y_tr, y_te = model_selection.train_test_split(
        X, y, test_size=0.2, random_state=42)
    scaler = preprocessing.StandardScaler().fit(X_tr)
    X_tr, X_te = scaler.transform(X_tr), scaler.transform(X_te)
    predictions, weights = {}, {}
    for name, model in models.items():
        model.fit(X_tr, y_tr.to_numpy())
        predictions[name] = model.predict(X_te)
        weights[name] = weights_of(model)
    draw(weights)
    return {
        "accuracy": {n: metrics.accuracy_score(y_te, p) for n, p in predictions.items()},
        "report": {n: metrics.classification_report(y_te, p, output_dict=True) for n, p in predictions.items()},
        "zeros": {n: len(w) - np.count_nonzero(w) for n, w in weights.items()},
        "coefficients": pd.DataFrame(weights, index=X.columns),
    }


class CustomSoftmaxRegression:
    def __init__(self, l_rate=0.1, n_epoch=100, C=None):
        self.l_rate, self.n_epoch, self.C = l_rate, n_epoch, C

    def softmax(self, t):
        shifted = t - np.max(t, axis=1, keepdims=True)
        powers = np.exp(shifted)
        return powers / np.sum(powers, axis=1, keepdims=True)

    def cross_entropy(self, proba, y):
        targets = np.eye(proba.shape[1])[y] if y.ndim == 1 else y
        return -np.sum(targets * np.log(proba)) / len(proba)

    def fit(self, X, y):
        self.classes_, codes = np.unique(y, return_inverse=True)
        Y = np.eye(len(self.classes_))[codes]
        A = with_bias(X)
        W = np.zeros((Y.shape[1], A.shape[1]))
        for _ in range(self.n_epoch):
            G = (self.softmax(A @ W.T) - Y).T @ A
            if self.C is not None:
                penalised = W.copy()
                penalised[:, 0] = 0
                G = G + penalised / self.C
            W = W - self.l_rate * G / len(y)
        self.coef_ = W

    def predict_proba(self, X):
        return self.softmax(with_bias(X) @ self.coef_.T)

    def predict(self, X):
        best = np.argmax(self.predict_proba(X), axis=1)
        return self.classes_[best]


def unpack(params, n_cuts):
    a, coef = params[:n_cuts], params[n_cuts:]
    return np.cumsum([a[0], *np.exp(a[1:])]), coef


class CustomOrdinalRegression:
    def class_probabilities(self, X, thresholds, coef):
        scores = X @ coef
        at_most = [logistic(theta - scores) for theta in thresholds]
        at_most.append(np.ones(len(X)))
        columns = [at_most[0]]
        for k in range(1, len(at_most)):
            columns.append(at_most[k] - at_most[k - 1])
        return np.column_stack(columns)

    def _nll(self, params, X, y, n_cuts):
        proba = self.class_probabilities(X, *unpack(params, n_cuts))
        own = proba[range(len(y)), y]
        return -np.log(own).mean()

    def fit(self, X, y):
        n_cuts = int(y.max())
        found = optimize.minimize(self._nll, np.zeros(n_cuts + X.shape[1]), args=(X, y, n_cuts))
        self.thresholds_, self.coef_ = unpack(found.x, n_cuts)

    def predict_proba(self, X):
        return self.class_probabilities(X, self.thresholds_, self.coef_)

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)


def main():
    X, y = datasets.load_breast_cancer(return_X_y=True, as_frame=True)
    X = preprocessing.StandardScaler().fit_transform(X[["worst concave points", "worst perimeter"]])
    _, X_test, _, _ = model_selection.train_test_split(X, y, train_size=0.8, random_state=43)
    coef = np.array([0.77001597, -2.12842434, -2.39305793])
    model = CustomLogisticRegression()
    print([round(float(model.predict_proba(row, coef)), 6) for row in X_test[:10]])


if __name__ == "__main__":
    main()
