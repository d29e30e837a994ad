import math

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import minimize
from sklearn.metrics import classification_report
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


def dot(u, v):
    total = 0.0
    for i in range(len(u)):
        total += u[i] * v[i]
    return total


def mean(values):
    return sum(values) / len(values)


def shrink(value, amount):
    if value > amount:
        return value - amount
    if value < -amount:
        return value + amount
    return 0.0


def argmax(values):
    best = 0
    for k in range(1, len(values)):
        if values[k] > values[best]:
            best = k
    return best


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

    def score_row(self, row, coef_):
        if self.fit_intercept:
            return coef_[0] + dot(row, coef_[1:])
        return dot(row, coef_)

    def predict_proba(self, row, coef_):
        t = self.score_row(row, coef_)
        return self.sigmoid(t)

    def inputs(self, row):
        if self.fit_intercept:
            return [1.0] + list(row)
        return list(row)

    def zeros(self, X):
        size = len(X[0])
        if self.fit_intercept:
            size += 1
        return [0.0] * size

    def fit_mse(self, X_train, y_train):
        self.coef_ = self.zeros(X_train)
        for epoch in range(self.n_epoch):
            for i in range(len(X_train)):
                p = self.predict_proba(X_train[i], self.coef_)
                x = self.inputs(X_train[i])
                for j in range(len(x)):
                    self.coef_[j] -= self.l_rate * (p - y_train[i]) * p * (1 - p) * x[j]

    def fit_log_loss(self, X_train, y_train):
        self.coef_ = self.zeros(X_train)
        n = len(X_train)
        for epoch in range(self.n_epoch):
            for row, label in zip(X_train, y_train):
                error = self.predict_proba(row, self.coef_) - label
                for j, value in enumerate(self.inputs(row)):
                    self.coef_[j] = self.coef_[j] - self.l_rate * error * value / n

    def predict(self, X_test, cut_off=0.5):
        predictions = []
        for row in X_test:
            if self.predict_proba(row, self.coef_) >= cut_off:
                predictions.append(1)
            else:
                predictions.append(0)
        return np.array(predictions)

    def lambdas(self):
        if self.penalty == "l1":
            return 1 / self.C, 0.0
        if self.penalty == "l2":
            return 0.0, 1 / self.C
        if self.penalty == "elasticnet":
            return self.l1_ratio / self.C, (1 - self.l1_ratio) / self.C
        return 0.0, 0.0

    def row_weights(self, y):
        if self.class_weight is None:
            return [1.0] * len(y)
        if self.class_weight == "balanced":
            counts = {0: 0, 1: 0}
            for label in y:
                counts[label] += 1
            return [len(y) / (2 * counts[label]) for label in y]
        return [self.class_weight[label] for label in y]

    def first_weight(self):
        return 1 if self.fit_intercept else 0

    def sigmoid_derivative(self, t):
        s = self.sigmoid(t)
        return s * (1 - s)

    def loss(self, X, y, coef_):
        l1, l2 = self.lambdas()
        w = self.row_weights(y)
        cost = 0.0
        for i in range(len(X)):
            t = self.score_row(X[i], coef_)
            cost += w[i] * (np.logaddexp(0, t) - y[i] * t)
        for b in coef_[self.first_weight():]:
            cost += l1 * abs(b) + l2 / 2 * b ** 2
        return cost / len(X)

    def gradient(self, X, y, coef_):
        l1, l2 = self.lambdas()
        w = self.row_weights(y)
        slopes = [0.0] * len(coef_)
        for i in range(len(X)):
            p = self.predict_proba(X[i], coef_)
            x = self.inputs(X[i])
            for j in range(len(coef_)):
                slopes[j] += w[i] * (p - y[i]) * x[j]
        for j in range(self.first_weight(), len(coef_)):
            slopes[j] += l2 * coef_[j]
        return np.array(slopes) / len(X)

    def fit(self, X, y):
        l1, l2 = self.lambdas()
        if self.solver == "lbfgs":
            if l1 > 0:
                raise ValueError("lbfgs cannot handle an L1 penalty")
            result = minimize(lambda b: self.loss(X, y, b), self.zeros(X),
                              jac=lambda b: self.gradient(X, y, b), method="L-BFGS-B")
            self.coef_ = result.x
            return
        if not self.warm_start or self.coef_ is None:
            self.coef_ = self.zeros(X)
        self.n_iter_ = 0
        for epoch in range(self.n_epoch):
            old = list(self.coef_)
            g = self.gradient(X, y, self.coef_)
            for j in range(len(g)):
                self.coef_[j] -= self.l_rate * g[j]
            for j in range(self.first_weight(), len(g)):
                self.coef_[j] = shrink(self.coef_[j], self.l_rate * l1 / len(X))
            self.n_iter_ += 1
            if self.verbose:
                print("epoch", epoch + 1)
            moves = [abs(now - before) for now, before in zip(self.coef_, old)]
            if self.tol is not None and max(moves) < self.tol:
                break

    def log_odds(self, successes, failures):
        result = []
        for s, f in zip(successes, failures):
            p = s / (s + f)
            result.append(math.log(p / (1 - p)))
        return np.array(result)

    def fit_log_odds(self, x, successes, failures):
        z = self.log_odds(successes, failures)
        x_mean = mean(x)
        z_mean = mean(z)
        top = 0.0
        bottom = 0.0
        for i in range(len(x)):
            top += (x[i] - x_mean) * (z[i] - z_mean)
            bottom += (x[i] - x_mean) ** 2
        b1 = top / bottom
        b0 = z_mean - b1 * x_mean
        sse = 0.0
        tss = 0.0
        for i in range(len(x)):
            sse += (z[i] - b0 - b1 * x[i]) ** 2
            tss += (z[i] - z_mean) ** 2
        self.coef_ = [b0, b1]
        self.r_squared_ = 1 - sse / tss

    def fit_perceptron(self, X, y):
        self.coef_ = self.zeros(X)
        for epoch in range(self.n_epoch):
            changed = False
            for row, label in zip(X, y):
                guess = 1 if self.score_row(row, self.coef_) >= 0 else 0
                if guess != label:
                    changed = True
                    for j, value in enumerate(self.inputs(row)):
                        self.coef_[j] += self.l_rate * (label - guess) * value
            self.n_iter_ = epoch + 1
            if not changed:
                break

    def margin(self, X, y):
        weights = self.coef_[self.first_weight():]
        length = math.sqrt(dot(weights, weights))
        worst = math.inf
        for row, label in zip(X, y):
            distance = (2 * label - 1) * self.score_row(row, self.coef_) / length
            if distance < worst:
                worst = distance
        return worst


def get_weights(model):
    if hasattr(model, "intercept_"):
        return list(model.coef_[0])
    if model.fit_intercept:
        return list(model.coef_[1:])
    return list(model.coef_)


def share_right(truth, predicted):
    right = 0
    for a, b in zip(truth, predicted):
        if a == b:
            right += 1
    return right / len(truth)


def compare_regularization(models, X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
    scaler = StandardScaler()
    X_train = scaler.fit_transform(X_train)
    X_test = scaler.transform(X_test)
    accuracy = {}
    report = {}
    zeros = {}
    columns = {}
    plt.figure()
    for name, model in models.items():
        model.fit(X_train, np.asarray(y_train))
        predicted = model.predict(X_test)
        weights = get_weights(model)
        accuracy[name] = share_right(y_test, predicted)
        report[name] = classification_report(y_test, predicted, output_dict=True)
        zeros[name] = weights.count(0)
        columns[name] = weights
        plt.plot([abs(w) for w in weights], label=name)
    plt.xlabel("feature")
    plt.ylabel("absolute weight")
    plt.legend()
    return {"accuracy": accuracy, "report": report, "zeros": zeros,
            "coefficients": pd.DataFrame(columns, index=X.columns)}


class CustomSoftmaxRegression:
    def __init__(self, l_rate=0.1, n_epoch=100, C=None):
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.C = C

    def softmax(self, t):
        rows = []
        for scores in t:
            biggest = max(scores)
            powers = [math.exp(s - biggest) for s in scores]
            rows.append([e / sum(powers) for e in powers])
        return np.array(rows)

    def cross_entropy(self, proba, y):
        total = 0.0
        for i in range(len(proba)):
            true_class = y[i] if y.ndim == 1 else argmax(y[i])
            total -= math.log(proba[i][true_class])
        return total / len(proba)

    def fit(self, X, y):
        self.classes_ = np.array(sorted(set(y)))
        n_classes = len(self.classes_)
        width = len(X[0]) + 1
        strength = 0 if self.C is None else 1 / self.C
        self.coef_ = np.zeros((n_classes, width))
        for epoch in range(self.n_epoch):
            proba = self.predict_proba(X)
            slopes = [[0.0] * width for k in range(n_classes)]
            for i in range(len(X)):
                x = [1.0] + list(X[i])
                for k in range(n_classes):
                    target = 1 if y[i] == self.classes_[k] else 0
                    for j in range(width):
                        slopes[k][j] += (proba[i][k] - target) * x[j]
            for k in range(n_classes):
                for j in range(width):
                    if j > 0:
                        slopes[k][j] += strength * self.coef_[k][j]
                    self.coef_[k][j] -= self.l_rate / len(X) * slopes[k][j]

    def predict_proba(self, X):
        scores = []
        for row in X:
            scores.append([b[0] + dot(row, b[1:]) for b in self.coef_])
        return self.softmax(np.array(scores))

    def predict(self, X):
        return np.array([self.classes_[argmax(p)] for p in self.predict_proba(X)])


def logistic(t):
    return 1 / (1 + np.exp(-t))


def make_thresholds(raw):
    thresholds = [raw[0]]
    for gap in raw[1:]:
        thresholds.append(thresholds[-1] + math.exp(gap))
    return np.array(thresholds)


class CustomOrdinalRegression:
    def class_probabilities(self, X, thresholds, coef):
        table = []
        for row in X:
            s = dot(row, coef)
            chances = []
            previous = 0.0
            for theta in thresholds:
                current = logistic(theta - s)
                chances.append(current - previous)
                previous = current
            chances.append(1 - previous)
            table.append(chances)
        return np.array(table)

    def fit(self, X, y):
        n_cuts = len(set(y)) - 1

        def cost(params):
            table = self.class_probabilities(X, make_thresholds(params[:n_cuts]), params[n_cuts:])
            total = 0.0
            for i in range(len(y)):
                total -= math.log(max(table[i][y[i]], 1e-300))
            return total / len(y)

        best = minimize(cost, [0.0] * (n_cuts + len(X[0]))).x
        self.thresholds_ = make_thresholds(best[:n_cuts])
        self.coef_ = best[n_cuts:]

    def predict_proba(self, X):
        return self.class_probabilities(X, self.thresholds_, self.coef_)

    def predict(self, X):
        return np.array([argmax(p) for p in self.predict_proba(X)])
