"""Stage 1 - probabilities from given weights."""
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


class CustomLogisticRegression:
    def __init__(self, fit_intercept: bool = True, l_rate: float = 0.01, n_epoch: int = 100) -> None:
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return np.exp(-np.logaddexp(0, -t))

    def predict_proba(self, row, coef_):
        offset = int(self.fit_intercept)
        return self.sigmoid(np.dot(row, coef_[offset:]) + sum(coef_[:offset]))


def prepare():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter"]]
    X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
    scaler = StandardScaler().fit(X_train)
    return scaler.transform(X_train), scaler.transform(X_test), y_train, y_test


def main():
    _, X_test, _, _ = prepare()
    model = CustomLogisticRegression()
    print(model.predict_proba(X_test[:10], [0.77001597, -2.12842434, -2.39305793]).round(5).tolist())


main()
