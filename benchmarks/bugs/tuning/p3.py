import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            return self.sigmoid(coef_[0] + row.dot(coef_[1:]))
        return self.sigmoid(row.dot(coef_))

    def add_ones(self, X):
        if self.fit_intercept:
            return np.insert(X, 0, 1.0, axis=1)
        return X

    def fit_mse(self, X_train, y_train):
        rows = self.add_ones(X_train)
        self.coef_ = np.zeros(rows.shape[1])
        for _ in range(self.n_epoch):
            for row, label in zip(rows, y_train.tolist()):
                p = self.sigmoid(row.dot(self.coef_))
                self.coef_ -= self.l_rate * (p - label) * p * (1 - p) * row

    def fit_log_loss(self, X_train, y_train):
        rows = self.add_ones(X_train)
        n = len(rows)
        self.coef_ = np.zeros(rows.shape[1])
        for _ in range(self.n_epoch):
            for row, label in zip(rows, y_train.tolist()):
                p = self.sigmoid(row.dot(self.coef_))
                self.coef_ -= self.l_rate * (p - label) / n * row

    def predict(self, X_test, cut_off=0.5):
        return (self.sigmoid(self.add_ones(X_test) @ self.coef_) >= cut_off).astype(int)


def standardize(column):
    return (column - column.mean()) / column.std()


def main():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]].copy()
    for name in X.columns:
        X[name] = standardize(X[name])
    X_train, X_test, y_train, y_test = train_test_split(
        X.values, y.values, train_size=0.8, random_state=43
    )
    model = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
    model.fit_log_loss(X_train, y_train)
    accuracy = accuracy_score(y_test, model.predict(X_test))
    print({"coef_": model.coef_.tolist(), "accuracy": float(accuracy)})


if __name__ == "__main__":
    main()
