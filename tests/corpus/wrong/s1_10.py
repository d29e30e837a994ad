import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split


class Model:
    def __init__(self, l_rate, n_epoch):
        self.l_rate = l_rate
        self.n_epoch = n_epoch


class CustomLogisticRegression(Model):
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        super().__init__(l_rate, n_epoch)
        self.fit_intercept = fit_intercept

    def sigmoid(self, t):
        return 1 / (1 + np.exp(-t))

    def predict_proba(self, row, coef_):
        t = np.dot([1, *row] if self.fit_intercept else row, coef_)
        return self.sigmoid(t)


bc = load_breast_cancer(as_frame=True)
X = bc.data[["worst concave points", "worst perimeter"]]
X = ((X - X.mean()) / X.std()).values
X_train, X_test, y_train, y_test = train_test_split(X, bc.target, train_size=0.8, random_state=43)

model = CustomLogisticRegression()
results = []
count = 0
while count < 10:
    count += 1
    results.append(model.predict_proba(X_test[count], [0.77001597, -2.12842434, -2.39305793]))
print(results)
