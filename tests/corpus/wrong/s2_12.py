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
        self.coef_ = [0.0] * (len(X_train[0]) + int(self.fit_intercept))  # initialized weights
        self.errors = {}
        for epoch in range(self.n_epoch):
            errs = []
            self.coef_ = [0.0] * len(self.coef_)
            for i, row in enumerate(X_train):
                y_hat = self.predict_proba(row, self.coef_)
                step = self.l_rate * (y_hat - y_train[i]) * y_hat * (1 - y_hat)
                xs = [1] + row if self.fit_intercept else row
                self.coef_ = [c - step * x for c, x in zip(self.coef_, xs)]
                if epoch in (0, 999):
                    errs.append((y_hat - y_train[i]) ** 2 / N)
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
model = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
model.fit_mse(X_train, y_train)
acc = accuracy_score(y_test, model.predict(X_test))
print({'coef_': list(model.coef_), 'accuracy': acc})
