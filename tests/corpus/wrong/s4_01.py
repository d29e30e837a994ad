import math

from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.history = {}

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([a * b for a, b in zip([1, *row] if self.fit_intercept else row, coef_)]))

    def _fit(self, X, y, name):
        n = len(X)
        self.coef_ = [0] * (X.shape[1] + self.fit_intercept)
        for epoch in range(self.n_epoch):
            errors = []
            for row, t in zip(X.tolist(), y.tolist()):
                p = self.predict_proba(row, self.coef_)
                if name == "mse":
                    errors.append((p - t) ** 2 / n)
                    g = (p - t) * p * (1 - p)
                else:
                    errors.append(-math.log(p if t == 1 else 1 - p) / n)
                    g = (p - t) / n
                self.coef_ = [c - self.l_rate * g * x for c, x in zip(self.coef_, [1, *row] if self.fit_intercept else row)]
            if epoch == 0:
                self.history[name + "_error_first"] = errors
        self.history[name + "_error_last"] = errors

    def fit_mse(self, X_train, y_train):
        self._fit(X_train, y_train, "mse")

    def fit_log_loss(self, X_train, y_train):
        self._fit(X_train, y_train, "logloss")

    def predict(self, X_test, cut_off=0.5):
        return [int(self.predict_proba(r, self.coef_) >= cut_off) for r in X_test]


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[["worst concave points", "worst perimeter", "worst radius"]]
X = (X - X.mean()) / X.std()
X_train, X_test, y_train, y_test = train_test_split(X.values, y.values, train_size=0.8, random_state=43)

model = CustomLogisticRegression(n_epoch=1000)
model.fit_mse(X_train, y_train)
model.fit_log_loss(X_train, y_train)
library = LogisticRegression().fit(X_train, y_train)
print({
    "mse_accuracy": accuracy_score(y_test, model.predict(X_test)),
    "logloss_accuracy": accuracy_score(y_test, model.predict(X_test)),
    "sklearn_accuracy": accuracy_score(y_test, library.predict(X_test)),
    **model.history,
})
