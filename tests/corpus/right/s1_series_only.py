import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept, self.l_rate, self.n_epoch = fit_intercept, l_rate, n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.e ** -t)

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            row = pd.concat([pd.Series({'const': 1.0}), row])
        return self.sigmoid(row.mul(pd.Series(coef_, index=row.index)).sum())


bunch = load_breast_cancer()
df = pd.DataFrame(bunch.data, columns=bunch.feature_names).assign(target=bunch.target)
X = df.loc[:, ['worst concave points', 'worst perimeter']].apply(lambda c: (c - c.mean()) / c.std())
print(X.describe())
X_train, X_test, y_train, y_test = train_test_split(X, df.target, train_size=0.8, random_state=43)
print(X_test.head(10).apply(CustomLogisticRegression().predict_proba, axis=1,
                            coef_=[0.77001597, -2.12842434, -2.39305793]).tolist())
