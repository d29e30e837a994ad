import math
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

class CustomLogisticRegression:
    def __init__(self, fit_intercept = True, l_rate = 0.01, n_epoch = 100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.pow(math.e, -t))

    def predict_proba(self, row, coef_):
        t = 0
        if self.fit_intercept:
            t = t + coef_[0]
        j = 1
        for x in row:
            t = t + x * coef_[j]
            j = j + 1
        return self.sigmoid(t)

    def fit_mse(self, X_train, y_train):
        both = X_train.assign(answer = y_train).values.tolist()
        self.coef_ = [0] * len(both[0])
        for e in range(0, self.n_epoch):
            for line in both:
                p = self.predict_proba(line[:-1], self.coef_)
                self.move(line[:-1], (p - line[-1]) * p * (1 - p))

    def fit_log_loss(self, X_train, y_train):
        both = X_train.assign(answer = y_train).values.tolist()
        self.coef_ = [0] * len(both[0])
        for e in range(0, self.n_epoch):
            for line in both:
                p = self.predict_proba(line[:-1], self.coef_)
                self.move(line[:-1], (p - line[-1]) / len(both))

    def move(self, row, error):
        if self.fit_intercept:
            self.coef_[0] = self.coef_[0] - self.l_rate * error
        for j in range(0, len(row)):
            self.coef_[j + 1] = self.coef_[j + 1] - self.l_rate * error * row[j]

    def predict(self, X_test, cut_off = 0.5):
        out = []
        for i in X_test.index:
            out.append(1 if self.predict_proba(X_test.loc[i], self.coef_) >= cut_off else 0)
        return out

everything = load_breast_cancer(as_frame = True).frame
X = pd.DataFrame()
for name in ["worst concave points", "worst perimeter", "worst radius"]:
    X[name] = (everything[name] - everything[name].mean()) / everything[name].std()
X_train, X_test, y_train, y_test = train_test_split(X, everything["target"], train_size = 0.8, random_state = 43)
print("Training on", len(X_train), "rows, please wait")
model = CustomLogisticRegression(n_epoch = 1000)
model.fit_log_loss(X_train, y_train)
wrong = (y_test != model.predict(X_test)).sum()
print("My answer:", {"coef_": [round(c, 6) for c in model.coef_], "accuracy": round(1 - wrong / len(y_test), 3)}, ":)")
