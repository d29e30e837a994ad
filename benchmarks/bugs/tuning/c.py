import pandas as pd
import numpy as np
import matplotlib.pyplot as plt
from scipy import optimize
from sklearn import metrics
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100, penalty=None, C=1.0,
                 l1_ratio=0.5, class_weight=None, solver='gd', tol=None, warm_start=False, verbose=False):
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
        denominator = 1 + np.exp(-t)
        return 1 / denominator

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            bias = coef_[0]
            weights = coef_[1:]
        else:
            bias = 0
            weights = coef_
        t = bias + (row * weights).sum()
        return self.sigmoid(t)

    def fit_mse(self, X_train, y_train):
        df = pd.DataFrame(X_train)
        bias = 0.0
        weights = np.zeros(len(df.columns))
        for epoch in range(self.n_epoch):
            for i, row in enumerate(df.values):
                y_hat = self.sigmoid(bias + row.dot(weights))
                delta = (y_hat - y_train[i]) * y_hat * (1 - y_hat)
                weights = weights - self.l_rate * delta * row
                if self.fit_intercept:
                    bias = bias - self.l_rate * delta
        if self.fit_intercept:
            self.coef_ = np.append(bias, weights)
        else:
            self.coef_ = weights

    def fit_log_loss(self, X_train, y_train):
        data = pd.DataFrame(X_train)
        if self.fit_intercept:
            data.insert(0, 'ones', 1.0)
        N = len(data)
        coefs = np.zeros(data.shape[1])
        for epoch in range(self.n_epoch):
            for idx, values in enumerate(data.to_numpy()):
                y_hat = self.sigmoid(values.dot(coefs))
                coefs = coefs - self.l_rate * (y_hat - y_train[idx]) * values / N
        self.coef_ = coefs

    def predict(self, X_test, cut_off=0.5):
        test = pd.DataFrame(X_test)
        probabilities = test.apply(lambda r: self.predict_proba(r.values, self.coef_), axis=1)
        return probabilities.ge(cut_off).astype(int).to_numpy()

    def prepare(self, X, y):
        # everything that fit, loss and gradient have in common
        features = pd.DataFrame(X)
        if self.fit_intercept:
            features.insert(0, 'bias', 1.0)
        labels = pd.Series(y)
        if self.class_weight == 'balanced':
            counts = labels.value_counts()
            w = len(labels) / (2 * labels.map(counts))
        elif isinstance(self.class_weight, dict):
            w = labels.map(self.class_weight)
        else:
            w = pd.Series(1.0, index=labels.index)
        lambda1 = 0
        lambda2 = 0
        if self.penalty == 'l1':
            lambda1 = 1 / self.C
        elif self.penalty == 'l2':
            lambda2 = 1 / self.C
        elif self.penalty == 'elasticnet':
            lambda1 = self.l1_ratio / self.C
            lambda2 = (1 - self.l1_ratio) / self.C
        return features.to_numpy(), w.to_numpy(), lambda1, lambda2

    def fit(self, X, y):
        M, w, lambda1, lambda2 = self.prepare(X, y)
        N, k = M.shape
        first = 1 if self.fit_intercept else 0
        if self.solver == 'lbfgs':
            if lambda1 > 0:
                raise ValueError('no L1 with lbfgs')
            res = optimize.minimize(lambda c: self.loss(X, y, c), np.zeros(k),
                                    jac=lambda c: self.gradient(X, y, c), method='L-BFGS-B')
            self.coef_ = res.x
            return
        if self.warm_start and self.coef_ is not None:
            b = np.array(self.coef_)
        else:
            b = np.zeros(k)
        for epoch in range(self.n_epoch):
            before = b.copy()
            p = self.sigmoid(M @ b)
            grad = M.T @ (w * (p - y))
            grad[first:] += lambda2 * b[first:]
            b -= self.l_rate * grad / N
            pull = self.l_rate * lambda1 / N
            for j in range(first, k):
                if abs(b[j]) <= pull:
                    b[j] = 0
                else:
                    b[j] -= pull * np.sign(b[j])
            self.n_iter_ = epoch + 1
            if self.verbose:
                print('Epoch', self.n_iter_, 'done')
            if self.tol is not None:
                if (np.abs(b - before) < self.tol).all():
                    break
        self.coef_ = b

    def sigmoid_derivative(self, t):
        value = self.sigmoid(t)
        return value - value ** 2

    def loss(self, X, y, coef_):
        M, w, lambda1, lambda2 = self.prepare(X, y)
        table = pd.DataFrame({'y': y, 'w': w, 'p': self.sigmoid(M @ coef_)})
        table['p'] = table['p'].clip(1e-15, 1 - 1e-15)
        table['L'] = -(table['y'] * np.log(table['p']) + (1 - table['y']) * np.log(1 - table['p']))
        penalised = coef_[1:] if self.fit_intercept else coef_
        total = (table['w'] * table['L']).sum()
        total += lambda1 * np.abs(penalised).sum()
        total += lambda2 / 2 * (penalised ** 2).sum()
        return total / len(table)

    def gradient(self, X, y, coef_):
        M, w, lambda1, lambda2 = self.prepare(X, y)
        errors = w * (self.sigmoid(M @ coef_) - y)
        sums = pd.DataFrame(M).mul(errors, axis=0).sum().to_numpy()
        extra = lambda2 * coef_
        if self.fit_intercept:
            extra[0] = 0
        return (sums + extra) / len(M)

    def log_odds(self, successes, failures):
        groups = pd.DataFrame({'s': successes, 'f': failures})
        groups['p'] = groups['s'] / (groups['s'] + groups['f'])
        groups['odds'] = groups['p'] / (1 - groups['p'])
        return np.log(groups['odds']).to_numpy()

    def fit_log_odds(self, x, successes, failures):
        df = pd.DataFrame({'x': x, 'z': self.log_odds(successes, failures)})
        b1 = df['x'].cov(df['z']) / df['x'].var()
        b0 = df['z'].mean() - b1 * df['x'].mean()
        df['line'] = b0 + b1 * df['x']
        SSE = ((df['z'] - df['line']) ** 2).sum()
        TSS = ((df['z'] - df['z'].mean()) ** 2).sum()
        self.coef_ = np.array([b0, b1])
        self.r_squared_ = 1 - SSE / TSS

    def fit_perceptron(self, X, y):
        frame = pd.DataFrame(X)
        if self.fit_intercept:
            frame.insert(0, 'one', 1.0)
        b = np.zeros(frame.shape[1])
        epochs_run = 0
        for epoch in range(self.n_epoch):
            epochs_run += 1
            mistakes = 0
            for i, row in enumerate(frame.values):
                g = 1 if row.dot(b) >= 0 else 0
                if g != y[i]:
                    b = b + self.l_rate * (y[i] - g) * row
                    mistakes += 1
            if mistakes == 0:
                break
        self.coef_ = b
        self.n_iter_ = epochs_run

    def margin(self, X, y):
        if self.fit_intercept:
            b0, slopes = self.coef_[0], self.coef_[1:]
        else:
            b0, slopes = 0, self.coef_
        rows = pd.DataFrame({'t': X.dot(slopes) + b0, 'side': 2 * y - 1})
        rows['distance'] = rows['side'] * rows['t'] / np.sqrt((slopes ** 2).sum())
        return rows['distance'].min()


def compare_regularization(models, X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
    scaler = StandardScaler()
    scaler.fit(X_train)
    X_train_scaled = scaler.transform(X_train)
    X_test_scaled = scaler.transform(X_test)

    results = {'accuracy': {}, 'report': {}}
    coefficients = pd.DataFrame(index=X.columns)
    for name in models:
        model = models[name]
        model.fit(X_train_scaled, y_train.to_numpy())
        y_pred = model.predict(X_test_scaled)
        results['accuracy'][name] = (y_test == y_pred).mean()
        results['report'][name] = metrics.classification_report(y_test, y_pred, output_dict=True)
        if hasattr(model, 'intercept_'):
            coefficients[name] = model.coef_[0]
        elif model.fit_intercept:
            coefficients[name] = model.coef_[1:]
        else:
            coefficients[name] = model.coef_
    results['zeros'] = (coefficients == 0).sum().to_dict()
    results['coefficients'] = coefficients

    plt.figure(figsize=(10, 5))
    for column in coefficients.columns:
        plt.plot(coefficients[column].abs().values, label=column)
    plt.xlabel('Feature number')
    plt.ylabel('Size of weight')
    plt.legend()
    plt.close()
    return results


class CustomSoftmaxRegression:

    def __init__(self, l_rate=0.1, n_epoch=100, C=None):
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.C = C

    def softmax(self, t):
        scores = pd.DataFrame(t)
        scores = scores.sub(scores.max(axis=1), axis=0)
        powers = np.exp(scores)
        return powers.div(powers.sum(axis=1), axis=0).to_numpy()

    def cross_entropy(self, proba, y):
        if len(y.shape) == 1:
            one_hot = np.zeros(proba.shape)
            for i, k in enumerate(y):
                one_hot[i, k] = 1
        else:
            one_hot = y
        per_row = pd.DataFrame(-one_hot * np.log(proba)).sum(axis=1)
        return per_row.mean()

    def fit(self, X, y):
        dummies = pd.get_dummies(pd.Series(y)).astype(float)
        self.classes_ = np.array(dummies.columns.tolist())
        features = pd.DataFrame(X)
        features.insert(0, 'bias', 1.0)
        M = features.to_numpy()
        if self.C is None:
            lam = 0
        else:
            lam = 1 / self.C
        B = np.zeros((len(self.classes_), M.shape[1]))
        for epoch in range(self.n_epoch):
            diff = self.softmax(M @ B.T) - dummies.to_numpy()
            G = diff.T @ M
            G[:, 1:] += lam * B[:, 1:]
            B = B - self.l_rate * G / len(M)
        self.coef_ = B

    def predict_proba(self, X):
        t = X @ self.coef_[:, 1:].T + self.coef_[:, 0]
        return self.softmax(t)

    def predict(self, X):
        proba = pd.DataFrame(self.predict_proba(X), columns=self.classes_)
        return np.array(proba.idxmax(axis=1).tolist())


class CustomOrdinalRegression:

    def class_probabilities(self, X, thresholds, coef):
        score = X.dot(coef)
        at_most = pd.DataFrame()
        for k, theta in enumerate(thresholds):
            at_most[k] = 1 / (1 + np.exp(score - theta))
        at_most[len(thresholds)] = 1.0
        exactly = at_most - at_most.shift(1, axis=1).fillna(0)
        return exactly.to_numpy()

    def fit(self, X, y):
        K = pd.Series(y).nunique()
        n_features = X.shape[1]

        def objective(params):
            cuts = np.sort(params[:K - 1])
            weights = params[K - 1:]
            probs = self.class_probabilities(X, cuts, weights)
            picked = pd.Series([probs[i, level] for i, level in enumerate(y)])
            return -np.log(picked.clip(lower=1e-12)).mean()

        guess = np.concatenate([np.arange(K - 1), np.zeros(n_features)])
        solution = optimize.minimize(objective, guess)
        self.thresholds_ = np.sort(solution.x[:K - 1])
        self.coef_ = solution.x[K - 1:]

    def predict_proba(self, X):
        return self.class_probabilities(X, self.thresholds_, self.coef_)

    def predict(self, X):
        return pd.DataFrame(self.predict_proba(X)).idxmax(axis=1).to_numpy()
