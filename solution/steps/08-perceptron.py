class CustomLogisticRegression:
    def fit_perceptron(self, X, y):
        X = self.with_ones(X)  # from stage 5
        self.coef_ = np.zeros(X.shape[1])
        for epoch in range(self.n_epoch):
            updated = False
            for row, label in zip(X, y):
                prediction = 1 if row @ self.coef_ >= 0 else 0
                if prediction != label:
                    self.coef_ += self.l_rate * (label - prediction) * row
                    updated = True
            self.n_iter_ = epoch + 1
            if not updated:
                break

    def margin(self, X, y):
        t = self.with_ones(X) @ self.coef_
        b = self.coef_[1:] if self.fit_intercept else self.coef_
        return np.min((2 * y - 1) * t) / np.linalg.norm(b)
