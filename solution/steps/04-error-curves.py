from sklearn.linear_model import LogisticRegression


class CustomLogisticRegression:
    def fit_mse(self, X_train, y_train):
        N = len(X_train)
        self.start_at_zero(X_train)  # start_at_zero and update are from stage 2
        self.errors_ = []  # a list for each epoch
        for _ in range(self.n_epoch):
            errors = []
            for row, y in zip(X_train, y_train):
                p = self.predict_proba(row, self.coef_)
                errors.append(float((p - y) ** 2 / N))
                self.update(row, self.l_rate * (p - y) * p * (1 - p))
            self.errors_.append(errors)

    def fit_log_loss(self, X_train, y_train):
        N = len(X_train)
        self.start_at_zero(X_train)
        self.errors_ = []
        for _ in range(self.n_epoch):
            errors = []
            for row, y in zip(X_train, y_train):
                p = self.predict_proba(row, self.coef_)
                loss = -np.log(p) if y == 1 else -np.log(1 - p)
                errors.append(float(loss / N))
                self.update(row, self.l_rate * (p - y) / N)
            self.errors_.append(errors)


if __name__ == "__main__":
    X_train, X_test, y_train, y_test = load_data()
    by_mse = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
    by_mse.fit_mse(X_train, y_train)
    by_log_loss = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
    by_log_loss.fit_log_loss(X_train, y_train)
    library = LogisticRegression().fit(X_train, y_train)
    result = {
        "mse_accuracy": accuracy(by_mse, X_test, y_test),
        "logloss_accuracy": accuracy(by_log_loss, X_test, y_test),
        "sklearn_accuracy": accuracy(library, X_test, y_test),
        "mse_error_first": by_mse.errors_[0],
        "mse_error_last": by_mse.errors_[-1],
        "logloss_error_first": by_log_loss.errors_[0],
        "logloss_error_last": by_log_loss.errors_[-1],
    }
    print(result)
