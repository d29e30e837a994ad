import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

COLUMNS = ["worst concave points", "worst perimeter"]
COEF = np.array([0.77001597, -2.12842434, -2.39305793])


class CustomLogisticRegression:
    """Vectorised logistic regression."""

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    @staticmethod
    def sigmoid(t):
        return 1.0 / (1.0 + np.exp(-t))

    def _design(self, X):
        if not self.fit_intercept:
            return X
        ones = np.ones((X.shape[0], 1))
        return np.hstack((X, ones))

    def predict_proba(self, row, coef_):
        return self.sigmoid(self._design(row) @ coef_)


cancer = load_breast_cancer(as_frame=True)
X = cancer.data[COLUMNS].to_numpy()
X = (X - X.mean(axis=0)) / X.std(axis=0)
X_train, X_test, y_train, y_test = train_test_split(X, cancer.target, train_size=0.8, random_state=43)
print(CustomLogisticRegression().predict_proba(X_test[:10], COEF))
