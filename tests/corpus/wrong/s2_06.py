from math import exp
from operator import mul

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
        return self.sigmoid(sum(map(mul, row, coef_)))

    def partial(self, row, y, j):
        p = self.predict_proba(row, self.coef_)
        return (p - y) * p * (1 - p) * row[j]

    def fit_mse(self, X_train, y_train):
        rows = as_rows(X_train, self.fit_intercept)
        self.coef_ = [0.0 for _ in rows[0]]
        for _ in range(self.n_epoch):
            for row, y in zip(rows, y_train.tolist()):
                for j in range(len(row)):
                    self.coef_[j] -= self.l_rate * self.partial(row, y, j)

    def predict(self, X_test, cut_off=0.5):
        return [1 if self.predict_proba(r, self.coef_) >= cut_off else 0 for r in as_rows(X_test, self.fit_intercept)]


def as_rows(X, ones):
    return [[1.0] + r if ones else r for r in X.tolist()]


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[["worst concave points", "worst perimeter", "worst radius"]]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X.values, y.values, train_size=0.8, random_state=43)
reg = CustomLogisticRegression(n_epoch=1000)
reg.fit_mse(X_train, y_train)
print({"coef_": reg.coef_, "accuracy": accuracy_score(y_test, reg.predict(X_test))})
