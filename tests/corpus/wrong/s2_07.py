import math

from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

features = ['worst concave points', 'worst perimeter', 'worst radius']
frame = load_breast_cancer(as_frame=True).frame
scaled = (frame[features] - frame[features].mean()) / frame[features].std()
X_train, X_test, y_train, y_test = train_test_split(scaled.values, frame.target.values, train_size=0.8, random_state=43)


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            row = (1, *row)
        return self.sigmoid(sum([row[i] * coef_[i] for i in range(len(row))]))

    def fit_mse(self, X, y):
        self.coef_ = [0.0] * len(features)
        if self.fit_intercept:
            self.coef_.append(0.0)
        for _ in range(self.n_epoch):
            for row, target in zip(X.tolist(), y.tolist()):
                p = self.predict_proba(row, self.coef_)
                g = self.l_rate * (p - target) * p * (1 - p)
                for i, x in enumerate([1] + row if self.fit_intercept else row):
                    self.coef_[i] -= g * x

    def predict(self, X, cut_off=0.5):
        return [float(self.predict_proba(row, self.coef_) >= cut_off) for row in X]


model = CustomLogisticRegression(n_epoch=1000)
model.fit_mse(X_train, y_train)
hits = [a == b for a, b in zip(model.predict(X_test), y_test)]
print({'coef_': model.coef_, 'accuracy': sum(hits) / len(hits)})
