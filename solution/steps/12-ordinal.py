from scipy.optimize import minimize


class CustomOrdinalRegression:
    def class_probabilities(self, X, thresholds, coef):
        t = X @ coef
        at_most = 1 / (1 + np.exp(-(thresholds - t[:, None])))
        return np.diff(at_most, prepend=0, append=1)

    def fit(self, X, y):
        n_thresholds = y.max()

        def split(numbers):
            # Each gap is exp of a number, so the thresholds cannot cross.
            a, coef = numbers[:n_thresholds], numbers[n_thresholds:]
            return np.cumsum([a[0], *np.exp(a[1:])]), coef

        def loss(numbers):
            thresholds, coef = split(numbers)
            proba = self.class_probabilities(X, thresholds, coef)
            return -np.mean(np.log(proba[np.arange(len(y)), y]))

        start = np.zeros(n_thresholds + X.shape[1])
        self.thresholds_, self.coef_ = split(minimize(loss, start).x)

    def predict_proba(self, X):
        return self.class_probabilities(X, self.thresholds_, self.coef_)

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)
