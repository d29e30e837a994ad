import math
import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import accuracy_score
from sklearn.linear_model import LogisticRegression


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            t = coef_[0] + sum(c * x for c, x in zip(coef_[1:], row))
        else:
            t = sum(c * x for c, x in zip(coef_, row))
        return self.sigmoid(t)


data = load_breast_cancer(as_frame=True)
X = data.data[['worst concave points', 'worst perimeter']].copy()
y = data.target
for col in X.columns:
    X[col] = X[col] - X[col].mean() / X[col].std()
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
coef_ = [0.77001597, -2.12842434, -2.39305793]
model = CustomLogisticRegression()
print([round(model.predict_proba(r, coef_), 5) for r in X_test.values[:10]])
