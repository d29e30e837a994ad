import time
import warnings
from math import exp

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

warnings.filterwarnings("ignore")
np.set_printoptions(precision=6, suppress=True)


def timed(func):
    def wrapper(*args, **kwargs):
        start = time.perf_counter()
        value = func(*args, **kwargs)
        print(f"[{func.__name__}] {time.perf_counter() - start:.2f}s")
        return value
    return wrapper


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.coef_ = np.empty(0)

    def sigmoid(self, t):
        return 1 / (1 + exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(np.dot(row, coef_[1:]) + coef_[0] if self.fit_intercept else np.dot(row, coef_))

    def train(self, X, y, method):
        self.n_rows, self.n_features = np.shape(X)
        rate = self.l_rate if method == "mse" else self.l_rate / self.n_rows
        X, y = np.array(X).tolist(), np.array(y).tolist()
        b, w = 0.0, [0.0] * self.n_features
        for _ in range(self.n_epoch):
            for i in range(self.n_rows):
                p = self.sigmoid(b + sum([u * v for u, v in zip(w, X[i])]))
                err = p - y[i]
                if method == "mse":
                    err *= p * (1 - p)
                w = [u - rate * err * v for u, v in zip(w, X[i])]
                if self.fit_intercept:
                    b -= rate * err
        self.coef_ = np.array([b] + w if self.fit_intercept else w)

    @timed
    def fit_mse(self, X_train, y_train):
        self.train(X_train, y_train, "mse")

    @timed
    def fit_log_loss(self, X_train, y_train):
        self.train(X_train, y_train, "log_loss")

    def predict(self, X_test, cut_off=0.5):
        return np.array([float(self.predict_proba(r, self.coef_) >= cut_off) for r in np.array(X_test)])


bunch = load_breast_cancer(as_frame=True)
X = bunch.data[["worst concave points", "worst perimeter", "worst radius"]]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X, bunch.target, train_size=0.8, random_state=43)

mine = CustomLogisticRegression(n_epoch=1000)
mine.fit_log_loss(X_train, y_train)
print({"coef_": mine.coef_, "accuracy": 1 - np.abs(mine.predict(X_test) - y_test).mean()})
print("for comparison, sklearn scores", LogisticRegression().fit(X_train, y_train).score(X_test, y_test))
