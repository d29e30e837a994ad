class CustomLogisticRegression:
    def fit_log_loss(self, X_train, y_train):
        N = len(X_train)
        self.start_at_zero(X_train)  # start_at_zero and update are from stage 2
        for _ in range(self.n_epoch):
            for row, y in zip(X_train, y_train):
                p = self.predict_proba(row, self.coef_)
                self.update(row, self.l_rate * (p - y) / N)


if __name__ == "__main__":
    X_train, X_test, y_train, y_test = load_data()
    model = CustomLogisticRegression(l_rate=0.01, n_epoch=1000)
    model.fit_log_loss(X_train, y_train)
    print({"coef_": model.coef_.tolist(), "accuracy": accuracy(model, X_test, y_test)})
