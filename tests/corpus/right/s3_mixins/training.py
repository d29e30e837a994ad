class MSEMixin:
    def fit_mse(self, X_train, y_train):
        for row, y, p in self.visits(X_train, y_train):
            self.nudge(row, (p - y) * p * (1 - p))


class LogLossMixin:
    def fit_log_loss(self, X_train, y_train):
        for row, y, p in self.visits(X_train, y_train):
            self.nudge(row, (p - y) / len(X_train))
