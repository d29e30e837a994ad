import math
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class CustomLogisticRegression:

    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.fit_intercept = fit_intercept
        self.l_rate = l_rate
        self.n_epoch = n_epoch

    def sigmoid(self, t):
        return 1 / (1 + math.e ** (-t))

    def predict_proba(self, row, coef_):
        if self.fit_intercept:
            t = coef_[0] + coef_[1] * row[0] + coef_[2] * row[1]
        else:
            t = coef_[0] * row[0] + coef_[1] * row[1]
        return self.sigmoid(t)


frame = load_breast_cancer(as_frame=True).frame
x1 = frame["worst concave points"]
x2 = frame["worst perimeter"]
x1 = (x1 - x1.mean()) / x1.std()
x2 = (x2 - x2.mean()) / x2.std()
train, test = train_test_split(list(zip(x1, x2)), train_size=0.8, random_state=43)
my_model = CustomLogisticRegression()
print([my_model.predict_proba(test[i], [0.77001597, -2.12842434, -2.39305793]) for i in range(10)])
