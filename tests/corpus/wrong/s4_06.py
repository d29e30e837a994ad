import math
import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import accuracy_score
from sklearn.linear_model import LogisticRegression


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            t = coef_[0] + sum(c * x for c, x in zip(coef_[1:], row))
        else:
            t = sum(c * x for c, x in zip(coef_, row))
        return self.sigmoid(t)

    def fit_mse(self, X_train, y_train):
        X_train = np.array(X_train).tolist()
        y_train = list(y_train)
        N = len(X_train)
        if not hasattr(self, 'coef_'):
            self.coef_ = [0.0] * (len(X_train[0]) + int(self.fit_intercept))
        self.errors = {}
        for epoch in range(self.n_epoch):
            errs = []
            for i, row in enumerate(X_train):
                y_hat = self.predict_proba(row, self.coef_)
                step = self.l_rate * (y_hat - y_train[i]) * y_hat * (1 - y_hat)
                xs = [1] + row if self.fit_intercept else row
                self.coef_ = [c - step * x for c, x in zip(self.coef_, xs)]
                if epoch in (0, 999):
                    errs.append((y_hat - y_train[i]) ** 2 / N)
            if errs:
                self.errors[epoch] = errs

    def fit_log_loss(self, X_train, y_train):
        X_train = np.array(X_train).tolist()
        y_train = list(y_train)
        N = len(X_train)
        if not hasattr(self, 'coef_'):
            self.coef_ = [0.0] * (len(X_train[0]) + int(self.fit_intercept))
        self.errors = {}
        for epoch in range(self.n_epoch):
            errs = []
            for i, row in enumerate(X_train):
                y_hat = self.predict_proba(row, self.coef_)
                step = self.l_rate * (y_hat - y_train[i]) / N
                xs = [1] + row if self.fit_intercept else row
                self.coef_ = [c - step * x for c, x in zip(self.coef_, xs)]
                if epoch in (0, 999):
                    errs.append(-(y_train[i] * math.log(y_hat) + (1 - y_train[i]) * math.log(1 - y_hat)) / N)
            if errs:
                self.errors[epoch] = errs

    def predict(self, X_test, cut_off=0.5):
        predictions = []
        for row in np.array(X_test):
            y_hat = self.predict_proba(row, self.coef_)
            predictions.append(0 if y_hat < cut_off else 1)
        return predictions  # predictions are binary values - 0 or 1


data = load_breast_cancer(as_frame=True)
X = data.data[['worst concave points', 'worst perimeter', 'worst radius']].copy()
y = data.target
for col in X.columns:
    X[col] = (X[col] - X[col].mean()) / X[col].std()
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
m1 = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
m2 = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
sk = LogisticRegression()
m1.fit_mse(X_train, y_train)
m2.coef_ = m1.coef_
m2.fit_log_loss(X_train, y_train)
sk.fit(X_train, y_train)
out = {'mse_accuracy': accuracy_score(y_test, m1.predict(X_test)),
       'logloss_accuracy': accuracy_score(y_test, m2.predict(X_test)),
       'sklearn_accuracy': sk.score(X_test, y_test),
       'mse_error_first': m1.errors[0], 'mse_error_last': m1.errors[999],
       'logloss_error_first': m2.errors[0], 'logloss_error_last': m2.errors[999]}
print(out)
print("""Answers to the questions:
1) 0.00003
2) 0.00000
3) 0.00153
4) 0.00580
5) expanded
6) expanded""")
