import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

ds = load_breast_cancer()
wanted = ['worst concave points', 'worst perimeter']
X = ds.data[:, np.isin(ds.feature_names, wanted)]
X = (X - np.mean(X, axis=0)) / np.std(X, axis=0)
X_train, X_test, y_train, y_test = train_test_split(X, ds.target, train_size=0.8, random_state=43)

class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept; self.l_rate = l_rate; self.n_epoch = n_epoch
    def sigmoid(self, t): return 1/(1+np.exp(-t))
    def predict_proba(self, row, coef_):
        if self.fit_intercept: row = np.insert(row, 0, 1)
        return self.sigmoid(np.dot(coef_, row))

c = CustomLogisticRegression()
print("probabilities ->", [c.predict_proba(x, [0.77001597, -2.12842434, -2.39305793]) for x in X_test][:10])
