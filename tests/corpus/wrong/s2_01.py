import math

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([x * b for x, b in zip(row, coef_)]))

    def matrix(self, X):
        X = np.c_[np.ones(len(X)), X]
        return X.tolist()

    def fit_mse(self, X_train, y_train):
        rows = self.matrix(X_train)
        self.coef_ = [0.0] * len(rows[0])
        for _ in range(self.n_epoch):
            for row, y in zip(rows, y_train):
                y_hat = self.predict_proba(row, self.coef_)
                d = self.l_rate * (y_hat - y) * y_hat * (1 - y_hat)
                self.coef_ = [b - d * x for b, x in zip(self.coef_, row)]

    def predict(self, X_test, cut_off=0.5):
        return np.array([int(self.predict_proba(r, self.coef_) >= cut_off) for r in self.matrix(X_test)])


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[['worst concave points', 'worst perimeter', 'worst radius']]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
lr = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
lr.fit_mse(X_train, y_train)
print({'coef_': lr.coef_, 'accuracy': accuracy_score(y_test, lr.predict(X_test))})
