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


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[["worst concave points", "worst perimeter"]].copy()
for name in X.columns:
    mean = X[name].mean()
    std = X[name].std()
    X[name] = (X[name] - mean) / std
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)

coef_ = np.array([0.77001597, -2.12842434, -2.39305793])
model = CustomLogisticRegression()
probabilities = []
for row in X_test.to_numpy()[:10]:
    probabilities.append(float(model.predict_proba(row, coef_)))
print(probabilities)
