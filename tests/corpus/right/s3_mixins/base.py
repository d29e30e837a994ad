import math


class Predictor:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([x * w for x, w in zip(row, coef_)]))

    def design(self, X):
        return [[1.0] * self.fit_intercept + row for row in X.tolist()]

    def visits(self, X, y):
        """Reset the weights, then yield (row, label, p) for each row of each epoch."""
        rows = self.design(X)
        self.coef_ = [0.0] * len(rows[0])
        for _ in range(self.n_epoch):
            for row, label in zip(rows, y.tolist()):
                yield row, label, self.predict_proba(row, self.coef_)

    def nudge(self, row, amount):
        self.coef_ = [w - self.l_rate * amount * x for w, x in zip(self.coef_, row)]

    def predict(self, X_test, cut_off=0.5):
        return [self.predict_proba(row, self.coef_) >= cut_off for row in self.design(X_test)]
