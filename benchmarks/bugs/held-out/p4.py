import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression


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

    def update(self, row, step):
        if self.fit_intercept:
            self.coef_[0] -= step
            self.coef_[1:] -= step * row
        else:
            self.coef_ -= step * row

    def fit_mse(self, X_train, y_train):
        n = len(X_train)
        self.coef_ = np.zeros(X_train.shape[1] + int(self.fit_intercept))
        self.first = []
        self.last = []
        for epoch in range(self.n_epoch):
            for row, y in zip(X_train, y_train):
                p = self.predict_proba(row, self.coef_)
                self.update(row, self.l_rate * (p - y) * p * (1 - p))
                error = float((p - y) ** 2 / n)
                if epoch == 0:
                    self.first.append(error)
                if epoch == self.n_epoch - 1:
                    self.last.append(error)

    def fit_log_loss(self, X_train, y_train):
        n = len(X_train)
        self.coef_ = np.zeros(X_train.shape[1] + int(self.fit_intercept))
        for epoch in range(self.n_epoch):
            errors = []
            for row, y in zip(X_train, y_train):
                p = self.predict_proba(row, self.coef_)
                self.update(row, self.l_rate * (p - y) / n)
                if epoch in (0, self.n_epoch - 1):
                    loss = -(y * np.log(p) + (1 - y) * np.log(1 - p))
                    errors.append(float(loss / n))
            if epoch == 0:
                self.first = errors
        self.last = errors

    def predict(self, X_test, cut_off=0.5):
        return np.array([int(self.predict_proba(row, self.coef_) >= cut_off) for row in X_test])


if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X = (X - X.mean()) / X.std()
    X_train, X_test, y_train, y_test = train_test_split(X.to_numpy(), y.to_numpy(), train_size=0.8, random_state=43)

    mse_model = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
    mse_model.fit_mse(X_train, y_train)
    log_model = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
    log_model.fit_log_loss(X_train, y_train)
    library = LogisticRegression()
    library.fit(X_train, y_train)

    result = {}
    result["mse_accuracy"] = float(np.mean(mse_model.predict(X_test) == y_test))
    result["logloss_accuracy"] = float(np.mean(log_model.predict(X_test) == y_test))
    result["sklearn_accuracy"] = float(np.mean(library.predict(X_test) == y_test))
    result["mse_error_first"] = mse_model.first
    result["mse_error_last"] = mse_model.last
    result["logloss_error_first"] = log_model.first
    result["logloss_error_last"] = log_model.last
    print(result)
