import numpy as np
import pandas as pd
import matplotlib.pyplot as plt
from scipy.optimize import minimize
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import classification_report
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100, penalty=None, C=1.0, l1_ratio=0.5,
                 class_weight=None, solver="gd", tol=None, warm_start=False, verbose=False):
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

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def sigmoid_derivative(self, t):
        s = self.sigmoid(t)
        return s * (1 - s)

    def score(self, row, coef_):
        t = 0
        shift = 0
        if self.fit_intercept:
            t = coef_[0]
            shift = 1
        for j in range(len(row)):
            t += coef_[j + shift] * row[j]
        return t

    def predict_proba(self, row, coef_):
        return self.sigmoid(self.score(row, coef_))

    def predict(self, X_test, cut_off=0.5):
        answers = []
        for row in X_test:
            if self.predict_proba(row, self.coef_) >= cut_off:
                answers.append(1)
            else:
                answers.append(0)
        return answers

    def get_strengths(self):
        lambda1 = 0
        lambda2 = 0
        if self.penalty == "l1":
            lambda1 = 1 / self.C
        elif self.penalty == "l2":
            lambda2 = 1 / self.C
        elif self.penalty == "elasticnet":
            lambda1 = self.l1_ratio / self.C
            lambda2 = (1 - self.l1_ratio) / self.C
        return lambda1, lambda2

    def get_weights(self, y):
        ones = sum(y)
        zeros = len(y) - ones
        w = []
        for label in y:
            if self.class_weight is None:
                w.append(1)
            elif self.class_weight == "balanced":
                if label == 1:
                    w.append(len(y) / (2 * ones))
                else:
                    w.append(len(y) / (2 * zeros))
            else:
                w.append(self.class_weight[label])
        return w

    def loss(self, X, y, coef_):
        lambda1, lambda2 = self.get_strengths()
        w = self.get_weights(y)
        total = 0
        for i in range(len(X)):
            p = self.predict_proba(X[i], coef_)
            p = min(max(p, 1e-15), 1 - 1e-15)
            total += -w[i] * (y[i] * np.log(p) + (1 - y[i]) * np.log(1 - p))
        for j in range(int(self.fit_intercept), len(coef_)):
            total += lambda1 * abs(coef_[j]) + lambda2 / 2 * coef_[j] ** 2
        return total / len(X)

    def gradient(self, X, y, coef_):
        lambda1, lambda2 = self.get_strengths()
        w = self.get_weights(y)
        shift = 1 if self.fit_intercept else 0
        g = np.zeros(len(coef_))
        for i in range(len(X)):
            error = w[i] * (self.predict_proba(X[i], coef_) - y[i])
            if self.fit_intercept:
                g[0] += error
            for j in range(len(X[i])):
                g[j + shift] += error * X[i][j]
        for j in range(shift, len(coef_)):
            g[j] += lambda2 * coef_[j]
        return g / len(X)

    def fit(self, X, y):
        n, m = X.shape
        lambda1, lambda2 = self.get_strengths()
        shift = 1 if self.fit_intercept else 0
        if self.solver == "lbfgs":
            if lambda1 > 0:
                raise ValueError("no L1 with lbfgs")
            result = minimize(lambda b: self.loss(X, y, b), np.zeros(m + shift), method="L-BFGS-B",
                              jac=lambda b: self.gradient(X, y, b))
            self.coef_ = result.x
            return
        if not (self.warm_start and hasattr(self, "coef_")):
            self.coef_ = np.zeros(m + shift)
        self.n_iter_ = 0
        for epoch in range(self.n_epoch):
            before = self.coef_
            self.coef_ = self.coef_ - self.l_rate * self.gradient(X, y, self.coef_)
            step = self.l_rate * lambda1 / n
            for j in range(shift, len(self.coef_)):
                if self.coef_[j] > step:
                    self.coef_[j] -= step
                elif self.coef_[j] < -step:
                    self.coef_[j] += step
                else:
                    self.coef_[j] = 0
            self.n_iter_ += 1
            if self.verbose:
                print("Epoch", epoch, "done")
            if self.tol is not None:
                biggest = 0
                for j in range(len(before)):
                    biggest = max(biggest, abs(self.coef_[j] - before[j]))
                if biggest < self.tol:
                    break

    def log_odds(self, successes, failures):
        z = []
        for i in range(len(successes)):
            p = successes[i] / (successes[i] + failures[i])
            z.append(np.log(p / (1 - p)))
        return np.array(z)

    def fit_log_odds(self, x, successes, failures):
        z = self.log_odds(successes, failures)
        x_mean = sum(x) / len(x)
        z_mean = sum(z) / len(z)
        top = 0
        bottom = 0
        for i in range(len(x)):
            top += (x[i] - x_mean) * (z[i] - z_mean)
            bottom += (x[i] - x_mean) ** 2
        b1 = top / bottom
        b0 = z_mean - b1 * x_mean
        sse = 0
        tss = 0
        for i in range(len(x)):
            t = b0 + b1 * x[i]
            sse += (z[i] - t) ** 2
            tss += (z[i] - z_mean) ** 2
        self.coef_ = [b0, b1]
        self.r_squared_ = 1 - sse / tss

    def fit_perceptron(self, X, y):
        shift = 1 if self.fit_intercept else 0
        self.coef_ = np.zeros(len(X[0]) + shift)
        epochs = 0
        while epochs < self.n_epoch:
            epochs += 1
            mistakes = 0
            for i in range(len(X)):
                if self.score(X[i], self.coef_) >= 0:
                    guess = 1
                else:
                    guess = 0
                diff = y[i] - guess
                if diff != 0:
                    mistakes += 1
                    if self.fit_intercept:
                        self.coef_[0] += self.l_rate * diff
                    for j in range(len(X[i])):
                        self.coef_[j + shift] += self.l_rate * diff * X[i][j]
            if mistakes == 0:
                break
        self.n_iter_ = epochs

    def margin(self, X, y):
        length = 0
        for b in self.coef_[int(self.fit_intercept):]:
            length += b ** 2
        length = length ** 0.5
        worst = float("inf")
        for i in range(len(X)):
            distance = (2 * y[i] - 1) * self.score(X[i], self.coef_) / length
            if distance < worst:
                worst = distance
        return worst


def compare_regularization(models, X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
    scaler = StandardScaler()
    scaler.fit(X_train)
    train_scaled = scaler.transform(X_train)
    test_scaled = scaler.transform(X_test)
    result = {"accuracy": {}, "report": {}, "zeros": {}}
    table = pd.DataFrame(index=X.columns)
    for name in models:
        model = models[name]
        model.fit(train_scaled, np.asarray(y_train))
        predicted = model.predict(test_scaled)
        right = 0
        for guess, truth in zip(predicted, y_test):
            if guess == truth:
                right += 1
        result["accuracy"][name] = right / len(y_test)
        result["report"][name] = classification_report(y_test, predicted, output_dict=True)
        if hasattr(model, "intercept_"):
            weights = list(model.coef_[0])
        else:
            weights = list(model.coef_)
            if model.fit_intercept:
                weights = weights[1:]
        result["zeros"][name] = weights.count(0)
        table[name] = weights
    result["coefficients"] = table
    plt.figure()
    for column in table.columns:
        plt.plot([abs(b) for b in table[column]], label=column)
    plt.xlabel("Feature")
    plt.ylabel("Size of weight")
    plt.legend()
    plt.close()
    return result


class CustomSoftmaxRegression:
    def __init__(self, l_rate=0.1, n_epoch=100, C=None):
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.C = C

    def softmax(self, t):
        rows = []
        for row in t:
            e = np.exp(row - max(row))
            rows.append(e / sum(e))
        return np.array(rows)

    def cross_entropy(self, proba, y):
        total = 0
        for i in range(len(proba)):
            if y.ndim == 1:
                k = y[i]
            else:
                k = list(y[i]).index(1)
            total -= np.log(proba[i][k])
        return total / len(proba)

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        n, m = X.shape
        one_hot = np.zeros((n, len(self.classes_)))
        for i in range(n):
            one_hot[i][list(self.classes_).index(y[i])] = 1
        self.coef_ = np.zeros((len(self.classes_), m + 1))
        X1 = np.insert(X, 0, 1.0, axis=1)
        for epoch in range(self.n_epoch):
            proba = self.predict_proba(X)
            for k in range(len(self.classes_)):
                for j in range(m + 1):
                    g = np.sum((proba[:, k] - one_hot[:, k]) * X1[:, j])
                    if j > 0 and self.C is not None:
                        g += self.coef_[k][j] / self.C
                    self.coef_[k][j] -= self.l_rate * g / n

    def predict_proba(self, X):
        X1 = np.insert(X, 0, 1.0, axis=1)
        return self.softmax(X1 @ self.coef_.T)

    def predict(self, X):
        labels = []
        for row in self.predict_proba(X):
            labels.append(self.classes_[np.argmax(row)])
        return np.array(labels)


class CustomOrdinalRegression:
    def class_probabilities(self, X, thresholds, coef):
        proba = np.zeros((len(X), len(thresholds) + 1))
        for i in range(len(X)):
            t = np.dot(X[i], coef)
            previous = 0
            for k in range(len(thresholds)):
                current = 1 / (1 + np.exp(t - thresholds[k]))
                proba[i][k] = current - previous
                previous = current
            proba[i][-1] = 1 - previous
        return proba

    def split(self, params, levels):
        thresholds = [params[0]]
        for k in range(1, levels - 1):
            thresholds.append(thresholds[-1] + np.exp(params[k]))
        return np.array(thresholds), params[levels - 1:]

    def fit(self, X, y):
        levels = max(y) + 1

        def loss(params):
            thresholds, coef = self.split(params, levels)
            proba = self.class_probabilities(X, thresholds, coef)
            total = 0
            for i in range(len(y)):
                total -= np.log(proba[i][y[i]])
            return total / len(y)

        start = np.zeros(levels - 1 + len(X[0]))
        self.thresholds_, self.coef_ = self.split(minimize(loss, start).x, levels)

    def predict_proba(self, X):
        return self.class_probabilities(X, self.thresholds_, self.coef_)

    def predict(self, X):
        return np.array([np.argmax(row) for row in self.predict_proba(X)])


if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter"]].copy()
    for column in X.columns:
        X[column] = (X[column] - X[column].mean()) / X[column].std()
    X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
    model = CustomLogisticRegression()
    rows = X_test.to_numpy()
    answer = []
    for i in range(10):
        answer.append(float(model.predict_proba(rows[i], np.array([0.77001597, -2.12842434, -2.39305793]))))
    print(answer)
