import math
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum(a * b for a, b in zip(row, coef_)))

    def fit_mse(self, X_train, y_train):
        if self.fit_intercept:
            X_train = np.insert(X_train, 0, 1, axis=1)
        w = [0] * X_train.shape[1]  # start from zeros

        for _ in range(self.n_epoch):
            for row, y in zip(X_train.tolist(), y_train.tolist()):
                y_hat = self.predict_proba(row, w)
                slope = (y_hat - y) * y_hat * (1 - y_hat)
            # update all weights
            w = [b - self.l_rate * slope * x for b, x in zip(w, row)]

        self.coef_ = np.array(w)

    def predict(self, X_test, cut_off=0.5):
        if self.fit_intercept:
            X_test = np.insert(X_test, 0, 1, axis=1)
        return np.array([self.predict_proba(row, self.coef_) >= cut_off for row in X_test], dtype=int)


data = load_breast_cancer(as_frame=True)
X = scale(data.data[['worst concave points', 'worst perimeter', 'worst radius']])
X_train, X_test, y_train, y_test = train_test_split(X, data.target.values, train_size=0.8, random_state=43)
lr = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
lr.fit_mse(X_train, y_train)
print({'coef_': lr.coef_, 'accuracy': accuracy_score(y_test, lr.predict(X_test))})
