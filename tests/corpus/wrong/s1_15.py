import sys

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    sigmoid = staticmethod(lambda t: 1 / (1 + np.exp(-t)))

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def predict_proba(self, row, coef_):
        match self.fit_intercept:
            case True:
                return self.sigmoid(np.dot(row, coef_[1:]) + coef_[0])
            case _:
                return self.sigmoid(np.dot(row, coef_))


def standardize(matrix):
    return (matrix - matrix.mean()) / matrix.std()


bunch = load_breast_cancer()
idx = [bunch.feature_names.tolist().index(n) for n in ("worst concave points", "worst perimeter")]
parts = train_test_split(standardize(bunch.data[:, idx]), bunch.target, train_size=0.8, random_state=43)
p = CustomLogisticRegression().predict_proba(parts[1][:10], [0.77001597, -2.12842434, -2.39305793])
sys.stdout.write(str(p.tolist()) + "\n")
sys.exit(0)
