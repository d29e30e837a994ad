import math
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

X, Y = load_breast_cancer(return_X_y=True)
X = X[:, [27, 22, 20]]
X = (X - X.mean(axis=0)) / X.std(axis=0)
trainX, testX, trainY, testY = train_test_split(X, Y, train_size=0.8, random_state=43)


class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.exp(-t))

    def predict_proba(self, row, coef_):
        linearSum = coef_[0] if self.fit_intercept else 0
        for k in range(len(row)):
            linearSum += row[k] * coef_[k + 1]
        return self.sigmoid(linearSum)

    def fit_mse(self, X_train, y_train):
        self.coef_ = [0] * (X_train.shape[1] + 1)
        for epochNumber in range(self.n_epoch):
            for row, label in zip(X_train.tolist(), y_train.tolist()):
                yHat = self.predict_proba(row, self.coef_)
                stepSize = self.l_rate * (yHat - label) * yHat * (1 - yHat)
                if self.fit_intercept:
                    self.coef_[0] -= stepSize
                for k in range(len(row)):
                    self.coef_[k + 1] -= stepSize * row[k]

    def predict(self, X_test, cut_off=0.5):
        allProbas = [self.predict_proba(row, self.coef_) for row in X_test]
        return np.round(allProbas)


myModel = CustomLogisticRegression(True, 0.01, 1000)
myModel.fit_mse(trainX, trainY)
print({'coef_': myModel.coef_, 'accuracy': np.count_nonzero(myModel.predict(testX) == testY) / len(testY)})
