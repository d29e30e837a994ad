import abc
import logging
import sys
from pprint import pprint

import numpy as np
import sklearn.datasets
import sklearn.model_selection

log = logging.getLogger(__name__)


class LinearModel(abc.ABC):
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        if l_rate <= 0:
            raise ValueError("l_rate must be positive")
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def decision(self, row, coef_):
        row, coef_ = np.asarray(row), np.asarray(coef_)
        if not self.fit_intercept:
            return row @ coef_
        return coef_[0] + row @ coef_[1:]

    @abc.abstractmethod
    def predict_proba(self, row, coef_):
        ...


class CustomLogisticRegression(LinearModel):
    def sigmoid(self, t):
        return 0.5 * (1 + np.tanh(t / 2))

    def predict_proba(self, row, coef_):
        return self.sigmoid(self.decision(row, coef_))


def main():
    logging.basicConfig(level=logging.INFO)
    X, y = sklearn.datasets.load_breast_cancer(return_X_y=True, as_frame=True)
    X = X.filter(items=["worst concave points", "worst perimeter"])
    X = X.sub(X.mean()).div(X.std(ddof=0))
    train, test = sklearn.model_selection.train_test_split(X, train_size=0.8, random_state=43)
    log.info("%d training rows, %d test rows", len(train), len(test))
    pprint(CustomLogisticRegression().predict_proba(test[:10], [0.77001597, -2.12842434, -2.39305793]).tolist())
    return 0


if __name__ == "__main__":
    sys.exit(main())
