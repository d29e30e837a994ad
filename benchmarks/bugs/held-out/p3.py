import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            t = coef_[0] + np.dot(row, coef_[1:])
        else:
            t = np.dot(row, coef_)
        return self.sigmoid(t)

    def prepare(self, X):
        if self.fit_intercept:
            X = np.hstack([np.ones((len(X), 1)), X])
        return X

    def fit_mse(self, X_train, y_train):
        X = self.prepare(X_train)
        self.coef_ = np.zeros(X.shape[1])
        for _ in range(self.n_epoch):
            for x, y in zip(X, y_train):
                p = self.sigmoid(x @ self.coef_)
                self.coef_ -= self.l_rate * (p - y) * p * (1 - p) * x

    def fit_log_loss(self, X_train, y_train):
        rows = self.prepare(X_train)
        n_rows, n_cols = rows.shape
        self.coef_ = np.zeros(n_cols)
        for epoch in range(self.n_epoch):
            for i in range(n_rows):
                p = self.sigmoid(rows[i] @ self.coef_)
                gradient = (p - y_train[i]) * rows[i] / n_rows
                self.coef_ = self.coef_ - self.l_rate * gradient

    def predict(self, X_test, cut_off=0.5):
        proba = self.sigmoid(self.prepare(X_test) @ self.coef_)
        return np.where(proba >= cut_off, 1, 0)


def main():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X = (X - X.mean()) / X.std()
    X_train, X_test, y_train, y_test = train_test_split(X.to_numpy(), y.to_numpy(), train_size=0.8, random_state=43)
    model = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
    model.fit_log_loss(X_train, y_train)
    accuracy = accuracy_score(y_test, model.predict(X_test))
    print({"coef_": model.coef_.tolist(), "accuracy": float(accuracy)})


if __name__ == "__main__":
    main()
