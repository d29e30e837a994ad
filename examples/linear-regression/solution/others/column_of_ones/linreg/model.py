"""The bias is the weight of a column of ones."""

from typing import Any

import numpy as np

from .metrics import mean_squared_error


class LinearRegression:
    def __init__(self, learning_rate: float = 0.1, steps: int = 500) -> None:
        self.rate, self.steps = learning_rate, steps

    def fit(self, X: Any, y: Any) -> Any:
        design = np.column_stack([np.ones(len(X)), X])
        theta = np.zeros(design.shape[1])
        self.losses = []
        for _ in range(self.steps):
            self.losses.append(mean_squared_error(y, design @ theta))
            theta = theta + 2 * self.rate * (y - design @ theta) @ design / len(y)
        self.bias, *self.weights = theta
        return self

    def predict(self, X: Any) -> Any:
        return [self.bias + np.dot(row, self.weights) for row in X]
