from math import exp
import pandas as pd
from sklearn import datasets, metrics
from sklearn.model_selection import train_test_split

class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + exp(-t))

    def predict_proba(self, row, coef_):
        first = 1 if self.fit_intercept else 0
        t = coef_[0] * first
        for pos, value in enumerate(row):
            t += value * coef_[pos + first]
        return self.sigmoid(t)

    def fit_mse(self, X_train, y_train):
        first = 1 if self.fit_intercept else 0
        self.coef_ = [0] * (len(X_train.columns) + first)
        for e in range(self.n_epoch):
            for row, answer in zip(X_train.values.tolist(), y_train.to_list()):
                guess = self.predict_proba(row, self.coef_)
                common = self.l_rate * (guess - answer) * guess * (1 - guess)
                self.coef_[0] -= common
                for pos, value in enumerate(row):
                    self.coef_[pos + first] -= common * value

    def predict(self, X_test, cut_off=0.5):
        return X_test.apply(lambda r: 0 if self.predict_proba(r, self.coef_) < cut_off else 1, axis=1)

d = datasets.load_breast_cancer()
X = pd.DataFrame(d.data, columns=d.feature_names)[["worst concave points", "worst perimeter", "worst radius"]]
X = (X - X.mean()) / X.std(ddof=0)
X_train, X_test, y_train, y_test = train_test_split(X, pd.Series(d.target), train_size=0.8, random_state=43)
clf = CustomLogisticRegression(n_epoch=1000)
clf.fit_mse(X_train, y_train)
result = dict()
result["coef_"] = clf.coef_
result["accuracy"] = metrics.accuracy_score(y_test, clf.predict(X_test))
print(result)
