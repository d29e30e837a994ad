import numpy as np
from sklearn.datasets import load_breast_cancer as load
from sklearn.model_selection import train_test_split as split

E = np.exp(1)
DEFAULTS = dict(l_rate=0.01, n_epoch=100)


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=DEFAULTS["l_rate"], n_epoch=DEFAULTS["n_epoch"]):
        self.__dict__.update(fit_intercept=fit_intercept, l_rate=l_rate, n_epoch=n_epoch)

    def sigmoid(self, t):
        return np.reciprocal(1 + np.power(E, -t))

    def predict_proba(self, row, coef_):
        row = np.atleast_2d(row)
        t = row.dot(coef_[-row.shape[1]:])
        if self.fit_intercept:
            t = t + coef_[0]
        return self.sigmoid(t)


lr = CustomLogisticRegression()
assert lr.sigmoid(0) == 0.5
assert abs(lr.sigmoid(2) + lr.sigmoid(-2) - 1) < 1e-12
print("sigmoid check:", [float(lr.sigmoid(t)) for t in range(-5, 5)])

X = load(as_frame=True).data[["worst concave points", "worst perimeter"]]
y = load().target
mu, sigma = X.mean(), X.std()
X_train, X_test, y_train, y_test = split((X - mu) / sigma, y, random_state=43, train_size=0.8)
result = lr.predict_proba(X_test.iloc[:10], [0.77001597, -2.12842434, -2.39305793])
print(f"answer = {result.round(7).tolist()} ({len(result)} rows)")
