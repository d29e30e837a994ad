import math
import pandas
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            t, rest = coef_[0], coef_[1:]
        else:
            t, rest = 0, coef_
        for j in range(len(rest)):
            t += rest[j] * row[j]
        return self.sigmoid(t)


if __name__ == '__main__':
    cancer = load_breast_cancer()
    X = pandas.DataFrame(cancer['data'], columns=cancer['feature_names'])[['worst concave points', 'worst perimeter']]
    X = (X - X.mean()) / X.std()
    X_train, X_test, y_train, y_test = train_test_split(X, cancer['target'], train_size=0.8, random_state=43)
    model = CustomLogisticRegression()
    probas = []
    for k in range(10):
        probas.append(model.predict_proba(X_test.iloc[k], [0.77001597, -2.12842434, -2.39305793]))
    print(probas)
