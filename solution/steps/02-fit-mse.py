class CustomLogisticRegression:
    def fit_mse(self, X_train, y_train):
        self.start_at_zero(X_train)
        for _ in range(self.n_epoch):
            for row, y in zip(X_train, y_train):
                p = self.predict_proba(row, self.coef_)
                self.update(row, self.l_rate * (p - y) * p * (1 - p))

    def start_at_zero(self, X):
        size = X.shape[1] + 1 if self.fit_intercept else X.shape[1]
        self.coef_ = np.zeros(size)

    def update(self, row, step):
        if self.fit_intercept:
            self.coef_[0] -= step  # the bias's feature is always 1
            self.coef_[1:] -= step * row
        else:
            self.coef_ -= step * row

    def predict(self, X_test, cut_off=0.5):
        p = np.array([self.predict_proba(row, self.coef_) for row in X_test])
        return np.where(p >= cut_off, 1, 0)


def load_data():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X = (X - X.mean()) / X.std()
    return train_test_split(X.to_numpy(), y.to_numpy(), train_size=0.8, random_state=43)


def accuracy(model, X, y):
    return float(np.mean(model.predict(X) == y))


if __name__ == "__main__":
    X_train, X_test, y_train, y_test = load_data()
    model = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
    model.fit_mse(X_train, y_train)
    print({"coef_": model.coef_.tolist(), "accuracy": accuracy(model, X_test, y_test)})
