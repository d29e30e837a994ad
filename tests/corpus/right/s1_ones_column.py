from numpy import *
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

X, y = load_breast_cancer(return_X_y=True)
X = X[:, [27, 22]]  # worst concave points, worst perimeter
X = (X - mean(X, axis=0)) / std(X, axis=0)
X = c_[ones(len(X)), X]
Xtr, Xte, ytr, yte = train_test_split(X, y, train_size=.8, random_state=43)


class CustomLogisticRegression(object):

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.n_epoch = n_epoch
        self.l_rate = l_rate
        self.fit_intercept = fit_intercept

    def sigmoid(self, t):
        return 1. / (1. + exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(dot(row, coef_))


w = array([0.77001597, -2.12842434, -2.39305793])
out = zeros(10)
for n in arange(10):
    out[n] = CustomLogisticRegression().predict_proba(Xte[n], w)
print("First 10 probabilities:", out)
