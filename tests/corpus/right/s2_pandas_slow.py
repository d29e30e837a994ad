import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        return self.sigmoid(np.dot(row, coef_))

    def add_const(self, frame):
        frame = frame.copy()
        if self.fit_intercept:
            frame.insert(0, 'intercept', 1.0)
        return frame

    def fit_mse(self, X_train, y_train):
        X_train = self.add_const(X_train)
        self.coef_ = np.zeros(len(X_train.columns))
        for _ in range(self.n_epoch):
            for label, *row in X_train.itertuples():
                y_hat = self.predict_proba(row, self.coef_)
                self.coef_ -= self.l_rate * (y_hat - y_train.loc[label]) * y_hat * (1 - y_hat) * np.array(row)

    def predict(self, X_test, cut_off=0.5):
        proba = self.add_const(X_test).apply(lambda r: self.predict_proba(r, self.coef_), axis=1)
        return proba.ge(cut_off).astype(int)


df = load_breast_cancer(as_frame=True).frame
y = df.pop('target')
X = df[['worst concave points', 'worst perimeter', 'worst radius']].pipe(lambda d: (d - d.mean()) / d.std())
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
model = CustomLogisticRegression(fit_intercept=True, l_rate=0.01, n_epoch=1000)
model.fit_mse(X_train, y_train)
print({'coef_': list(model.coef_), 'accuracy': accuracy_score(y_test, model.predict(X_test))})
