from operator import mul

from .activations import logistic


class CustomLogisticRegression:
    sigmoid = staticmethod(logistic)

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def predict_proba(self, row, coef_):
        inputs = [1] * self.fit_intercept + list(row)
        return self.sigmoid(sum(map(mul, inputs, coef_)))
