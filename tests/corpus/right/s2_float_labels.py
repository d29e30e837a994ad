import math
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

history = []


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        t = coef_[0] if self.fit_intercept else 0.0
        for k in range(1, len(row) + 1):
            t += row[-k] * coef_[-k]
        return self.sigmoid(t)

    def fit_mse(self, X_train, y_train):
        rows, ys = X_train.tolist(), y_train.tolist()
        shift = 1 if self.fit_intercept else 0
        b = [0.0] * (X_train.shape[1] + shift)
        for _ in range(self.n_epoch):
            seen = []
            for row, y in zip(rows, ys):
                p = self.predict_proba(row, b)
                seen.append(p)
                grad = (p - y) * p * (1 - p)
                if shift:
                    b[0] -= self.l_rate * grad
                for k, x in enumerate(row, shift):
                    b[k] -= self.l_rate * grad * x
            residuals = y_train.copy()
            residuals -= seen
            history.append(np.mean(residuals ** 2))
        self.coef_ = np.array(b)

    def predict(self, X_test, cut_off=0.5):
        labels = np.zeros(len(X_test))
        for i, row in enumerate(X_test):
            labels[i] = self.predict_proba(row, self.coef_) >= cut_off
        return labels


table = load_breast_cancer(as_frame=True).frame[['worst concave points', 'worst perimeter', 'worst radius', 'target']].to_numpy()
X, y = table[:, :-1], table[:, -1]
X = (X - X.mean(0)) / X.std(0, ddof=1)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
m = CustomLogisticRegression(n_epoch=1000)
m.fit_mse(X_train, y_train)
print('Result:', {'coef_': m.coef_, 'accuracy': sum(m.predict(X_test) == y_test) / len(y_test)})
print('MSE went from', history[0], 'to', history[-1])
