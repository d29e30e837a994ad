import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    """Logistic regression trained by gradient descent."""

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def _pad(self, X):
        X = np.atleast_2d(X)
        return np.hstack([np.ones((len(X), 1)), X]) if self.fit_intercept else X

    def predict_proba(self, row, coef_):
        return self.sigmoid(self._pad(row) @ coef_)

    def fit_mse(self, X_train, y_train):
        A, y = self._pad(X_train), np.asarray(y_train)
        self.coef_ = np.zeros(A.shape[1])
        for _ in range(self.n_epoch):
            p = self.sigmoid(A @ self.coef_)
            self.coef_ -= self.l_rate * A.T @ ((p - y) * p * (1 - p))

    def predict(self, X_test, cut_off=0.5):
        return (self.predict_proba(X_test, self.coef_) >= cut_off).astype(int)


def main():
    cancer = load_breast_cancer(as_frame=True)
    X = cancer.data[["worst concave points", "worst perimeter", "worst radius"]]
    X = (X - X.mean()) / X.std()
    X_train, X_test, y_train, y_test = train_test_split(X, cancer.target, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=1000)
    model.fit_mse(X_train, y_train)
    print({"coef_": model.coef_.tolist(), "accuracy": float(np.mean(model.predict(X_test) == y_test))})


if __name__ == "__main__":
    main()
