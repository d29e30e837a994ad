import math
import statistics as st

from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def with_one(self, row):
        return [1] + list(row) if self.fit_intercept else list(row)

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([a * b for a, b in zip(self.with_one(row), coef_)]))

    def fit_mse(self, X_train, y_train):
        self.coef_ = [0] * len(self.with_one(X_train[0]))
        for epoch in range(self.n_epoch):
            for i in range(len(X_train)):
                p = self.predict_proba(X_train[i], self.coef_)
                k = self.l_rate * (p - y_train[i]) * p * (1 - p)
                self.coef_ = [b - k * x for b, x in zip(self.coef_, self.with_one(X_train[i]))]

    def fit_log_loss(self, X_train, y_train):
        N = len(X_train)
        self.coef_ = [0] * len(self.with_one(X_train[0]))
        for epoch in range(self.n_epoch):
            for i in range(0, N - 1):
                p = self.predict_proba(X_train[i], self.coef_)
                k = self.l_rate * (p - y_train[i]) / N
                self.coef_ = [b - k * x for b, x in zip(self.coef_, self.with_one(X_train[i]))]

    def predict(self, X_test, cut_off=0.5):
        return [1 if self.predict_proba(r, self.coef_) >= cut_off else 0 for r in X_test]


def standardize(values):
    mean, sd = st.mean(values), st.pstdev(values)
    return [(v - mean) / sd for v in values]


cancer = load_breast_cancer()
columns = dict(zip(cancer.feature_names, cancer.data.T.tolist()))
X = list(zip(*[standardize(columns[c]) for c in ("worst concave points", "worst perimeter", "worst radius")]))
X_train, X_test, y_train, y_test = train_test_split(X, cancer.target.tolist(), train_size=0.8, random_state=43)
model = CustomLogisticRegression(n_epoch=1000)
model.fit_log_loss(X_train, y_train)
print({"coef_": model.coef_, "accuracy": st.mean(int(a == b) for a, b in zip(model.predict(X_test), y_test))})
