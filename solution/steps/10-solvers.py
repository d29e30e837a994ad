from scipy.optimize import minimize


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100,
                 penalty=None, C=1.0, l1_ratio=0.5, class_weight=None,
                 solver="gd", tol=None, warm_start=False, verbose=False):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.penalty = penalty
        self.C = C
        self.l1_ratio = l1_ratio
        self.class_weight = class_weight
        self.solver = solver
        self.tol = tol
        self.warm_start = warm_start
        self.verbose = verbose

    def sigmoid_derivative(self, t):
        p = self.sigmoid(t)
        return p * (1 - p)

    def loss(self, X, y, coef_):
        l1, l2 = self.strengths()  # strengths and row_weights are from stage 9
        t = self.with_ones(X) @ coef_
        losses = self.row_weights(y) * (np.logaddexp(0, t) - y * t)
        b = coef_[1:] if self.fit_intercept else coef_
        penalty = l1 * np.sum(np.abs(b)) + l2 / 2 * np.sum(b**2)
        return (np.sum(losses) + penalty) / len(y)

    def gradient(self, X, y, coef_):
        _, l2 = self.strengths()
        X = self.with_ones(X)
        p = self.sigmoid(X @ coef_)
        gradient = X.T @ (self.row_weights(y) * (p - y))
        first = 1 if self.fit_intercept else 0
        gradient[first:] += l2 * coef_[first:]
        return gradient / len(y)

    def fit(self, X, y):
        if not (self.warm_start and hasattr(self, "coef_")):
            self.start_at_zero(X)  # from stage 2
        if self.solver == "lbfgs":
            self.solve_by_lbfgs(X, y)
        else:
            self.solve_by_steps(X, y)

    def solve_by_steps(self, X, y):
        l1, _ = self.strengths()
        move = self.l_rate * l1 / len(y)
        first = 1 if self.fit_intercept else 0
        for epoch in range(self.n_epoch):
            before = self.coef_.copy()
            self.coef_ -= self.l_rate * self.gradient(X, y, self.coef_)
            self.coef_[first:] = shrink(self.coef_[first:], move)
            self.n_iter_ = epoch + 1
            if self.verbose:
                print("epoch", self.n_iter_, "loss", self.loss(X, y, self.coef_))
            moved = np.max(np.abs(self.coef_ - before))
            if self.tol is not None and moved < self.tol:
                break

    def solve_by_lbfgs(self, X, y):
        l1, _ = self.strengths()
        if l1 > 0:
            raise ValueError("lbfgs cannot handle an L1 penalty")
        result = minimize(lambda b: self.loss(X, y, b), self.coef_,
                          jac=lambda b: self.gradient(X, y, b), method="L-BFGS-B")
        self.coef_ = result.x
