from .core import optim

class LinearRegression:
    def __init__(self, learning_rate=0.1, steps=500):
        self.options = learning_rate, steps

    def fit(self, X, y):
        self.weights, self.bias, self.losses = optim.solve(X, y, *self.options)

    def predict(self, X):
        return X @ self.weights + self.bias
