class StandardScaler:
    def fit(self, X):
        self.mu, self.sd = X.mean(0), X.std(0)
        return self

    def transform(self, X):
        return (X - self.mu) / self.sd

def standardize(X, train):
    return StandardScaler().fit(train).transform(X)
