class CustomLogisticRegression:
    def log_odds(self, successes, failures):
        p = successes / (successes + failures)
        return np.log(p / (1 - p))

    def fit_log_odds(self, x, successes, failures):
        z = self.log_odds(successes, failures)
        dx, dz = x - x.mean(), z - z.mean()
        b1 = np.sum(dx * dz) / np.sum(dx**2)
        b0 = z.mean() - b1 * x.mean()
        self.coef_ = np.array([b0, b1])
        t = b0 + b1 * x
        self.r_squared_ = 1 - np.sum((z - t) ** 2) / np.sum(dz**2)
