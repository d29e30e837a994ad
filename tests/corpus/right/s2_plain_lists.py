import math
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.coef_ = []

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            row = [1] + list(row)
        t = 0
        for i in range(len(row)):
            t += row[i] * coef_[i]
        return self.sigmoid(t)

    def fit_mse(self, X_train, y_train):
        n = len(X_train[0])
        if self.fit_intercept:
            n += 1
        self.coef_ = [0] * n
        for epoch in range(self.n_epoch):
            for i in range(len(X_train)):
                row = list(X_train[i])
                y_hat = self.predict_proba(row, self.coef_)
                delta = self.l_rate * (y_hat - y_train[i]) * y_hat * (1 - y_hat)
                if self.fit_intercept:
                    row = [1] + row
                for j in range(n):
                    self.coef_[j] = self.coef_[j] - delta * row[j]

    def predict(self, X_test, cut_off=0.5):
        predictions = []
        for row in X_test:
            if self.predict_proba(row, self.coef_) < cut_off:
                predictions.append(0)
            else:
                predictions.append(1)
        return predictions


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[['worst concave points', 'worst perimeter', 'worst radius']]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X.values.tolist(), y.tolist(), train_size=0.8, random_state=43)
lr = CustomLogisticRegression(True, 0.01, 1000)
lr.fit_mse(X_train, y_train)
right = 0
for guess, truth in zip(lr.predict(X_test), y_test):
    if guess == truth:
        right += 1
print({'coef_': lr.coef_, 'accuracy': right / len(y_test)})
