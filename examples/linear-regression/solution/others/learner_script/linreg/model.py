import numpy as np
from linreg.metrics import mean_squared_error

class LinearRegression:
    def __init__(self, learning_rate=0.1, steps=500):
        self.learning_rate = learning_rate
        self.steps = steps

    def fit(self, X, y):
        self.weights = np.zeros(X.shape[1])
        self.bias = 0.0
        self.losses = np.empty(self.steps)
        for k in range(self.steps):
            p = self.predict(X)
            self.losses[k] = mean_squared_error(y, p)
            self.weights -= self.learning_rate * 2 / len(y) * X.T @ (p - y)
            self.bias -= self.learning_rate * 2 * (p - y).mean()
        return self

    def predict(self, X):
        return X @ self.weights + self.bias

import matplotlib.pyplot as plt
model = LinearRegression(0.1, 50)
model.fit(np.array([[1.0], [2.0]]), np.array([3.0, 5.0]))
print(model.weights, model.bias)
plt.plot(model.losses)
plt.show()
