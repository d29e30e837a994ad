import math

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            return self.sigmoid(coef_[0] + row.dot(coef_[1:]))
        return self.sigmoid(row.dot(coef_))

    def add_ones(self, X):
        if self.fit_intercept:
            return np.column_stack([np.ones(len(X)), X])
        return X

    def fit_mse(self, X_train, y_train):
        rows = self.add_ones(X_train)
        n = len(rows)
        self.coef_ = np.zeros(rows.shape[1])
        for epoch in range(self.n_epoch):
            squares = []
            for row, y in zip(rows, y_train.tolist()):
                p = float(self.sigmoid(row.dot(self.coef_)))
                squares.append((p - y) ** 2 / n)
                self.coef_ -= self.l_rate * (p - y) * p * (1 - p) * row
            if epoch == 0:
                self.first_errors = squares
            if epoch == self.n_epoch - 1:
                self.last_errors = squares

    def fit_log_loss(self, X_train, y_train):
        rows = self.add_ones(X_train)
        n = len(rows)
        self.coef_ = np.zeros(rows.shape[1])
        history = []
        for epoch in range(self.n_epoch):
            losses = []
            for row, y in zip(rows, y_train.tolist()):
                p = float(self.sigmoid(row.dot(self.coef_)))
                losses.append(-(y * math.log(p) + (1 - y) * math.log(1 - p)) / n)
                self.coef_ -= self.l_rate * (p - y) / n * row
            history.append(losses)
        self.first_errors = history[0]
        self.last_errors = history[-1]

    def predict(self, X_test, cut_off=0.5):
        return (self.sigmoid(self.add_ones(X_test) @ self.coef_) >= cut_off).astype(int)


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[["worst concave points", "worst perimeter", "worst radius"]]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X.values, y.values, train_size=0.8, random_state=43)

mse_model = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
mse_model.fit_mse(X_train, y_train)
mse_pred = mse_model.predict(X_test)

log_model = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
log_model.fit_log_loss(X_train, y_train)
log_pred = log_model.predict(X_test)

sk_model = LogisticRegression()
sk_model.fit(X_train, y_train)
sk_pred = sk_model.predict(X_test)

print({
    "mse_accuracy": float(np.mean(mse_pred == y_test)),
    "logloss_accuracy": float(np.mean(log_pred == y_test)),
    "sklearn_accuracy": float(np.mean(sk_pred == y_test)),
    "mse_error_first": mse_model.first_errors,
    "mse_error_last": mse_model.last_errors,
    "logloss_error_first": log_model.first_errors,
    "logloss_error_last": log_model.last_errors,
})
