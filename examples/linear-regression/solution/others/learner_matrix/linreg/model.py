import numpy as np
from .metrics import *

class LinearRegression(object):
    def __init__(self, learning_rate=0.1, steps=500):
        self.alpha, self.iters = learning_rate, steps

    def fit(self, X, y):
        X = np.matrix(X); y = np.matrix(y).T
        m, n = X.shape
        self.weights = np.matrix(np.zeros((n, 1)))
        self.bias = 0
        self.losses = []
        for _ in range(self.iters):
            h = X * self.weights + self.bias
            self.losses.append(mean_squared_error(y, h))
            self.weights = self.weights - self.alpha * 2 / m * X.T * (h - y)
            self.bias = self.bias - self.alpha * 2 / m * np.sum(h - y)

    def predict(self, X):
        return np.matrix(X) * self.weights + self.bias
