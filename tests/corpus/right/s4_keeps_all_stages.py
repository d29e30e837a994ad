import math

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression as SkLogReg
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    @staticmethod
    def sigmoid(t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            row = [1.0, *row]
        return self.sigmoid(sum([r * c for r, c in zip(row, coef_)]))

    def __fit(self, X, y, loss):
        rows, labels = X.to_numpy().tolist(), y.tolist()
        self.coef_ = [0.0] * (X.columns.size + self.fit_intercept)
        log = []
        for _ in range(self.n_epoch):
            for row, label in zip(rows, labels):
                p = self.predict_proba(row, self.coef_)
                log.append(p)
                d = self.l_rate * (p - label) * (p * (1 - p) if loss == 'mse' else 1 / len(rows))
                self.coef_ = [c - d * r for c, r in zip(self.coef_, [1.0] * self.fit_intercept + row)]
        return np.reshape(log, (self.n_epoch, len(rows)))

    def fit_mse(self, X_train, y_train):
        self.errors = (self.__fit(X_train, y_train, 'mse') - y_train.values) ** 2 / len(y_train)

    def fit_log_loss(self, X_train, y_train):
        p, y = self.__fit(X_train, y_train, 'log'), y_train.values
        self.errors = (-y * np.log(p) - (1 - y) * np.log1p(-p)) / len(y)

    def predict(self, X_test, cut_off=0.5):
        return X_test.apply(lambda r: int(self.predict_proba(r, self.coef_) >= cut_off), axis=1)


raw = load_breast_cancer()
df = pd.DataFrame(raw.data, columns=raw.feature_names)[['worst concave points', 'worst perimeter', 'worst radius']]
df = (df - df.mean()) / df.std()
X_train, X_test, y_train, y_test = train_test_split(df, pd.Series(raw.target), train_size=0.8, random_state=43)

print('--- Stage 1 ---')
print([CustomLogisticRegression().predict_proba(r[:2], [0.77001597, -2.12842434, -2.39305793]) for r in X_test.values[:10]])

print('--- Stage 2 ---')
m2 = CustomLogisticRegression(n_epoch=1000)
m2.fit_mse(X_train, y_train)
acc2 = accuracy_score(y_test, m2.predict(X_test))
print({'coef_': m2.coef_, 'accuracy': acc2})

print('--- Stage 3 ---')
m3 = CustomLogisticRegression(n_epoch=1000)
m3.fit_log_loss(X_train, y_train)
acc3 = accuracy_score(y_test, m3.predict(X_test))
print({'coef_': m3.coef_, 'accuracy': acc3})

print('--- Stage 4 ---')
print({'mse_accuracy': acc2, 'logloss_accuracy': acc3,
       'sklearn_accuracy': SkLogReg().fit(X_train, y_train).score(X_test, y_test),
       'mse_error_first': list(m2.errors[0]), 'mse_error_last': list(m2.errors[-1]),
       'logloss_error_first': list(m3.errors[0]), 'logloss_error_last': list(m3.errors[-1])})
input('Done. Press Enter...')
