import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale


class CustomLogisticRegression(ClassifierMixin, BaseEstimator):
    """Binary logistic regression with a scikit-learn flavoured API."""

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return (1 + np.tanh(t / 2)) / 2

    def predict_proba(self, row, coef_):
        """row: (n_samples, n_features) -> (n_samples,)"""
        design = np.asarray(row, dtype=float)
        if self.fit_intercept:
            design = np.insert(design, 0, 1.0, axis=1)
        return self.sigmoid(np.einsum("ij,j->i", design, coef_))


if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = scale(X[["worst concave points", "worst perimeter"]])
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=43)
    proba = CustomLogisticRegression().predict_proba(X_test, [0.77001597, -2.12842434, -2.39305793])
    print(repr(proba[:10]))
assert np.isclose(CustomLogisticRegression().sigmoid(0.3), expit(0.3))
