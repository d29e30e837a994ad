from math import exp

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    @staticmethod
    def sigmoid(t):
        return 1.0 / (1.0 + exp(-t))

    def predict_proba(self, row, coef_):
        yhat = coef_[0] if self.fit_intercept else 0.0
        for i in range(len(row)):
            yhat += coef_[i + 1] * row[i]
        return self.sigmoid(yhat)

    def fit_mse(self, X_train, y_train):
        coef = [0.0 for _ in range(X_train.shape[1] + 1)]
        for row, target in list(zip(X_train.tolist(), y_train.tolist())) * self.n_epoch:
            yhat = self.predict_proba(row, coef)
            change = self.l_rate * (target - yhat) * yhat * (1.0 - yhat)
            if self.fit_intercept:
                coef[0] += change
            for i, x in enumerate(row):
                coef[i + 1] += change * x
        self.coef_ = coef

    def predict(self, X_test, cut_off=0.5):
        return np.array([self.predict_proba(r, self.coef_) for r in X_test]) >= cut_off


data = load_breast_cancer()
X = StandardScaler().fit_transform(data.data)[:, [27, 22, 20]]
X_train, X_test, y_train, y_test = train_test_split(X, data.target, train_size=0.8, random_state=43)
clf = CustomLogisticRegression(n_epoch=1000)
clf.fit_mse(X_train, y_train)
acc = (clf.predict(X_test) == y_test).mean()
print({'coef_': [round(c, 5) for c in clf.coef_], 'accuracy': round(acc, 2)})
