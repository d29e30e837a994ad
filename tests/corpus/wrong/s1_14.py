import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

SEED = 42
TRAIN_SHARE = 0.8
WEIGHTS = [0.77001597, -2.12842434, -2.39305793]


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        # row already starts with 1 when there is an intercept
        t = np.dot(row, coef_)
        return t


X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X[["worst concave points", "worst perimeter"]]
X = (X - X.mean()) / X.std()
X.insert(0, "ones", 1)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=TRAIN_SHARE, random_state=SEED)
lr = CustomLogisticRegression()
print([lr.predict_proba(r, WEIGHTS) for r in X_test.to_numpy()[:10]])
