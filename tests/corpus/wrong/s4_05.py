from math import exp, log

import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score as acc
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept, self.l_rate, self.n_epoch = fit_intercept, l_rate, n_epoch

    def sigmoid(self, t):
        return 1 / (1 + exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([x * c for x, c in zip(row, coef_)]))

    def table(self, X):
        X = pd.DataFrame(X).copy()
        if self.fit_intercept:
            X.insert(0, 'one', 1.0)
        return X.values.tolist()

    def fit_any(self, X, y, squared):
        rows, size = self.table(X), len(X)
        self.coef_ = [0] * len(rows[0])
        self.error_first = self.error_last = []
        for epoch in range(self.n_epoch):
            for row, label in zip(rows, y):
                p = self.predict_proba(row, self.coef_)
                error = (p - label) ** 2 if squared else -log(p if label else 1 - p)
                if epoch == 0:
                    self.error_first.append(error / size)
                elif epoch == self.n_epoch - 1:
                    self.error_last.append(error / size)
                k = self.l_rate * (p - label) * (p * (1 - p) if squared else 1 / size)
                self.coef_ = [c - k * x for c, x in zip(self.coef_, row)]

    def fit_mse(self, X_train, y_train):
        self.fit_any(X_train, y_train, squared=True)

    def fit_log_loss(self, X_train, y_train):
        self.fit_any(X_train, y_train, squared=False)

    def predict(self, X_test, cut_off=0.5):
        return pd.Series([self.predict_proba(r, self.coef_) for r in self.table(X_test)]).ge(cut_off).astype(int)


df = load_breast_cancer(as_frame=True).frame
X = df[['worst concave points', 'worst perimeter', 'worst radius']].apply(lambda s: (s - s.mean()) / s.std())
X_train, X_test, y_train, y_test = train_test_split(X, df.target, train_size=0.8, random_state=43)

by_mse, by_log = CustomLogisticRegression(n_epoch=1000), CustomLogisticRegression(n_epoch=1000)
by_mse.fit_mse(X_train, y_train)
by_log.fit_log_loss(X_train, y_train)
print({'mse_accuracy': acc(y_test, by_mse.predict(X_test)),
       'logloss_accuracy': acc(y_test, by_log.predict(X_test)),
       'sklearn_accuracy': acc(y_test, LogisticRegression().fit(X_train, y_train).predict(X_test)),
       'mse_error_first': by_mse.error_first,
       'mse_error_last': by_mse.error_last,
       'logloss_error_first': by_log.error_first,
       'logloss_error_last': by_log.error_last})
