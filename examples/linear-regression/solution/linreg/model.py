"""A line, fitted by gradient descent."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg.metrics import mean_squared_error


class LinearRegression:
    def __init__(self, learning_rate: float = 0.1, steps: int = 500) -> None:
        self.learning_rate = learning_rate
        self.steps = steps

    def fit(self, X: NDArray[Any], y: NDArray[Any]) -> None:
        self.weights = np.zeros(X.shape[1])
        self.bias = 0.0
        self.losses = []
        for _ in range(self.steps):
            predicted = self.predict(X)
            self.losses.append(mean_squared_error(y, predicted))
            errors = predicted - y
            self.weights -= self.learning_rate * 2 * (X.T @ errors) / len(y)
            self.bias -= self.learning_rate * 2 * np.mean(errors)

    def predict(self, X: NDArray[Any]) -> Any:
        return X @ self.weights + self.bias
