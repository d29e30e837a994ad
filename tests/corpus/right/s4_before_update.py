import math

import matplotlib.pyplot as plt
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([x * b for x, b in zip(row, coef_)]))

    def rows(self, X):
        return [[1] + r if self.fit_intercept else r for r in X.values.tolist()]

    def fit_mse(self, X_train, y_train):
        rows = self.rows(X_train)
        self.coef_ = [0] * len(rows[0])
        self.first, self.last = [], []
        for epoch in range(self.n_epoch):
            for row, y in zip(rows, y_train):
                p = self.predict_proba(row, self.coef_)
                if epoch == 0:
                    self.first.append((p - y) ** 2 / len(rows))
                if epoch == self.n_epoch - 1:
                    self.last.append((p - y) ** 2 / len(rows))
                step = self.l_rate * (p - y) * p * (1 - p)
                self.coef_ = [b - step * x for b, x in zip(self.coef_, row)]

    def fit_log_loss(self, X_train, y_train):
        rows = self.rows(X_train)
        self.coef_ = [0] * len(rows[0])
        self.first, self.last = [], []
        for epoch in range(self.n_epoch):
            for row, y in zip(rows, y_train):
                p = self.predict_proba(row, self.coef_)
                if epoch == 0:
                    self.first.append(-(y * math.log(p) + (1 - y) * math.log(1 - p)) / len(rows))
                if epoch == self.n_epoch - 1:
                    self.last.append(-(y * math.log(p) + (1 - y) * math.log(1 - p)) / len(rows))
                step = self.l_rate * (p - y) / len(rows)
                self.coef_ = [b - step * x for b, x in zip(self.coef_, row)]

    def predict(self, X_test, cut_off=0.5):
        return [int(self.predict_proba(r, self.coef_) >= cut_off) for r in self.rows(X_test)]


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[['worst concave points', 'worst perimeter', 'worst radius']]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)

mse = CustomLogisticRegression(n_epoch=1000)
mse.fit_mse(X_train, y_train)
log = CustomLogisticRegression(n_epoch=1000)
log.fit_log_loss(X_train, y_train)
sk = LogisticRegression().fit(X_train, y_train)

answer = {'mse_accuracy': accuracy_score(y_test, mse.predict(X_test)),
          'logloss_accuracy': accuracy_score(y_test, log.predict(X_test)),
          'sklearn_accuracy': accuracy_score(y_test, sk.predict(X_test)),
          'mse_error_first': mse.first, 'mse_error_last': mse.last,
          'logloss_error_first': log.first, 'logloss_error_last': log.last}
print(answer)
print(f"""Answers to the questions:
1) {min(mse.first):.5f}
2) {min(mse.last):.5f}
3) {max(log.first):.5f}
4) {max(log.last):.5f}
5) expanded
6) expanded""")

fig, axes = plt.subplots(2, 2)
for ax, key in zip(axes.flat, list(answer)[3:]):
    ax.plot(answer[key])
    ax.set_title(key)
fig.savefig('errors.png')
plt.show()
