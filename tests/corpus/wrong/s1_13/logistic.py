import numpy as np

import prep


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        terms = np.array(coef_, dtype=float)
        terms[1 if self.fit_intercept else 0:] *= row
        return self.sigmoid(terms.sum())


if __name__ == "__main__":
    model = CustomLogisticRegression()
    print([model.predict_proba(row, [0.77001597, -2.12842434, -2.39305793]).item() for row in prep.X_test[:10]])
