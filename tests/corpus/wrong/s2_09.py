import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + 2.718281828459045 ** -t)

    def predict_proba(self, row, coef_):
        inputs = [1] + list(row) if self.fit_intercept else row
        return self.sigmoid(sum([i * c for i, c in zip(inputs, coef_)]))

    def fit_mse(self, X_train, y_train):
        size = X_train.shape[1] + 1 if self.fit_intercept else X_train.shape[1]
        self.coef_ = np.full(size, 0)
        for _ in range(self.n_epoch):
            for row, y in zip(X_train.tolist(), y_train.tolist()):
                old = self.coef_.tolist()
                p = self.predict_proba(row, old)
                inputs = [1] + row if self.fit_intercept else row
                for j in range(size):
                    self.coef_[j] = old[j] - self.l_rate * (p - y) * p * (1 - p) * inputs[j]

    def predict(self, X_test, cut_off=0.5):
        return np.array([self.predict_proba(r, self.coef_) >= cut_off for r in X_test]) * 1


def solve():
    cancer = load_breast_cancer()
    X = np.column_stack([cancer.data[:, 27], cancer.data[:, 22], cancer.data[:, 20]])
    X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    X_train, X_test, y_train, y_test = train_test_split(X, cancer.target, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=1000)
    model.fit_mse(X_train, y_train)
    return {"coef_": model.coef_, "accuracy": (model.predict(X_test) == y_test).mean()}


print(solve())
