import numpy as np
from scipy import stats
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    @staticmethod
    def sigmoid(t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        values = with_bias(row) if self.fit_intercept else row
        return CustomLogisticRegression.sigmoid(weighted_sum(values, coef_))


data = load_breast_cancer(as_frame=True)
X = stats.zscore(data.data[["worst concave points", "worst perimeter"]].to_numpy())
X_train, X_test, y_train, y_test = train_test_split(X, data.target, train_size=0.8, random_state=43)

BIAS_INPUT = np.ones(1)


def with_bias(row):
    return np.concatenate((BIAS_INPUT, row))


def weighted_sum(values, weights):
    return sum(v * w for v, w in zip(values, weights))


coefs = np.array([0.77001597, -2.12842434, -2.39305793])
regressor = CustomLogisticRegression()
print(list(map(lambda r: regressor.predict_proba(r, coefs), X_test[:10])))
