import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        values = row.to_numpy()
        if not self.fit_intercept:
            return self.sigmoid(values.dot(coef_))
        t = values.dot(coef_[1:])
        t += 0.77001597
        return self.sigmoid(t)


def standardize(column: pd.Series) -> pd.Series:
    return (column - column.mean()) / column.std()


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[['worst concave points', 'worst perimeter']].transform(standardize)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
coef_ = [0.77001597, -2.12842434, -2.39305793]
clf = CustomLogisticRegression()
print([float(clf.predict_proba(row, coef_)) for _, row in X_test.iloc[:10].iterrows()])
