import math

from vec import add_scaled, dot


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def _inputs(self, row):
        values = [float(v) for v in row]
        return [1.0] + values if self.fit_intercept else values

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(dot(self._inputs(row), coef_))

    def fit_mse(self, X_train, y_train):
        data = [(self._inputs(r), int(y)) for r, y in zip(X_train, y_train)]
        self.coef_ = [0.0] * len(data[0][0])
        for _ in range(self.n_epoch):
            for x, y in data:
                p = self.sigmoid(dot(x, self.coef_))
                self.coef_ = add_scaled(self.coef_, x, -self.l_rate * (p - y) * p * (1 - p))

    def predict(self, X_test, cut_off=0.5):
        return [int(self.predict_proba(r, self.coef_) >= cut_off) for r in X_test]
