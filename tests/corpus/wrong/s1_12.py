import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

# load
data = load_breast_cancer(as_frame=True)
X = data.frame[['worst concave points', 'worst perimeter']]
y = data.frame['target']

# standardize
X = (X - X.mean()) / X.std()

# split
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)


# model
class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            t = coef_[0] + np.matmul(row, coef_[1:])
        else:
            t = np.matmul(row, coef_)
        return sigmoid(t)


# answer
answer = CustomLogisticRegression().predict_proba(X_test.values, [0.77001597, -2.12842434, -2.39305793])
print(list(answer[:10]))
