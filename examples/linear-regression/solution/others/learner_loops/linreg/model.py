from linreg.metrics import mean_squared_error

class LinearRegression:
    def __init__(self, learning_rate=0.1, steps=500):
        self.learning_rate = learning_rate
        self.steps = steps

    def fit(self, X, y):
        n = len(X)
        self.weights = [0] * len(X[0])
        self.bias = 0
        self.losses = []
        for step in range(self.steps):
            p = self.predict(X)
            self.losses.append(mean_squared_error(y, p))
            for j in range(len(self.weights)):
                g = 0
                for i in range(n):
                    g += (p[i] - y[i]) * X[i][j]
                self.weights[j] -= self.learning_rate * 2 / n * g
            self.bias -= self.learning_rate * 2 / n * sum(p[i] - y[i] for i in range(n))

    def predict(self, X):
        out = []
        for row in X:
            s = self.bias
            for j in range(len(row)):
                s += row[j] * self.weights[j]
            out.append(s)
        return out
