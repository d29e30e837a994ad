import json
from math import exp

import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return (1 + exp(-t)) ** -1

    def predict_proba(self, row, coef_):
        return self.sigmoid(sum([a * b for a, b in zip(row, coef_)]))

    def __prepare(self, df):
        if self.fit_intercept and "bias" not in df.columns:
            df.insert(0, "bias", 1)

    def fit_mse(self, X_train, y_train):
        self.__prepare(X_train)
        records = list(zip(X_train.itertuples(index=False, name=None), y_train))
        w = [0] * X_train.shape[1]
        epoch = 0
        while epoch < self.n_epoch:
            for row, y in records:
                p = self.predict_proba(row, w)
                factor = self.l_rate * (p - y) * p * (1 - p)
                w = [old - factor * x for old, x in zip(w, row)]
            epoch += 1
        self.coef_ = pd.Series(w, index=X_train.columns)

    def predict(self, X_test, cut_off=0.5):
        self.__prepare(X_test)
        return pd.Series({i: self.predict_proba(r, self.coef_) >= cut_off for i, r in X_test.iterrows()})


cancer = load_breast_cancer(as_frame=True)
z = (cancer.data - cancer.data.mean()) / cancer.data.std()
X_train, X_test, y_train, y_test = train_test_split(
    z[["worst concave points", "worst perimeter", "worst radius"]], cancer.target, train_size=0.8, random_state=43
)
model = CustomLogisticRegression(n_epoch=1000)
model.fit_mse(X_train, y_train)
print(json.dumps({"coef_": model.coef_.tolist(), "accuracy": (model.predict(X_test) == y_test).mean()}))
exit()
