import numpy as np
from sklearn.datasets import load_breast_cancer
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
            t = coef_[0] + np.dot(row, coef_[1:])
        else:
            t = np.dot(row, coef_)
        return self.sigmoid(t)

    def fit_mse(self, X_train, y_train):
        shift = 1 if self.fit_intercept else 0
        self.coef_ = np.zeros(X_train.shape[1] + shift)
        for epoch in range(self.n_epoch):
            for i, row in enumerate(X_train):
                p = self.predict_proba(row, self.coef_)
                step = self.l_rate * (p - y_train[i]) * p * (1 - p)
                if self.fit_intercept:
                    self.coef_[0] -= step
                for j in range(len(row)):
                    self.coef_[j + shift] -= step * row[j]

    def predict(self, X_test, cut_off=0.5):
        classes = []
        for row in X_test:
            p = self.predict_proba(row, self.coef_)
            if p >= cut_off:
                classes.append(1)
            else:
                classes.append(0)
        return classes


if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X = (X - X.mean()) / X.std()
    X_train, X_test, y_train, y_test = train_test_split(X.to_numpy(), y.to_numpy(), train_size=0.8, random_state=43)
    model = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
    model.fit_mse(X_train, y_train)
    predicted = model.predict(X_test)
    correct = 0
    for i in range(len(y_test)):
        if predicted[i] == y_test[i]:
            correct += 1
    print({"coef_": model.coef_.tolist(), "accuracy": correct / len(y_test)})
