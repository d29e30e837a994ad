import time
from math import exp

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + exp(-t))

    def predict_proba(self, row, coef_):
        t = 0
        for x, c in zip(row, coef_):
            t += x * c
        return self.sigmoid(t)

    def rows(self, df):
        start = [1.0] if self.fit_intercept else []
        return [start + r for r in df.values.tolist()]

    def fit_mse(self, X_train, y_train):
        rows = self.rows(X_train)
        labels = y_train.flatten().tolist()
        self.coef_ = [0.0] * len(rows[0])
        for epoch in range(1, self.n_epoch + 1):
            for i, row in enumerate(rows):
                p = self.predict_proba(row, self.coef_)
                k = self.l_rate * (p - labels[i]) * p * (1 - p)
                for j, x in enumerate(row):
                    self.coef_[j] -= k * x
            print(f'epoch {epoch}/{self.n_epoch}', self.coef_)

    def predict(self, X_test, cut_off=0.5):
        return np.array([1 if self.predict_proba(r, self.coef_) >= cut_off else 0 for r in self.rows(X_test)])


t0 = time.time()
cancer = load_breast_cancer()
X = pd.DataFrame(cancer.data, columns=cancer.feature_names)[['worst concave points', 'worst perimeter', 'worst radius']]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X, cancer.target, train_size=0.8, random_state=43)
model = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
model.fit_mse(X_train, y_train)
print(f"{{'coef_': {model.coef_}, 'accuracy': {accuracy_score(y_test, model.predict(X_test))}}}")
print('took %.1f s' % (time.time() - t0))
