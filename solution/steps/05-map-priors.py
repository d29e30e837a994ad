class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100, penalty=None, C=1.0):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.penalty = penalty
        self.C = C

    def with_ones(self, X):
        return np.insert(X, 0, 1.0, axis=1) if self.fit_intercept else X

    def fit(self, X, y):
        X, N = self.with_ones(X), len(X)
        l1 = 1 / self.C if self.penalty == "l1" else 0
        l2 = 1 / self.C if self.penalty == "l2" else 0
        first = 1 if self.fit_intercept else 0  # the penalties skip the bias
        self.coef_ = np.zeros(X.shape[1])
        for _ in range(self.n_epoch):
            p = self.sigmoid(X @ self.coef_)
            gradient = X.T @ (p - y) / N
            gradient[first:] += l2 * self.coef_[first:] / N
            self.coef_ -= self.l_rate * gradient
            self.coef_[first:] = shrink(self.coef_[first:], self.l_rate * l1 / N)


def shrink(b, move):
    """Move each weight toward 0, and stop there."""
    return np.sign(b) * np.maximum(np.abs(b) - move, 0)
