class CustomSoftmaxRegression:
    def __init__(self, l_rate=0.1, n_epoch=100, C=None):
        self.l_rate = l_rate
        self.n_epoch = n_epoch
        self.C = C

    def softmax(self, t):
        powers = np.exp(t - t.max(axis=1, keepdims=True))
        return powers / powers.sum(axis=1, keepdims=True)

    def cross_entropy(self, proba, y):
        if y.ndim == 2:  # one-hot rows
            y = y.argmax(axis=1)
        return -np.mean(np.log(proba[np.arange(len(y)), y]))

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        one_hot = y[:, None] == self.classes_
        X = np.insert(X, 0, 1.0, axis=1)
        l2 = 0 if self.C is None else 1 / self.C
        self.coef_ = np.zeros((len(self.classes_), X.shape[1]))
        for _ in range(self.n_epoch):
            proba = self.softmax(X @ self.coef_.T)
            gradient = (proba - one_hot).T @ X
            gradient[:, 1:] += l2 * self.coef_[:, 1:]  # column 0 holds the biases
            self.coef_ -= self.l_rate * gradient / len(X)

    def predict_proba(self, X):
        X = np.insert(X, 0, 1.0, axis=1)
        return self.softmax(X @ self.coef_.T)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
