class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100,
                 penalty=None, C=1.0, l1_ratio=0.5, class_weight=None):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.penalty = penalty
        self.C = C
        self.l1_ratio = l1_ratio
        self.class_weight = class_weight

    def strengths(self):
        if self.penalty == "l1":
            return 1 / self.C, 0
        if self.penalty == "l2":
            return 0, 1 / self.C
        if self.penalty == "elasticnet":
            return self.l1_ratio / self.C, (1 - self.l1_ratio) / self.C
        return 0, 0

    def row_weights(self, y):
        if self.class_weight is None:
            return np.ones(len(y))
        if self.class_weight == "balanced":
            class_size = np.where(y == 1, np.sum(y == 1), np.sum(y == 0))
            return len(y) / (2 * class_size)
        return np.where(y == 1, self.class_weight[1], self.class_weight[0])

    def fit(self, X, y):
        X, N = self.with_ones(X), len(X)  # with_ones and shrink are from stage 5
        l1, l2 = self.strengths()
        w = self.row_weights(y)
        first = 1 if self.fit_intercept else 0
        self.coef_ = np.zeros(X.shape[1])
        for _ in range(self.n_epoch):
            p = self.sigmoid(X @ self.coef_)
            gradient = X.T @ (w * (p - y)) / N
            gradient[first:] += l2 * self.coef_[first:] / N
            self.coef_ -= self.l_rate * gradient
            self.coef_[first:] = shrink(self.coef_[first:], self.l_rate * l1 / N)
