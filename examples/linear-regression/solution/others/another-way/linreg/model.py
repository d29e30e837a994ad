"""The bias is the weight of a column of ones."""

import numpy as np

from .metrics import mean_squared_error


class LinearRegression:
    def __init__(self, learning_rate=0.1, steps=500):
        self.rate, self.steps = learning_rate, steps

    def fit(self, X, y):
        design = np.column_stack([np.ones(len(X)), X])
        theta = np.zeros(design.shape[1])
        self.losses = []
        for _ in range(self.steps):
            self.losses.append(mean_squared_error(y, design @ theta))
            theta = theta + 2 * self.rate * (y - design @ theta) @ design / len(y)
        self.bias, *self.weights = theta
        return self

    def predict(self, X):
        return [self.bias + np.dot(row, self.weights) for row in X]
